import { z } from "zod";
import { sessionBody } from "../cursor.js";
import { jsonRoute, type Route } from "../route.js";
import { Done, Id, Name, named, Policy, queryCount, queryFlag, Rules, Session, State } from "../schemas.js";

const SessionRequest = named(
  "SessionRequest",
  z.strictObject({
    name: Name.optional().describe("If a session has this name, it is the one. Without a name, it is always new."),
    cwd: z.string().startsWith("/").optional().describe("An absolute path. The default is the server's directory."),
    agent: z.string().min(1).optional().describe("A name that `holdfast agents` lists, or a command line"),
    model: Id.optional(),
    mode: Id.optional(),
    approve: Policy.optional(),
    permissions: Rules.optional(),
    worktree: z.boolean().optional().describe("Gives a new session a git worktree of its own"),
  }),
);

export const SESSION_ROUTES: readonly Route[] = [
  jsonRoute({
    operationId: "openSession",
    method: "post",
    path: "/v1/sessions",
    summary: "Find the session with this name, or make one",
    body: SessionRequest,
    reply: Session,
    async handle({ client, options, body }) {
      const session = await client.open({ ...(await options.openOptions(body)), name: body.name });
      await session.dispose();
      return sessionBody(await client.sessionStatus(session, { quick: true }));
    },
  }),
  jsonRoute({
    operationId: "listSessions",
    method: "get",
    path: "/v1/sessions",
    summary: "List the sessions, oldest first",
    query: z.strictObject({
      state: State.optional(),
      limit: queryCount.optional(),
      all: queryFlag.optional().describe("Also the sessions of `exec` that have ended"),
    }),
    reply: named("SessionList", z.object({ sessions: z.array(Session) })),
    async handle({ client, query: { state, ...filter } }) {
      return { sessions: (await client.listSessions({ ...filter, states: state && [state] })).map(sessionBody) };
    },
  }),
  jsonRoute({
    operationId: "getSession",
    method: "get",
    path: "/v1/sessions/{name}",
    summary: "Give a session's status",
    reply: Session,
    handle: ({ client, name }) => client.sessionStatus(name).then(sessionBody),
  }),
  jsonRoute({
    operationId: "removeSession",
    method: "delete",
    path: "/v1/sessions/{name}",
    summary: "Delete a session that has no agent, with its log",
    reply: Done,
    handle: ({ client, name }) => client.removeSession(name).then(() => ({})),
  }),
  jsonRoute({
    operationId: "closeSession",
    method: "post",
    path: "/v1/sessions/{name}/close",
    summary: "End a session and its agent, and keep its log",
    reply: Session,
    handle: ({ client, name }) => client.closeSession(name).then(sessionBody),
  }),
  jsonRoute({
    operationId: "restartSession",
    method: "post",
    path: "/v1/sessions/{name}/restart",
    summary: "Put a lost or blocked session back to work",
    body: named(
      "RestartRequest",
      z.strictObject({ fresh: z.boolean().optional().describe("Accepts that the agent remembers nothing") }),
    ),
    reply: Session,
    async handle({ client, options, name, body }) {
      const status = await client.sessionStatus(name, { quick: true });
      return sessionBody(await client.restartSession(status, { ...(await options.launchOptions(status)), ...body }));
    },
  }),
  jsonRoute({
    operationId: "changeRules",
    method: "patch",
    path: "/v1/sessions/{name}/rules",
    summary: "Remove and then add permission rules, all or none",
    body: named("RulesChange", z.strictObject({ add: Rules.optional(), remove: Rules.optional() })),
    reply: Session,
    handle: ({ client, name, body }) => client.changeRules(name, body).then(sessionBody),
  }),
];
