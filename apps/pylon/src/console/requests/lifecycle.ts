import type * as sdk from "@holdfast/agent-connection";
import * as z from "zod/mini";
import { PylonError } from "../../session/errors.js";
import type { Daemon } from "../daemon.js";
import { launchEnvOf } from "../launch.js";
import { define, id, readCard, type Services } from "./define.js";

export const actions = {
  restart: define({ session: id, fresh: z.boolean() }, async ({ session, fresh }, services) => {
    const { state } = await readCard(services.daemon, session);
    if (state !== "lost" && state !== "blocked")
      throw new PylonError("already_restarted", "The session is no longer lost or blocked, so nothing was done.");
    await startAgent(services, session, fresh);
  }),
  /** An agent says what it offers only once it runs. */
  start_agent: define({ session: id }, async ({ session }, services) => {
    if ((await readCard(services.daemon, session)).state === "new") await startAgent(services, session, false);
  }),
  park: define({ session: id }, async ({ session }, { daemon }) => {
    await (await daemon.clientFor("control")).parkSession({ activeSessionId: session });
  }),
  /** With `endsWork`, the user was told that a turn runs. */
  remove: define({ session: id, endsWork: z.boolean() }, async ({ session, endsWork }, { daemon }) => {
    const client = await daemon.clientFor("control");
    const target = { activeSessionId: session };
    // A removal that would be refused must not cost the session its agent.
    const obstacle = await findObstacle(daemon, session);
    if (obstacle) throw new PylonError("not_removable", obstacle.reason);
    const { state } = await readCard(daemon, session);
    const isWorking = state === "busy" || state === "starting";
    if (isWorking && !endsWork)
      throw new PylonError("not_removable", "The session has begun to work since, so it was not removed.");
    if (isWorking || state === "idle") await client.closeSession(target);
    await client.removeSession(target);
  }),
  close: define({ session: id }, async ({ session }, { daemon }) => {
    await readCard(daemon, session);
    const type = daemon.offers("session_control_v1") ? "close_session" : "kill";
    await daemon.call({ type, activeSessionId: session });
  }),
  start_daemon: define({ id }, (_action, { daemon }) => daemon.start()),
};

async function startAgent({ daemon, options }: Services, session: string, fresh: boolean): Promise<void> {
  const status = daemon.statusOf(session);
  const launchEnv = await launchEnvOf(options, status && { ...status, state: "parked" });
  await daemon.call({ type: "restart_session", activeSessionId: session, fresh, launchEnv });
}

const OBSTACLES: Partial<Record<NonNullable<sdk.DiscardResult["cause"]>, string>> = {
  unmerged: "Its worktree has work that is not merged. Merge or discard that under Changes first.",
  in_use: "Another session works in its worktree. Close that one first.",
};

/** Why a session's worktree keeps it from being removed. */
export async function findObstacle(daemon: Daemon, session: string): Promise<{ reason: string } | undefined> {
  await readCard(daemon, session);
  const worktree = daemon.statusOf(session)?.worktree;
  if (!worktree || worktree.state === "removed") return undefined;
  const client = await daemon.clientFor("worktrees");
  const { status, cause, detail } = await client.discard({ activeSessionId: session }, { dryRun: true });
  return status === "refused" ? { reason: (cause && OBSTACLES[cause]) ?? detail } : undefined;
}
