/** The commands that make, stop, restart and delete sessions. */
import { homedir } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import type { DiscardResult, LaunchEnv, SessionRoute } from "@holdfast/protocol";
import { forgetSnapshots } from "../changes/forget-snapshots.js";
import type { Request } from "../decisions/decide.js";
import { runningPrompt } from "../decisions/draft.js";
import { Refusal } from "../refusal.js";
import type { Client } from "../server/client.js";
import { isEnoughToStart } from "../sessions/launch-secrets.js";
import type { Session } from "../sessions/session.js";
import { statusOf } from "../views/status.js";
import { summaryOf } from "../views/v7-session.js";
import { beginTask, findObstacle, freeWorktree, ownWorktree, refusalFor, resultOf } from "../worktrees/tasks.js";
import { type Call, type Handlers, type Host, mutation } from "./handler.js";
import { busyPeerOf, open } from "./open-session.js";
import { started, stopped } from "./waits.js";

/** Older clients give a removal only their default timeout, so a slow deletion of snapshots goes on after the answer. */
const FORGET_WAIT_MS = 5000;

type RoutedCall = { host: Host; client: Client; command: SessionRoute };

function create({ host, client, clientId, command }: Call<"create">): { id: string; sequence: number } {
  // Prime's clients may send no environment, and only then does the daemon's own stand in.
  const launchEnv = client.launchEnv ?? (process.env as LaunchEnv);
  const session = host.registry.add({
    name: command.name ?? null,
    cwd: command.config?.cwd ?? homedir(),
    agent: null,
    approve: "ask",
    startTimeoutMs: null,
    owner: command.lifecycle === "client_owned" ? clientId : null,
  });
  session.apply({ type: "start", hasEnvironment: true }, launchEnv);
  return { id: session.id, sequence: session.head.sequence };
}

/** Gives the incarnation whose end the command must wait for. */
function stop(session: Session, request: Request): string | null {
  session.apply(request);
  return session.model.incarnation?.id ?? null;
}

function close({ host, command }: RoutedCall): string | null {
  return stop(host.registry.get(command.activeSessionId), { type: "close", reason: "killed" });
}

/** A turn that the command is about to end gets its last snapshot first. */
function snapshotTurn({ host, command }: RoutedCall): Promise<void> | undefined {
  return host.registry.find(command.activeSessionId)?.recorder.beforeEnd();
}

/** A restart ends only a turn that has been cancelled. */
function snapshotCancelledTurn(call: RoutedCall): Promise<void> | undefined {
  const session = call.host.registry.find(call.command.activeSessionId);
  return session && runningPrompt(session.model)?.turn?.cancelRequestedAt ? snapshotTurn(call) : undefined;
}

async function awaitStop({ host, client, command }: RoutedCall, incarnation: string | null): Promise<Session> {
  const session = host.registry.get(command.activeSessionId);
  await stopped(session, incarnation, client);
  return session;
}

async function awaitStopOnly(call: RoutedCall, incarnation: string | null): Promise<undefined> {
  await awaitStop(call, incarnation);
  return undefined;
}

export const lifecycleHandlers: Handlers<
  | "create"
  | "open_session"
  | "kill"
  | "complete_owned_session"
  | "close_session"
  | "park_session"
  | "restart_session"
  | "remove_session"
> = {
  create: mutation(create, async ({ host, client }, { id, sequence }) => {
    const session = host.registry.get(id);
    await started(session, sequence, client);
    return summaryOf(session.model, { messages: [] });
  }),

  open_session: mutation(
    (call: Call<"open_session">) => open(call),
    ({ host }, { id, created }) => {
      const session = host.registry.get(id);
      return { session: statusOf(session), created, busyPeer: created ? busyPeerOf(session) : undefined };
    },
  ),

  kill: { prepare: snapshotTurn, ...mutation<"kill", string | null>(close, awaitStopOnly) },

  complete_owned_session: {
    prepare: snapshotTurn,
    ...mutation<"complete_owned_session", string | null>(({ host, clientId, command }) => {
      const session = host.registry.get(command.activeSessionId);
      if (session.model.record.owner !== clientId) throw new Refusal("session_not_owned");
      return stop(session, { type: "close", reason: "completed" });
    }, awaitStopOnly),
  },

  close_session: {
    prepare: snapshotTurn,
    ...mutation<"close_session", string | null>(close, (call, incarnation) =>
      awaitStop(call, incarnation).then(statusOf),
    ),
  },

  park_session: mutation(
    ({ host, command }) => stop(host.registry.get(command.activeSessionId), { type: "park" }),
    (call, incarnation) => awaitStop(call, incarnation).then(statusOf),
  ),

  restart_session: {
    prepare: snapshotCancelledTurn,
    ...mutation<"restart_session", number>(
      ({ host, client: { launchEnv }, command: { activeSessionId, fresh = false } }) => {
        const session = host.registry.get(activeSessionId);
        session.apply(
          { type: "restart", fresh, hasEnvironment: isEnoughToStart(session.model.record, launchEnv) },
          launchEnv,
        );
        return session.head.sequence;
      },
      async ({ host, client, command }, sequence) => {
        const session = host.registry.get(command.activeSessionId);
        await started(session, sequence, client);
        return statusOf(session);
      },
    ),
  },

  remove_session: {
    prepare({ host, command }) {
      const session = host.registry.find(command.activeSessionId);
      return session && ownWorktree(session) && findObstacle(session);
    },
    admit(call, obstacle?: DiscardResult) {
      const session = call.host.registry.get(call.command.activeSessionId);
      const { state } = session.model.record.phase;
      if (state === "starting" || state === "live") throw new Refusal("session_not_closed");
      if (call.host.undoer.isBusy(session.id)) throw new Refusal("session_busy");
      if (obstacle) throw refusalFor(obstacle);
      const worktree = ownWorktree(session) && freeWorktree(session);
      close(call);
      return worktree && beginTask(session, { type: "discard" });
    },
    async answer({ host, command }, discardedAfter?: number) {
      const session = host.registry.find(command.activeSessionId);
      if (session && discardedAfter !== undefined) {
        const result = await resultOf(session, "worktree_discard", discardedAfter);
        if (result.status === "refused") throw refusalFor(result);
      }
      // Its record is all that can find a lost agent's processes, so it stays until they are gone.
      await session?.until(({ incarnation, record }) => incarnation === null && !record.leftovers);
      if (session) await host.committer.submit(() => host.registry.remove(session));
      await Promise.race([forgetSnapshots(host), delay(FORGET_WAIT_MS, undefined, { ref: false })]);
      await host.eraser.erase([command.activeSessionId]);
      return undefined;
    },
  },
};
