import type { WorktreeCommands, WorktreeOptions } from "@holdfast/protocol";
import type { WorktreeRecord } from "@holdfast/store";
import type { Worktree } from "@holdfast/workspace";
import { assertWorktreeReady } from "../decisions/worktree.js";
import { Refusal } from "../refusal.js";
import { canEnter } from "../sessions/registry.js";
import type { Session } from "../sessions/session.js";
import { statusOf } from "../views/status.js";
import { judgeDiscard } from "../worktrees/discarding.js";
import { hasTurnInEitherTree, merge } from "../worktrees/merging.js";
import { beginTask, freeWorktree, ownWorktree, resultOf } from "../worktrees/tasks.js";
import { type Call, type Handlers, mutation } from "./handler.js";
import { open } from "./open-session.js";

type OpenCall = Call<"open_worktree_session">;
type Opened = { id: string; created: boolean };

function findExisting({ host, command }: OpenCall): Session | undefined {
  return command.name === undefined ? undefined : host.registry.named(command.name);
}

function planIfNew(call: OpenCall): Promise<Worktree | Refusal> | undefined {
  const { cwd, name, worktree } = call.command;
  return findExisting(call) ? undefined : call.host.registry.plans.plan(cwd, name, worktree.base);
}

function openNew(call: OpenCall, plan: Worktree | Refusal | undefined): Opened {
  const { cwd: originCwd, worktree, launchEnv } = call.command;
  const { copy = [], setup = "" } = worktree;
  if (!canEnter(originCwd)) throw new Refusal("directory_not_found");
  // A session of this name was removed a moment ago.
  if (!plan) throw new Refusal("worktree_busy");
  if (plan instanceof Refusal) throw plan;
  if (setup && !launchEnv) throw new Refusal("environment_required");
  return open(call, { plan, originCwd, homeId: call.host.home.id, state: "creating", copy, setup });
}

/** What opening it again changes in a worktree that never became ready. */
function retryOf(worktree: WorktreeRecord, { setup = worktree.setup }: WorktreeOptions): Partial<WorktreeRecord> {
  if (worktree.state === "interrupted") return { state: "creating", setup };
  return worktree.state === "setup_failed" ? { state: setup ? "setting_up" : "ready", setup } : {};
}

function openAgain(call: OpenCall, session: Session): Opened {
  const { worktree } = session.model.record;
  if (!worktree) throw new Refusal("worktree_mismatch");
  if (worktree.state === "ready" || worktree.state === "removed") return open(call);
  if (!ownWorktree(session)) throw new Refusal("worktree_elsewhere");
  const change = { ...retryOf(worktree, call.command.worktree), homeId: call.host.home.id };
  if ((change.setup ?? worktree.setup) && !call.command.launchEnv) throw new Refusal("environment_required");
  const opened = open(call);
  session.apply({ type: "worktree", change });
  return opened;
}

export const worktreeHandlers: Handlers<keyof WorktreeCommands> = {
  open_worktree_session: {
    prepare: planIfNew,
    admit(call: OpenCall, plan: Worktree | Refusal | undefined) {
      const existing = findExisting(call);
      return existing ? openAgain(call, existing) : openNew(call, plan);
    },
    async answer({ host, client, command }, { id, created }: Opened) {
      const session = host.registry.find(id);
      session?.worktree.offerEnvironment(command.launchEnv);
      await session?.until(
        ({ record }) => session.isRemoved || !["creating", "setting_up"].includes(record.worktree?.state ?? ""),
        client.closed,
      );
      if (!session || session.isRemoved) throw new Refusal("worktree_failed");
      if (session.model.record.phase.state === "closed") throw new Refusal("session_closed");
      assertWorktreeReady(session.model.record.worktree);
      return { session: statusOf(session), created };
    },
  },

  merge_worktree: mutation(
    ({ host, command }) => {
      const session = host.registry.get(command.activeSessionId);
      const worktree = freeWorktree(session);
      assertWorktreeReady(worktree);
      if (session.model.prompts.length > 0 || hasTurnInEitherTree(session, worktree.plan))
        throw new Refusal("worktree_busy");
      return command.dryRun ? null : beginTask(session, { type: "merge" });
    },
    ({ host, command }, sequence) => {
      const session = host.registry.get(command.activeSessionId);
      if (sequence === null) return merge(session, freeWorktree(session).plan, true);
      return resultOf(session, "worktree_merge", sequence);
    },
  ),

  discard_worktree: mutation(
    ({ host, command: { activeSessionId, force, dryRun } }) => {
      const session = host.registry.get(activeSessionId);
      freeWorktree(session);
      return dryRun ? null : beginTask(session, { type: "discard", force });
    },
    ({ host, command }, sequence) => {
      const session = host.registry.get(command.activeSessionId);
      if (sequence === null) return judgeDiscard(session, freeWorktree(session).plan, command.force);
      return resultOf(session, "worktree_discard", sequence);
    },
  ),
};
