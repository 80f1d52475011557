/**
 * Finds the processes that are proved to be a session's. Its agent starts with a mark in its environment, which
 * descendants inherit even if they leave the process group or are orphaned. One that has dropped the mark is proved by
 * its parent, or by the leader of its group or POSIX session.
 */
import type { ProcessIdentity } from "@holdfast/holder";
import type { StoredSession } from "@holdfast/store";
import { type ListedProcess, type LiveProcess, listProcesses } from "./process-list.js";
import { isHolder, isHoldfastService, isSharedServer } from "./spared-programs.js";

export type { LiveProcess };

/** A program opts out by starting with any other value here. */
export const MARK_VARIABLE = "HOLDFAST_SESSION_MARK";

/** A copy of a home has another id, so its marks are never the original's. */
export function markOf(homeId: string, sessionId: string): string {
  return `${sessionId}@${homeId}`;
}

type Verdict = "ours" | "spared" | "unproved";

let nextListing: Promise<ListedProcess[]> | undefined;
let lastListing: Promise<unknown> = Promise.resolve();

/** All who ask while one listing is made share the next, so none gets one that began before it asked. */
function freshListing(): Promise<ListedProcess[]> {
  if (!nextListing) {
    nextListing = lastListing.then(() => {
      nextListing = undefined;
      return listProcesses([MARK_VARIABLE, "TMUX", "STY"]);
    });
    lastListing = nextListing.then(
      () => {},
      () => {},
    );
  }
  return nextListing;
}

/**
 * The live descendants of the session's agents, present and past, without the present agent itself. It leaves out
 * Holdfast's own daemons and holders, shared servers, whatever has opted out, and all that those have started.
 * `proved` are processes that an earlier listing gave. Rejects if the processes cannot be listed.
 */
export async function listSessionProcesses(
  homeId: string,
  { record, incarnation }: Pick<StoredSession, "record" | "incarnation">,
  proved: readonly ProcessIdentity[] = [],
): Promise<LiveProcess[]> {
  const listing = await freshListing();
  const mark = markOf(homeId, record.id);
  const byPid = new Map(listing.map((each) => [each.identity.pid, each]));
  const find = (identity: ProcessIdentity | null | undefined): ListedProcess | undefined => {
    const found = identity ? byPid.get(identity.pid) : undefined;
    const isSame = found?.identity.startTime === identity?.startTime && found?.identity.bootId === identity?.bootId;
    return isSame ? found : undefined;
  };
  const agent = incarnation?.homeId === homeId ? find(incarnation.agent) : undefined;
  const known = new Set(proved.map(find));
  const verdicts = new Map<ListedProcess, Verdict>();

  const verdictOf = (pid: number | undefined): Verdict => {
    const listed = pid === undefined ? undefined : byPid.get(pid);
    if (!listed) return "unproved";
    if (!verdicts.has(listed)) {
      // This is what a leader gets when it asks about itself.
      verdicts.set(listed, "unproved");
      verdicts.set(listed, judge(listed));
    }
    return verdicts.get(listed) as Verdict;
  };

  const judge = (listed: ListedProcess): Verdict => {
    const { args, variables, parentPid, groupId, posixSessionId } = listed;
    if (listed === agent) return "ours";
    // An older daemon passes the mark of whoever prompts on to its own agents.
    if (isHolder(args)) return "spared";
    // A terminal multiplexer hands its starter's mark to every pane, and names itself there.
    const multiplexers = [variables.TMUX?.split(",").at(-2), variables.STY?.split(".")[0]].map(Number);
    const relatives = [parentPid, groupId, posixSessionId].map(verdictOf);
    const ownMark = variables[MARK_VARIABLE];
    if (ownMark !== mark && !known.has(listed) && !relatives.includes("ours") && relatives[0] !== "spared")
      return "unproved";
    if ((ownMark ?? mark) !== mark || relatives.includes("spared") || isHoldfastService(args)) return "spared";
    if (multiplexers.some((pid) => verdictOf(pid) === "spared" && byPid.get(pid)?.variables[MARK_VARIABLE] === mark))
      return "spared";
    // What stays in the agent's group ends with the agent, so it is no server for others.
    return groupId !== agent?.groupId && isSharedServer(args) ? "spared" : "ours";
  };

  return listing
    .filter((each) => each !== agent && verdictOf(each.identity.pid) === "ours")
    .map(({ variables: _, ...live }) => live);
}
