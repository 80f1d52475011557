import type { UndoResult } from "@holdfast/protocol";
import { StoreError, type UndoRecord } from "@holdfast/store";
import { applyUndo, type UndoPlan } from "@holdfast/workspace";
import { Refusal } from "../refusal.js";
import { describe, report } from "../report.js";
import type { Registry } from "../sessions/registry.js";
import type { Services, Session } from "../sessions/session.js";
import {
  actionOf,
  type Prepared,
  prepare,
  rootFor,
  runningIn,
  storedPlan,
  turnsStarted,
  type UndoRequest,
  whyNoRecord,
} from "./prepare.js";
import { obstacle, refusal, resultAfter, resultInDoubt } from "./results.js";

/** Runs undos and redos: it holds the tree, commits the plan, changes the files, and commits the result. */
export class Undoer {
  readonly #services: Services;
  readonly #running = new Map<string, { session: Session; result: Promise<UndoResult> }>();
  readonly #writing = new Set<Promise<unknown>>();
  readonly #stopping = new AbortController();

  constructor(services: Services) {
    this.#services = services;
  }

  /** While it is, the session's snapshots must stay. */
  isBusy(sessionId: string): boolean {
    return [...this.#running.values()].some(({ session }) => session.id === sessionId);
  }

  /** An id runs once. One that an earlier daemon stored nothing for has changed nothing, and begins anew. */
  run(id: string, session: Session, request: UndoRequest): Promise<UndoResult> {
    const known = this.#running.get(id)?.result ?? this.#services.store.undos.find(id)?.result;
    if (known) return Promise.resolve(known);
    const root = rootFor(session, request);
    if (root !== undefined) return this.#holding(id, session, root, () => this.#begin(id, session, root, request));
    const action = actionOf(request);
    return Promise.resolve(refusal(action, request.turn ?? null, whyNoRecord(session, action)));
  }

  /** Holds the trees of the stored intents at once, and begins to finish those once `adopt` has shown which turns run. */
  resumeAround(registry: Registry, adopt: () => Promise<void>): Promise<void> {
    const adopted = Promise.resolve().then(adopt);
    for (const record of this.#services.store.undos.unfinished()) {
      const session = registry.find(record.sessionId);
      const { intent } = record;
      if (!session || !intent) continue;
      this.#holding(record.id, session, intent.root, async () => {
        await adopted;
        const why = this.#whyNotFinish(session, intent);
        if (!why) return this.#carryOut(session, record, intent.root, storedPlan(session, record.id));
        const detail = `The ${record.result.action} was interrupted, and ${why}. Run it again to finish it.`;
        return this.#end(session, record, resultInDoubt(record.result, "interrupted", detail));
      }).catch((error: unknown) =>
        error instanceof StoreError ? this.#services.committer.fail(error) : report("Could not finish an undo", error),
      );
    }
    return adopted;
  }

  /** Resolves once no file is being written. The next daemon does the rest. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.allSettled(this.#writing);
  }

  #whyNotFinish(session: Session, intent: NonNullable<UndoRecord["intent"]>): string | undefined {
    if (intent.homeId !== this.#services.home.id) return "this home is a copy of the one that began it";
    // It lets turns start, which may have built on the files as they are.
    if (intent.epoch <= this.#services.store.olderReleaseEpoch) return "an older release of Holdfast has run since";
    if (runningIn(session, intent.root)) return "a turn has started since";
    return undefined;
  }

  #holding(id: string, session: Session, root: string, work: () => Promise<UndoResult>): Promise<UndoResult> {
    const result = this.#services.trees
      .hold(root)
      .then((release) => work().finally(release))
      .finally(() => this.#running.delete(id));
    this.#running.set(id, { session, result });
    return result;
  }

  async #begin(id: string, session: Session, root: string, request: UndoRequest): Promise<UndoResult> {
    const { home, store, committer } = this.#services;
    const { result, plan } = await prepare(session, root, request).catch((error: unknown): Prepared => {
      if (error instanceof StoreError) throw error;
      const failure = obstacle("failed", `The snapshots or the files could not be read: ${describe(error)}`);
      return { result: refusal(actionOf(request), request.turn ?? null, failure) };
    });
    if (request.dryRun) return result;
    const record: UndoRecord = { id, sessionId: session.id, result };
    const intent = await committer.submit(() => {
      if (session.isRemoved) throw new Refusal("unknown_session");
      // A hold keeps prompts back, but an agent can begin a turn by itself.
      const running = plan && runningIn(session, root);
      if (running) record.result = refusal(result.action, result.turn, running);
      else if (plan) record.intent = { homeId: home.id, root, epoch: store.epoch };
      store.undos.add(record, record.intent && JSON.stringify(plan));
      return record.intent;
    });
    return intent && plan ? this.#carryOut(session, record, root, plan) : record.result;
  }

  async #carryOut(session: Session, record: UndoRecord, root: string, plan: UndoPlan): Promise<UndoResult> {
    const writing = applyUndo(this.#services.snapshots, root, plan, this.#stopping.signal);
    this.#writing.add(writing);
    const result = await writing.then(
      (unfinished) => resultAfter(record.result, plan, unfinished),
      (error: unknown) => resultInDoubt(record.result, "failed", `The ${plan.action} failed: ${describe(error)}`),
    );
    this.#writing.delete(writing);
    return this.#end(session, record, result);
  }

  async #end(session: Session, { id, sessionId }: UndoRecord, result: UndoResult): Promise<UndoResult> {
    await this.#services.committer.submit(() => {
      if (session.isRemoved) return;
      this.#services.store.undos.finish({ id, sessionId, result, afterTurn: turnsStarted(session) });
      session.apply({ type: "undone", result });
    });
    return result;
  }
}
