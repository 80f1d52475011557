import type { CommandResult, FeedSession, HomeFeedCommands } from "@holdfast/protocol";
import { runningPrompt } from "../decisions/draft.js";
import type { Registry } from "../sessions/registry.js";
import type { Handlers, Host } from "./handler.js";

const PAGE_EVENTS = 256;

/** It is made in one go, so that it belongs to one cursor. A session at rest has no turn or question, and is not loaded. */
function presentSessions(registry: Registry): FeedSession[] {
  const active = new Map(registry.active().map(({ id, model }) => [id, model]));
  return registry.outlines().map((outline) => {
    const { id, name } = outline.record;
    const model = active.get(id);
    const running = model && runningPrompt(model);
    return {
      id,
      name,
      state: registry.stateOf(outline),
      turn: running ? { promptId: running.correlated ? running.id : undefined } : null,
      questions: model?.permissions.map(({ request }) => request.requestId) ?? [],
    };
  });
}

function readPage({ store, registry }: Host, after: string): CommandResult<"read_feed"> {
  const read = after === "now" ? undefined : store.feed.read(after, PAGE_EVENTS);
  const head = store.feed.head();
  if (Array.isArray(read)) {
    const cursor = read.at(-1)?.cursor ?? after;
    return { events: read, cursor, more: cursor !== head };
  }
  const kind = read ? ({ type: "reset", reason: read } as const) : ({ type: "snapshot" } as const);
  const state = { cursor: head, at: new Date().toISOString(), ...kind, sessions: presentSessions(registry) };
  return { events: [state], cursor: head, more: false };
}

export const homeFeedHandlers: Handlers<keyof HomeFeedCommands> = {
  read_feed: {
    async answer({ host, client, command }) {
      const page = readPage(host, command.after ?? host.store.feed.start());
      if (page.events.length > 0 || !command.wait) return page;
      await host.registry.feed.next(client.closed);
      return readPage(host, page.cursor);
    },
  },
};
