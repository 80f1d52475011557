import { cardOfSummary } from "./cards.js";
import { CoalescingTask } from "./coalescing-task.js";
import type { Daemon } from "./daemon.js";
import type { ListHost, ListSource } from "./list-source.js";
import type { SessionList } from "./session-list.js";

const POLL_MS = 500;

/** An older SDK or daemon announces no change, so the whole list is asked for while a page is open. */
export class PolledList implements ListSource {
  readonly #reader: CoalescingTask;
  readonly #poll: NodeJS.Timeout;
  #isStopped = false;

  constructor(daemon: Pick<Daemon, "call" | "offers">, list: SessionList, host: ListHost) {
    this.#reader = new CoalescingTask(async () => {
      if (this.#isStopped) return;
      await readAll(daemon, list);
      host.onRead();
    });
    this.#poll = setInterval(() => host.isWatched() && this.refresh(), POLL_MS);
  }

  refresh(): Promise<void> {
    return this.#reader.run();
  }

  read(): Promise<void> {
    return this.refresh();
  }

  complete(): Promise<void> {
    return this.refresh();
  }

  stop(): void {
    this.#isStopped = true;
    clearInterval(this.#poll);
  }
}

async function readAll(daemon: Pick<Daemon, "call" | "offers">, list: SessionList): Promise<void> {
  if (daemon.offers("session_control_v1")) {
    const { sessions } = await daemon.call({ type: "list_session_statuses" });
    list.update(sessions);
    list.keepOnly(sessions.map(({ activeSessionId }) => activeSessionId));
  } else {
    const { sessions } = await daemon.call({ type: "list" });
    const cards = sessions.filter(({ activeSessionId }) => activeSessionId).map(cardOfSummary);
    for (const card of cards) list.put(card);
    list.keepOnly(cards.map(({ id }) => id));
  }
  list.isComplete = true;
}
