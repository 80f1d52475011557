import type { TurnChanges } from "@holdfast/protocol";
import { StoreError, type TurnRecord } from "@holdfast/store";
import { treeRootOf } from "@holdfast/workspace";
import { agentTurnOf } from "../decisions/agent-turn.js";
import { type Effect, runningPrompt } from "../decisions/draft.js";
import { report } from "../report.js";
import type { Session } from "../sessions/session.js";
import { unknown } from "./summary.js";
import { type TurnEnd, type TurnStart, takeEnd, takeStart } from "./turn-snapshots.js";

/** The snapshot that a prompt waits for. It has `result` only during the commit that can deliver the prompt. */
interface Starting {
  promptId: string;
  root: string;
  shared: boolean;
  result?: TurnStart;
}

const UNMEASURED: TurnEnd = { unknown: unknown("failed", "The turn was ended before a snapshot could be taken.") };

/**
 * Takes the snapshots around one session's turns, and tells {@link WorkTrees} when the session works. No stored state
 * waits for a snapshot: one commits with the delivery and the other with the turn's end, so any later daemon of any
 * release finds either a prompt that waits or a turn that runs.
 */
export class TurnRecorder {
  readonly #session: Session;
  #starting: Starting | undefined;
  /** The running turn, if it is recorded. */
  #turn: TurnRecord | undefined;
  #ending: { turn: number; taken: Promise<void>; result?: TurnEnd } | undefined;
  /** Where the session works, while it does. Outside git it has no root. */
  #working: { root: string | undefined } | undefined;
  /** How many turns have started. It is counted when first needed. */
  #started: number | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#turn = this.#adopt();
  }

  /** Whether the turn's end must wait for {@link beforeEnd}. */
  get needsLastSnapshot(): boolean {
    return this.#turn?.before !== undefined && !this.#turn.unknown && !this.#ending?.result;
  }

  mayDeliver(promptId: string): boolean {
    const { model, services } = this.#session;
    const starting = this.#starting;
    if (starting?.promptId === promptId) return starting.result !== undefined && !services.trees.isHeld(starting.root);
    const root = treeRootOf(model.record.cwd);
    return root === undefined || (model.record.snapshots === false && !services.trees.isHeld(root));
  }

  /** For the outcome of a turn that ends in this commit. */
  changesOf(promptId: string): TurnChanges | undefined {
    const turn = this.#turn;
    if (turn?.promptId !== promptId) return undefined;
    const end = this.#endOf(turn);
    const changes = "unknown" in end ? end.unknown : { ...end.summary, shared: turn.shared === true };
    return { turn: turn.number, ...changes };
  }

  /**
   * Takes the running turn's last snapshot, if it needs one. That serves only the commit which follows at once, so
   * submit whatever ends the turn as soon as this resolves.
   */
  beforeEnd(isCutShort: boolean = true): Promise<void> | undefined {
    const turn = this.#turn;
    if (turn?.before === undefined || turn.unknown) return undefined;
    if (this.#ending?.turn === turn.number && !this.#ending.result) return this.#ending.taken;
    const { id, services } = this.#session;
    const taken = takeEnd(services.snapshots, id, { ...turn, before: turn.before }, isCutShort).then((result) => {
      if (this.#ending?.taken !== taken) return;
      const ending = { ...this.#ending, result };
      this.#ending = ending;
      this.#submit(() =>
        services.committer.afterCommit(() => {
          if (this.#ending === ending) this.#ending = undefined;
        }),
      );
    });
    this.#ending = { turn: turn.number, taken };
    return taken;
  }

  /** Stores what a decision means for the session's turns, inside its commit. */
  follow(effects: readonly Effect[]): void {
    const running = runningPrompt(this.#session.model);
    if (this.#turn && this.#turn.promptId !== running?.id) this.#end(this.#turn);
    let awaited: string | undefined;
    for (const effect of effects) {
      if (effect.type === "deliver") this.#begin(effect.promptId);
      else if (effect.type === "await_tree") awaited = effect.promptId;
    }
    // A snapshot that is not used at once would give the turn what others did in between.
    if (this.#starting?.promptId !== awaited || this.#starting?.result) this.#starting = undefined;
    if (awaited !== undefined && !this.#starting) this.#prepare(awaited);
    this.#followWork(Boolean(running ?? this.#starting ?? agentTurnOf(this.#session.model)));
  }

  #adopt(): TurnRecord | undefined {
    const { id, model, services } = this.#session;
    const { turns, olderReleaseEpoch } = services.store;
    const promptId = runningPrompt(model)?.id;
    if (promptId === undefined) return undefined;
    const stored = turns.latest(id);
    // An older release runs other sessions' turns in the same tree, and leaves no mark of that.
    if (stored?.promptId === promptId)
      return stored.epoch > olderReleaseEpoch ? stored : { ...stored, unknown: unknown("not_recorded") };
    const root = olderReleaseEpoch > 0 && model.record.snapshots !== false && treeRootOf(model.record.cwd);
    if (!root) return undefined;
    return { number: this.#countStarted(), promptId, root, epoch: olderReleaseEpoch, unknown: unknown("not_recorded") };
  }

  #countStarted(): number {
    const { id, head, services } = this.#session;
    this.#started ??= services.store.turns.countStarted(id, head.sequence);
    return this.#started;
  }

  #prepare(promptId: string): void {
    const { id, model, services } = this.#session;
    const root = treeRootOf(model.record.cwd);
    if (root === undefined) this.#wake();
    else if (services.trees.isHeld(root)) services.trees.onRelease(root, this.#wake);
    else {
      const starting: Starting = { promptId, root, shared: this.#othersIn(root).length > 0 };
      this.#starting = starting;
      services.store.turns.claim(id);
      services.committer.afterCommit(async () => {
        const result = await takeStart(services.snapshots, id, root);
        this.#submit(() => {
          if (this.#starting !== starting) return;
          starting.result = result;
          this.#session.apply({ type: "tree_ready" });
        });
      });
    }
  }

  readonly #wake = (): void => {
    this.#submit(() => {
      if (!this.#session.isRemoved) this.#session.apply({ type: "tree_ready" });
    });
  };

  #begin(promptId: string): void {
    if (this.#started !== undefined) this.#started++;
    if (this.#starting?.promptId !== promptId) return;
    const { root, shared, result } = this.#starting;
    // Without git, a session is as it is outside a work tree.
    if (result?.unknown?.cause === "no_git") return;
    const { epoch } = this.#session.services.store;
    this.#save({ number: this.#countStarted(), promptId, root, epoch, ...result, ...(shared && { shared }) });
  }

  #endOf(turn: TurnRecord): TurnEnd {
    if (turn.unknown) return { unknown: turn.unknown };
    return (this.#ending?.turn === turn.number && this.#ending.result) || UNMEASURED;
  }

  #end(turn: TurnRecord): void {
    const end = this.#endOf(turn);
    if ("unknown" in end) this.#save({ ...turn, ...end });
    else {
      const { madeCommits, totalFiles } = end.summary;
      this.#save({ ...turn, after: end.after, madeCommits, totalFiles });
    }
    this.#turn = undefined;
    this.#ending = undefined;
  }

  #followWork(isWorking: boolean): void {
    const { model, services } = this.#session;
    if (isWorking === (this.#working !== undefined)) return;
    const root = isWorking ? treeRootOf(model.record.cwd) : this.#working?.root;
    this.#working = isWorking ? { root } : undefined;
    if (root === undefined) return;
    if (!isWorking) {
      services.trees.leave(root, this.#session);
      return;
    }
    const others = this.#othersIn(root);
    services.trees.enter(root, this.#session);
    if (others.length > 0) for (const { recorder } of [...others, this.#session]) recorder.#markShared();
  }

  #othersIn(root: string): Session[] {
    return this.#session.services.trees.workingIn(root).filter((session) => session !== this.#session);
  }

  #markShared(): void {
    if (this.#starting) this.#starting.shared = true;
    if (this.#turn && !this.#turn.shared) this.#save({ ...this.#turn, shared: true });
  }

  #save(turn: TurnRecord): void {
    this.#turn = turn;
    this.#session.services.store.turns.save(this.#session.id, turn);
  }

  #submit(work: () => void): void {
    this.#session.services.committer.submit(work).catch((error: unknown) => {
      // A store's failure ends the daemon, which reports it.
      if (!(error instanceof StoreError)) report(`Session ${this.#session.id} lost track of its snapshots`, error);
    });
  }
}
