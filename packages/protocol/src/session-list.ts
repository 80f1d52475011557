import type { SessionFilter, SessionStatus } from "./control.js";

/** The offer of {@link SessionFilter} in `list_session_statuses`. No attach requests it. */
export const SESSION_LIST = "session_list_v1";

/** The items that `filter` keeps, in their order. A client uses it on the whole list of a daemon that cannot filter. */
export function filterSessions<Item>(
  items: readonly Item[],
  { states, cwd, name, agent, limit }: SessionFilter,
  describe: (item: Item) => Pick<SessionStatus, "state" | "name" | "cwd" | "agent" | "external" | "createdAt"> & {
    worktree?: { originCwd: string };
  },
): Item[] {
  const tree = cwd?.replace(/\/?$/, "/");
  const part = name?.toLowerCase();
  const found = items
    .map((item) => ({ item, session: describe(item) }))
    .filter(({ session }) => {
      if (states && !states.includes(session.state)) return false;
      if (part !== undefined && !session.name?.toLowerCase().includes(part)) return false;
      if (agent !== undefined && !namesOfAgent(session).includes(agent)) return false;
      return !tree || [session.cwd, session.worktree?.originCwd].some((path) => path && `${path}/`.startsWith(tree));
    });
  if (limit === undefined || found.length <= limit) return found.map(({ item }) => item);
  const byAge = [...found].sort(
    ({ session: a }, { session: b }) => Number(a.createdAt > b.createdAt) - Number(a.createdAt < b.createdAt),
  );
  const newest = new Set(byAge.slice(-limit));
  return found.filter((each) => newest.has(each)).map(({ item }) => item);
}

function namesOfAgent({ agent, external }: Pick<SessionStatus, "agent" | "external">): (string | undefined)[] {
  if (external) return [external.provider];
  return agent ? [agent.name, agent.command, agent.command.split("/").at(-1)] : ["shell"];
}
