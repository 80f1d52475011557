/** The commands that list sessions. They choose by outlines, and load only what they give. */
import { filterSessions } from "@holdfast/protocol";
import { type SessionOutline, StoreReadError } from "@holdfast/store";
import { NO_TOOLS } from "../decisions/open-tools.js";
import { report } from "../report.js";
import type { Session } from "../sessions/session.js";
import { type StatusSource, statusOf } from "../views/status.js";
import { summaryOf } from "../views/v7-session.js";
import { type Call, Encoded, type Handlers, type Host } from "./handler.js";

type ListCommand = "list" | "list_session_statuses";

type RowOf = (session: StatusSource) => object | false;

const SLICE_MS = 4;

/** A session whose log cannot be read is listed as if that were empty, so it neither vanishes nor hides the others. */
function readRow({ home, registry, store }: Host, id: string, rowOf: RowOf): object | false {
  try {
    const session = registry.find(id);
    return session !== undefined && rowOf(session);
  } catch (error) {
    if (!(error instanceof StoreReadError)) throw error;
    report(`A list could not read all of session ${id}`, error.message);
    const model = { ...store.sessions.load(id), linked: false, tools: NO_TOOLS };
    const head = { generation: model.record.conversation.generation, sequence: 0 };
    return rowOf({
      model,
      head,
      driver: undefined,
      outcomes: { lastTurn: () => null, startedAt: () => undefined },
      work: { tasks: [] },
      services: { home },
    });
  }
}

/** `{ sessions }`, made in slices. Each row is as its session is by then, and `rowOf` may leave it out. */
async function encodeList(
  { host, client }: Pick<Call<ListCommand>, "host" | "client">,
  ids: readonly string[],
  rowOf: RowOf,
): Promise<Encoded> {
  const slices: Buffer[] = [];
  for (let next = 0; next < ids.length && !client.closed.aborted; ) {
    // A daemon that stops runs no more commits, so no slice reads a closed store.
    if (next > 0) await host.committer.submit(() => {});
    const rows: string[] = [];
    const end = performance.now() + SLICE_MS;
    do {
      const row = readRow(host, ids[next++] as string, rowOf);
      if (row) rows.push(JSON.stringify(row));
    } while (next < ids.length && performance.now() < end);
    if (rows.length > 0) slices.push(Buffer.from(`${slices.length > 0 ? "," : ""}${rows.join(",")}`));
  }
  return new Encoded(['{"sessions":[', ...slices, "]}"]);
}

function idOf({ record }: SessionOutline): string {
  return record.id;
}

function isListedByDefault({ record }: SessionOutline): boolean {
  return record.owner === null || record.phase.state !== "closed";
}

function withAgents({ registry }: Host): Session[] {
  return registry.active().filter(({ driver }) => driver);
}

export const sessionListHandlers: Handlers<ListCommand> = {
  list: {
    answer(call) {
      const { host, clientId, command } = call;
      const isListed = ({ record }: SessionOutline): boolean =>
        record.phase.state !== "closed" &&
        !record.external &&
        (record.owner === null || (command.includeClientOwned === true && record.owner === clientId));
      const ids = host.registry.outlines().filter(isListed).map(idOf);
      return encodeList(call, ids, ({ model }) => isListed(model) && summaryOf(model));
    },
  },
  list_session_statuses: {
    async answer(call) {
      const { host, command } = call;
      const { registry } = host;
      const isListed = (outline: SessionOutline): boolean =>
        (command.all || isListedByDefault(outline)) && (command.states?.includes(registry.stateOf(outline)) ?? true);
      const ids = filterSessions(registry.outlines().filter(isListed), command, (outline) => {
        const { name, cwd, agent, external, createdAt, worktree } = outline.record;
        return { state: registry.stateOf(outline), name, cwd, agent, external, createdAt, worktree };
      }).map(idOf);
      const chosen = new Set(ids);
      await Promise.all(withAgents(host).map(({ id, work }) => chosen.has(id) && work.look(true)));
      return encodeList(call, ids, (session) => isListed(session.model) && statusOf(session));
    },
  },
};
