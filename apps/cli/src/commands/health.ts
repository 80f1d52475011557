import { existsSync } from "node:fs";
import { join } from "node:path";
import { type DaemonProblem, LIFECYCLE_CONTRACT, type SessionStatus } from "@holdfast/agent-connection";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";
import { ContractError } from "../executable.js";
import { explain, recoveryHints } from "../explain.js";
import { describeFailure, EXIT } from "../failure.js";
import { missingLauncherFindings } from "../hooks/missing-launcher.js";
import { checkExecutable, connectToCheckedDaemon } from "../lifecycle/contract.js";
import { clearFailures, readFailures } from "../lifecycle/failure-journal.js";
import { type Finding, findingsText, someOf } from "../output/findings.js";
import { label } from "../output/status-text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ack: { type: "boolean", help: "Clear the failures that are shown" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "health",
  args: [],
  options: OPTIONS,
  summary: "Check the program, daemon, store, sessions and failure journal",
  examples: [],
  localOnly: true,
  run,
});

async function run(context: Context<Own>): Promise<number> {
  const { home, executable, options, output } = context;
  const unmet = await findingsOf(context, () => checkExecutable(context).then(() => []));
  const live = [...unmet, ...(await findingsOf(context, () => checkDaemon(context, unmet.length === 0)))];
  const hooks = missingLauncherFindings(home).map((each) => ({ ...each, next: output.addressHints(each.next) }));
  const failures = readFailures(home);
  const acknowledged = options.ack ? failures.size : 0;
  const findings: Finding[] = [...live, ...hooks, ...failures.values()];
  const healthy = findings.length === acknowledged;
  // A script may act on each session's finding, so JSON is never grouped.
  const each = findings.flatMap((finding) => finding.members ?? finding);

  const lines = findingsText(findings);
  if (acknowledged > 0) lines.push(`Cleared ${acknowledged} from the failure journal.`);
  else if (failures.size > 0)
    lines.push("When you have read the failed events, clear them with: holdfast health --ack");
  if (healthy) lines.push(`Healthy: ${executable.path} (${executable.source}), with the home ${home}`);
  const resolution = { source: executable.source, path: executable.path };
  output.result(
    { healthy, resolution, lifecycleContract: LIFECYCLE_CONTRACT, findings: each, acknowledged },
    lines.join("\n"),
  );
  await output.flushed();
  if (options.ack) clearFailures(home, failures.keys());
  return healthy ? EXIT.done : EXIT.failed;
}

/** A check that cannot be made is a finding too. */
async function findingsOf(context: Context, check: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    const { code, message, context: known } = await explain(describeFailure(error), context);
    const next = known.next ?? "Read daemon.log in the home. If the daemon hangs, end its process: sessions go on.";
    if (error instanceof ContractError) return [{ type: code, cause: error.reason, detail: known.detail ?? "", next }];
    return [{ type: code, detail: [message, known.detail].filter(Boolean).join("\n"), next }];
  }
}

/** Only a daemon reads the store, so one is started if there is a store and a program that may be trusted with it. */
async function checkDaemon(context: Context, mayStart: boolean): Promise<Finding[]> {
  const hasStore = existsSync(join(context.home, "run")) || existsSync(join(context.home, "store.sqlite"));
  if (!(mayStart && hasStore)) {
    try {
      await context.connect({ start: false });
    } catch (error) {
      if (describeFailure(error).code === "daemon_not_running" && !process.env.HOLDFAST_SOCKET) return [];
      throw error;
    }
  }
  const client = await connectToCheckedDaemon(context);
  const problems = await client.checkDaemon();
  const sessions = await client.listSessions({ states: ["starting", "idle", "busy", "lost", "blocked"] });
  const findings = [...problems.map(daemonFinding), ...sessionFindings(sessions)];
  // Without this command's --home, a suggested one would act on the sessions of another.
  const addressed = (finding: Finding): Finding => ({
    ...finding,
    next: context.output.addressHints(finding.next),
    members: finding.members?.map(addressed),
  });
  return findings.map(addressed);
}

function daemonFinding({ code, detail }: DaemonProblem): Finding {
  const next =
    code === "store_corrupt"
      ? "Run holdfast daemon stop, then restore the home from a backup, or move it aside."
      : code === "store_unchecked"
        ? "Remove that cause, and run holdfast health again. For descriptors, close clients, or start the daemon with a higher ulimit -n."
        : "Replace the daemon, which leaves its sessions running: holdfast daemon stop";
  return { type: code, detail, next };
}

/** One for each kind, however many sessions are of it. */
function sessionFindings(statuses: readonly SessionStatus[]): Finding[] {
  const kindOf = ({ unreachable, state }: SessionStatus): string => (unreachable ? "unreachable" : state);
  return (["lost", "blocked", "unreachable"] as const).flatMap((kind): Finding[] => {
    const group = statuses.filter((status) => kindOf(status) === kind);
    const type = `session_${kind}`;
    const members = group.map((status) => ({ type, session: label(status), ...aboutOne(status) }));
    return members.length > 1 ? [{ type, members, ...aboutSeveral(kind, group) }] : members;
  });
}

function aboutOne(status: SessionStatus): Pick<Finding, "detail" | "next"> {
  const { failure, canRestore, unreachable, holderPid } = status;
  if (!unreachable) return { detail: failure?.detail ?? "", next: recoveryHints(label(status), canRestore) };
  const next = `Resume it with: kill -CONT ${holderPid}, or close the session.`;
  return { detail: "Its holder is alive but does not answer.", next };
}

function aboutSeveral(
  kind: "lost" | "blocked" | "unreachable",
  group: readonly SessionStatus[],
): Pick<Finding, "detail" | "next"> {
  const names = someOf(group.map(label), ", ");
  if (kind === "unreachable") {
    const next = `Resume them with: kill -CONT ${group.map(({ holderPid }) => holderPid).join(" ")}, or close the sessions.`;
    return { detail: `Their holders are alive but do not answer: ${names}`, next };
  }
  const causes = someOf([...new Set(group.flatMap(({ failure }) => failure?.detail ?? []))], "\n");
  const next =
    kind === "lost"
      ? "Restore those that can be restored, and list the rest, with: holdfast restart --all"
      : "See a session's cause with: holdfast status NAME\nThen restart it, or begin anew: holdfast restart [--fresh] NAME...";
  return { detail: `${names}\n${causes}`.trimEnd(), next };
}
