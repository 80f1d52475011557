import type { EventCursor, LaunchEnv, LogEvent } from "@holdfast/protocol";
import { type LogRow, type Store, type StoredSession, StoreError, StoreReadError } from "@holdfast/store";
import type { SnapshotStore } from "@holdfast/workspace";
import { TurnRecorder } from "../changes/turn-recorder.js";
import type { WorkTrees } from "../changes/work-trees.js";
import type { Committer } from "../committer.js";
import { decide, type Input } from "../decisions/decide.js";
import { type Model, runningPrompt } from "../decisions/draft.js";
import { NO_TOOLS, type OpenTools, openToolsAfter } from "../decisions/open-tools.js";
import { milestonesOf } from "../feed/milestones.js";
import { StatusChanges } from "../feed/status-changes.js";
import type { Home } from "../home.js";
import { freeCopies } from "../large-text.js";
import { Refusal } from "../refusal.js";
import { WorktreeDriver } from "../worktrees/worktree-driver.js";
import { FILES } from "./files.js";
import { HolderDriver } from "./holder-driver.js";
import { mintId } from "./ids.js";
import { LeftoverDriver } from "./leftover-driver.js";
import { Outcomes } from "./outcomes.js";
import type { Registry } from "./registry.js";
import { serverDigestsIn, takeBaseline } from "./turn-processes.js";
import { TurnTimer } from "./turn-timer.js";
import { WorkWatcher } from "./work-watcher.js";
import { writeEffects } from "./write-effects.js";

/** How many of a turn's latest log rows about tools are read when it is adopted. */
const ADOPTED_TOOL_ROWS = 1024;
/** How many of its latest updates they are looked for in. */
const ADOPTED_UPDATES = 65_536;

type Decision = ReturnType<typeof decide> & { now: string };

/** What all sessions share. */
export interface Services {
  home: Home;
  store: Store;
  committer: Committer;
  trees: WorkTrees;
  snapshots: SnapshotStore;
}

/** The shell around one session's decisions: it stores each, and acts on it once it is committed. */
export class Session {
  readonly id: string;
  readonly services: Services;
  readonly leftovers: LeftoverDriver = new LeftoverDriver(this);
  readonly registry: Registry;
  readonly worktree: WorktreeDriver = new WorktreeDriver(this);
  readonly outcomes: Outcomes;
  readonly recorder: TurnRecorder;
  readonly work: WorkWatcher = new WorkWatcher(this);
  readonly #turnTimer = new TurnTimer(this);
  readonly #statusChanges = new StatusChanges(this);
  #model: Model;
  #head: number;
  /** The rows of the latest commit, so that clients who keep up cost no read. */
  #newRows: LogRow[] = [];
  /** For the start that is under way. It is never stored. */
  #launchEnv: LaunchEnv | undefined;
  #driver: HolderDriver | undefined;
  #removed = false;
  #serverDigests: string[] = [];
  readonly #watchers = new Set<() => void>();

  constructor(services: Services, stored: StoredSession, registry: Registry) {
    this.registry = registry;
    this.id = stored.record.id;
    this.services = services;
    this.outcomes = new Outcomes(services.store, this.id);
    this.#head = services.store.log.head(this.id);
    this.#model = { ...stored, linked: false, tools: stored.incarnation ? this.#readOpenTools() : NO_TOOLS };
    this.recorder = new TurnRecorder(this);
    if (stored.incarnation) this.#driver = new HolderDriver(this, stored.incarnation.id);
  }

  #readOpenTools(): OpenTools {
    const { log } = this.services.store;
    try {
      const turnStart = log.lastOfType(this.id, this.#head, "turn_started")?.sequence ?? 0;
      const after = Math.max(turnStart, this.#head - ADOPTED_UPDATES);
      return openToolsAfter(
        log.latestContaining(this.id, after, '"toolCallId"', ADOPTED_TOOL_ROWS).reverse().map(readEvent),
      );
    } catch (error) {
      // One damaged log must not keep the daemon from starting. A request then has only what it says itself.
      if (error instanceof StoreReadError) return NO_TOOLS;
      throw error;
    }
  }

  get model(): Model {
    return this.#model;
  }

  get head(): EventCursor {
    return { generation: this.#model.record.conversation.generation, sequence: this.#head };
  }

  get driver(): HolderDriver | undefined {
    return this.#driver;
  }

  get isRemoved(): boolean {
    return this.#removed;
  }

  /** Decides and stores one input, inside a commit. `launchEnv` is kept if the input begins a start. */
  apply(input: Input, launchEnv?: LaunchEnv): void {
    this.#store(this.#decide(input), launchEnv);
  }

  /** As {@link apply}, unless the input would end a turn whose last snapshot is still to be taken. Says whether it did. */
  tryApply(input: Input): boolean {
    const decision = this.#decide(input);
    const endsTurn = runningPrompt(decision.model)?.id !== runningPrompt(this.#model)?.id;
    if (endsTurn && this.recorder.needsLastSnapshot) return false;
    this.#store(decision);
    return true;
  }

  #decide(input: Input): Decision {
    const { home } = this.services;
    const now = new Date().toISOString();
    const { model, effects } = decide(this.#model, input, {
      now,
      head: this.#head,
      mintId,
      homeId: home.id,
      files: FILES,
      takeBaseline: () => takeBaseline(this.#serverDigests),
      mayDeliver: (promptId) => this.recorder.mayDeliver(promptId),
      changesOf: (promptId) => this.recorder.changesOf(promptId),
    });
    return { model, effects, now };
  }

  #store({ model, effects, now }: Decision, launchEnv?: LaunchEnv): void {
    const { store, committer } = this.services;
    const previous = this.#model;
    let hasMilestone: boolean;
    try {
      store.sessions.save(model, previous);
      const { head } = this;
      const rows = writeEffects(store, this.id, this.#head, now, effects);
      for (const row of rows) {
        this.outcomes.follow(row);
        this.#newRows.push(row);
        this.#head = row.sequence;
      }
      const milestones = milestonesOf({ previous, model, head, rows });
      for (const [milestone, place] of milestones) this.registry.feed.add(model.record, milestone, place, now);
      hasMilestone = milestones.length > 0;
    } catch (error) {
      // Half of a decision may be written, so the whole commit must fail.
      throw error instanceof StoreError ? error : new StoreError(error);
    }
    this.#model = model;
    this.registry.noteChange(this);
    this.#statusChanges.follow(previous, hasMilestone);
    this.recorder.follow(effects);
    if (model.record.phase.state !== "starting") this.#launchEnv = undefined;
    else if (previous.record.phase.state !== "starting") this.#launchEnv = launchEnv;
    committer.afterCommit(this.#committed);
  }

  /** Deletes the session, inside a commit. */
  remove(): void {
    const { home, store } = this.services;
    store.sessions.remove(this.id);
    store.journal.replaceTexts(this.id, { refusal: new Refusal("command_result_uncertain").info });
    // A closed session never gets another holder, so this is harmless even if the commit fails.
    home.removeLease(this.id);
    this.#removed = true;
    this.services.committer.afterCommit(this.#committed);
  }

  readonly #committed = (): void => {
    const { incarnation } = this.#model;
    if (this.#driver?.incarnationId !== incarnation?.id) {
      this.#driver?.dispose();
      this.#driver = incarnation ? new HolderDriver(this, incarnation.id) : undefined;
      if (this.#driver) {
        this.#driver.launch(this.#launchEnv);
        this.#serverDigests = serverDigestsIn(this.#launchEnv);
        this.#launchEnv = undefined;
      }
    }
    const newChars = this.#newRows.reduce((most, { json }) => Math.max(most, json.length), 0);
    freeCopies(newChars);
    this.#driver?.act();
    freeCopies(newChars);
    this.leftovers.act();
    this.worktree.act();
    this.work.follow();
    this.#turnTimer.follow();
    for (const watcher of this.#watchers) watcher();
    this.#newRows = [];
    freeCopies(newChars);
  };

  /** Calls `watcher` after each commit that touches the session, until the returned function is called. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Resolves once `holds` is true of the committed model. After `signal` it never does. */
  until(holds: (model: Model) => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (holds(this.#model)) return resolve();
      if (signal?.aborted) return;
      const stop = (): void => {
        unwatch();
        signal?.removeEventListener("abort", stop);
      };
      const unwatch = this.watch(() => {
        if (!holds(this.#model)) return;
        stop();
        resolve();
      });
      signal?.addEventListener("abort", stop);
    });
  }

  /** Whether a cursor is a place in this log. The place between two generations belongs to both. */
  hasPlace({ generation, sequence }: EventCursor): boolean {
    if (sequence >= this.#head) return sequence === this.#head && generation === this.head.generation;
    return [sequence, sequence + 1].some((at) => this.services.store.log.generationAt(this.id, at) === generation);
  }

  /** The next rows of the log after `sequence`, the first cut so that it holds nothing up to `sequence`. */
  rowsAfter(sequence: number, pageChars: number): LogRow[] {
    if (sequence >= this.#head) return [];
    const [oldest] = this.#newRows;
    if (oldest && oldest.sequence - oldest.count === sequence) return this.#newRows;

    const rows = this.services.store.log.read(this.id, sequence, pageChars);
    const [first] = rows;
    if (!first) throw new StoreReadError("a session's log ends before its head");
    const count = first.sequence - sequence;
    if (count < first.count) {
      const updates = (readEvent(first) as { updates: unknown[] }).updates.slice(-count);
      rows[0] = { ...first, count, json: JSON.stringify({ type: "acp_updates", updates }) };
    }
    return rows;
  }
}

/** A row's event. */
export function readEvent(row: LogRow): LogEvent {
  try {
    return JSON.parse(row.json) as LogEvent;
  } catch (error) {
    throw new StoreReadError(error);
  }
}
