import type { DiscardResult, LaunchEnv, SetupOutcome, WorktreeEvent } from "@holdfast/protocol";
import { StoreError, type WorktreeRecord, type WorktreeTask } from "@holdfast/store";
import { copyIntoWorktree, createWorktree, removeWorktree, type Worktree, WorktreeError } from "@holdfast/workspace";
import { describe, report } from "../report.js";
import { agentEnvironment, umaskIn } from "../sessions/launch-secrets.js";
import type { Session } from "../sessions/session.js";
import { judgeDiscard, refusedDiscard } from "./discarding.js";
import { merge, refusedMerge } from "./merging.js";
import { runSetup } from "./setup-command.js";

const DAEMON_ENDED = "The set-up command was stopped, as the daemon ended.";
const HOME_IS_A_COPY = "This home is a copy or a restored backup, so it leaves what the original began.";

/** Carries out the stored intents of a session's worktree. It acts on the committed state, so the next daemon finishes them. */
export class WorktreeDriver {
  readonly #session: Session;
  #isPreparing = false;
  #isOnTask = false;
  #isDisposed = false;
  #setup: AbortController | undefined;
  /** For the set-up that is due. It is never stored. */
  #launchEnv: LaunchEnv | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Takes the next step that the last commit allows. */
  act(): void {
    const { worktree, phase } = this.#session.model.record;
    if (!worktree || this.#isDisposed || this.#session.isRemoved) return;
    if (phase.state === "closed") this.#setup?.abort();
    const preparing = this.#isPreparing ? undefined : this.#prepare(worktree);
    if (preparing) {
      this.#isPreparing = true;
      this.#follow(preparing, () => (this.#isPreparing = false));
    }
    if (worktree.task && !this.#isOnTask && worktree.state !== "creating") {
      this.#isOnTask = true;
      this.#follow(this.#runTask(worktree.plan, worktree.task), () => (this.#isOnTask = false));
    }
  }

  /** A set-up that is due waits for a client's environment. */
  offerEnvironment(env: LaunchEnv | undefined): void {
    const state = this.#session.model.record.worktree?.state;
    if ((state === "creating" || state === "setting_up") && !this.#setup) this.#launchEnv = env ?? this.#launchEnv;
    this.act();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#setup?.abort();
  }

  #follow(step: Promise<void>, onDone: () => void): void {
    step.then(
      () => {
        onDone();
        this.act();
      },
      // A store's failure ends the daemon, which reports it.
      (error: unknown) =>
        error instanceof StoreError || report(`Session ${this.#session.id} lost track of its worktree`, error),
    );
  }

  #prepare(worktree: WorktreeRecord): Promise<void> | undefined {
    const { state, homeId, isSetupStarted } = worktree;
    if (state !== "creating" && state !== "setting_up") return undefined;
    if (homeId !== this.#session.services.home.id)
      return this.#endSetup({ status: "interrupted", detail: HOME_IS_A_COPY }, "interrupted");
    if (state === "creating") return this.#create(worktree);
    if (isSetupStarted) return this.#endSetup({ status: "interrupted", detail: DAEMON_ENDED });
    if (this.#session.model.record.phase.state === "closed")
      return this.#endSetup({ status: "interrupted", detail: "The session was closed before its set-up." });
    return this.#launchEnv && this.#setUp(worktree, this.#launchEnv);
  }

  async #create({ plan, copy, setup }: WorktreeRecord): Promise<void> {
    const { id, model, registry, services } = this.#session;
    registry.plans.reserve(model.record.name ?? id, plan);
    let event: WorktreeEvent | undefined;
    try {
      await createWorktree(plan);
      const files = await copyIntoWorktree(plan, copy);
      event = { type: "worktree_created", path: plan.path, branch: plan.branch, base: plan.base, ...files };
    } catch (error) {
      report(`Could not make the worktree ${plan.path}`, error);
      // That branch is somebody else's.
      if (!(error instanceof WorktreeError && error.code === "branch_taken"))
        await removeWorktree(plan).catch((cause: unknown) => report(`Could not remove ${plan.path}`, cause));
    }
    registry.plans.release(plan);
    if (!event || !setup) this.#launchEnv = undefined;
    if (event) return this.#commit({ state: setup ? "setting_up" : "ready" }, event);
    await services.committer.submit(() => registry.remove(this.#session));
  }

  async #setUp({ plan, setup: command }: WorktreeRecord, env: LaunchEnv): Promise<void> {
    this.#launchEnv = undefined;
    this.#setup = new AbortController();
    const { signal } = this.#setup;
    await this.#commit({ isSetupStarted: true }, { type: "setup_started", command });
    const { model, services } = this.#session;
    const outcome: SetupOutcome = signal.aborted
      ? { status: "interrupted", detail: "The session was closed before its set-up." }
      : await runSetup(command, {
          cwd: plan.path,
          env: agentEnvironment({ ...model.record, cwd: plan.path }, env, services.home.id),
          umask: umaskIn(env),
          signal,
          // Only the store can fail here, and that ends the daemon.
          onOutput: (text) => void this.#commit(undefined, { type: "setup_output", text }).catch(() => {}),
        }).catch((error: unknown) => ({ status: "failed", detail: describe(error) }));
    this.#setup = undefined;
    await this.#endSetup(outcome, outcome.status === "succeeded" ? "ready" : "setup_failed");
  }

  #endSetup(outcome: SetupOutcome, state: WorktreeRecord["state"] = "setup_failed"): Promise<void> {
    this.#launchEnv = undefined;
    return this.#commit({ state, isSetupStarted: undefined }, { type: "setup_ended", outcome });
  }

  async #runTask(plan: Worktree, task: WorktreeTask): Promise<void> {
    const isOurs = task.homeId === this.#session.services.home.id;
    if (task.type === "merge") {
      const result = isOurs
        ? await merge(this.#session, plan, false)
        : refusedMerge(plan, "interrupted", HOME_IS_A_COPY);
      return this.#commit({ task: undefined }, { type: "worktree_merge", result });
    }
    const result = isOurs ? await this.#discard(plan, task) : refusedDiscard(plan, "interrupted", HOME_IS_A_COPY);
    const removed = result.status === "discarded" && ({ state: "removed" } as const);
    return this.#commit({ task: undefined, ...removed }, { type: "worktree_discard", result });
  }

  async #discard(plan: Worktree, task: WorktreeTask): Promise<DiscardResult> {
    const session = this.#session;
    const { committer, trees } = session.services;
    if (session.model.record.phase.state !== "closed") {
      const first = await judgeDiscard(session, plan, task.force);
      if (first.status === "refused") return first;
      await committer.submit(() => session.apply({ type: "close", reason: "killed" }));
    }
    await session.until(
      ({ incarnation, record }) => !incarnation && !record.leftovers && record.worktree?.state !== "setting_up",
    );
    // Two branches with the same commits would each vouch for the other, so a repository loses one at a time.
    const release = await trees.hold(plan.path, `branches of ${plan.repository}`);
    try {
      // The agent may have written more as it stopped. Once the removal has begun, its own gaps would look like work.
      const result = task.verdict ?? (await judgeDiscard(session, plan, task.force));
      if (result.status === "refused") return result;
      if (!task.verdict) await this.#commit({ task: { ...task, verdict: result } });
      return await removeWorktree(plan).then(
        () => ({ ...result, detail: `Removed ${plan.path} and ${plan.branch}.` }),
        (error: unknown) => refusedDiscard(plan, "failed", describe(error)),
      );
    } finally {
      release();
    }
  }

  #commit(change?: Partial<WorktreeRecord>, event?: WorktreeEvent): Promise<void> {
    return this.#session.services.committer.submit(() => {
      if (!this.#session.isRemoved) this.#session.apply({ type: "worktree", change, event });
    });
  }
}
