import { setTimeout as sleep } from "node:timers/promises";
import type * as sdk from "@holdfast/agent-connection";
import { toPylonError } from "../session/errors.js";
import { CoalescingTask } from "./coalescing-task.js";
import type { ListHost, ListSource } from "./list-source.js";
import type { SessionList } from "./session-list.js";
import { type Card, PAGE_SESSIONS } from "./wire.js";

const RETRY_MS = 500;
/** A holder falls silent, and output flows, with no milestone. So sessions that work are read this often. */
const WORKING_MS = 5000;
const READS_AT_ONCE = 32;
const OPEN_STATES: sdk.SessionStateName[] = [
  "new",
  "starting",
  "idle",
  "busy",
  "parked",
  "lost",
  "blocked",
  "external",
];

/** Reads the list once, and from then on only the sessions that the home's feed names. */
export class FeedList implements ListSource {
  readonly #connect: () => Promise<sdk.HoldfastClient>;
  readonly #list: SessionList;
  readonly #host: ListHost;
  readonly #stopped = new AbortController();
  /** One reading at a time, so that an earlier status never replaces a later one. */
  readonly #reader = new CoalescingTask(() => this.#readStale());
  readonly #catchUp = new CoalescingTask(() => this.#readFeed(false));
  /** Ids, or names. */
  readonly #stale = new Set<string>();
  #isListStale = false;
  #wantsAll: boolean;
  #cursor: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(connect: () => Promise<sdk.HoldfastClient>, list: SessionList, host: ListHost) {
    this.#connect = connect;
    this.#list = list;
    this.#host = host;
    this.#wantsAll = list.isComplete && list.cards.length > PAGE_SESSIONS;
    void this.#follow();
  }

  async refresh(): Promise<void> {
    await this.#catchUp.run();
    await this.#reader.run();
  }

  read(idOrName: string): Promise<void> {
    this.#stale.add(idOrName);
    return this.#reader.run();
  }

  complete(): Promise<void> {
    this.#wantsAll = this.#isListStale = true;
    return this.#reader.run();
  }

  stop(): void {
    this.#stopped.abort();
    clearTimeout(this.#timer);
  }

  async #follow(): Promise<void> {
    const { signal } = this.#stopped;
    await this.refresh();
    while (!signal.aborted) await this.#readFeed(true).catch(() => sleep(RETRY_MS, undefined, { ref: false }));
  }

  /** An event only says what to read again, so one that comes twice does no harm. */
  async #readFeed(follow: boolean): Promise<void> {
    const { signal } = this.#stopped;
    if (signal.aborted) return;
    for await (const event of (await this.#connect()).watch({ after: this.#cursor ?? "now", follow, signal })) {
      this.#cursor = event.cursor;
      if ("sessions" in event) {
        const ids = event.sessions.map(({ id }) => id);
        this.#list.keepOnly(ids);
        this.#isListStale = true;
      } else if ("session" in event) this.#stale.add(event.session.id);
      void this.#reader.run();
    }
  }

  async #readStale(): Promise<void> {
    if (this.#stopped.signal.aborted) return;
    try {
      const client = await this.#connect();
      if (this.#isListStale) await this.#readList(client);
      for (const keys = [...this.#stale]; keys.length > 0; ) {
        await Promise.all(keys.splice(0, READS_AT_ONCE).map((key) => this.#readOne(client, key)));
      }
    } catch {
      this.#isListStale = true;
    }
    if (this.#stopped.signal.aborted) return;
    this.#host.onRead();
    this.#planNextReading();
  }

  async #readList(client: sdk.HoldfastClient): Promise<void> {
    this.#isListStale = false;
    const limit = this.#wantsAll ? undefined : PAGE_SESSIONS + 1;
    const [open, closed] = await Promise.all([
      client.listSessions({ states: OPEN_STATES }),
      client.listSessions({ states: ["closed"], limit }),
    ]);
    if (this.#stopped.signal.aborted) return;
    const statuses = [...open, ...closed];
    const listed = new Set(statuses.map(({ activeSessionId }) => activeSessionId));
    // One that has closed since it was last seen need not be among the newest.
    for (const { id, state } of this.#list.cards) if (state !== "closed" && !listed.has(id)) this.#stale.add(id);
    this.#list.update(statuses);
    this.#list.isComplete = limit === undefined || closed.length < limit;
  }

  async #readOne(client: sdk.HoldfastClient, key: string): Promise<void> {
    this.#stale.delete(key);
    try {
      const status = await client.sessionStatus(key, { quick: true });
      if (this.#stopped.signal.aborted) return;
      // No list has a program's own sessions once they have ended.
      if (status.clientOwned && status.state === "closed") this.#list.remove(status.activeSessionId);
      else this.#list.update([status]);
    } catch (error) {
      const { code } = toPylonError(error);
      if (code === "unknown_session" || code === "invalid_command") return this.#list.remove(key);
      // The list still gives a session whose log cannot be read, and asking for that one again would never end.
      this.#isListStale = true;
    }
  }

  #planNextReading(): void {
    const { cards } = this.#list;
    const ending = cards.filter((card) => this.#isEnding(card));
    const isSoon = this.#isListStale || ending.length > 0;
    if (isSoon) clearTimeout(this.#timer);
    else if (this.#timer || !this.#host.isWatched() || !cards.some(isWorking)) return;
    this.#timer = setTimeout(
      () => {
        this.#timer = undefined;
        for (const { id } of isSoon ? ending : this.#list.cards.filter(isWorking)) this.#stale.add(id);
        void this.#reader.run();
      },
      isSoon ? RETRY_MS : WORKING_MS,
    );
  }

  /** A failed agent's last words are stored when its processes end, which is no milestone. */
  #isEnding({ id, state, unreachable }: Card): boolean {
    return (state === "lost" || state === "blocked") && !unreachable && Boolean(this.#list.statusOf(id)?.holderPid);
  }
}

function isWorking({ state, questions, unreachable }: Card): boolean {
  return unreachable || state === "starting" || (state === "busy" && questions === 0);
}
