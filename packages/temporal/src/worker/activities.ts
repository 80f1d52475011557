import { DaemonCommandError, type HoldfastClient, HoldfastError, type Session } from "@holdfast/agent-connection";
import { cancellationSignal } from "@temporalio/activity";
import type { HostActivities, Route } from "../contract.js";
import { changesOf, pageOf, progressOf, questionOf } from "./bounded.js";
import { ignoring, isPassing } from "./errors.js";
import type { Room } from "./room.js";

/** With these, a prompt's id joins its first turn. */
const REQUIRED = ["correlated_prompt_lifecycle_v1", "acp_updates_v1"];

/** The SDK's advice for these failures of an open is none that a workflow can follow. */
function reworded(error: unknown, name: string): unknown {
  if (!(error instanceof HoldfastError)) return error;
  const messages: Record<string, string> = {
    unknown_agent: "The host has no agent of that name. List the names there with `holdfast agents`.",
    worktree_setup_failed: `The worktree's set-up command failed or was interrupted. For its output, run \`holdfast log ${name}\` on the host.`,
  };
  const message = messages[error.code];
  return message ? new HoldfastError(error.code, message) : error;
}

export function hostActivities(client: HoldfastClient, room: Room): HostActivities {
  async function inConversation<Result>(route: Route, use: (session: Session) => Promise<Result>): Promise<Result> {
    const session = await client.attach(route, { require: REQUIRED });
    try {
      const { sessionId } = await client.sessionStatus(route, { quick: true });
      if (sessionId !== route.sessionId) throw new DaemonCommandError({ code: "session_replaced" });
      return await use(session);
    } finally {
      await session.dispose();
    }
  }

  async function isAsking(route: Route, questionId: string): Promise<boolean> {
    const { permissions } = await client.sessionStatus(route, { quick: true });
    return permissions.some(({ requestId }) => requestId === questionId);
  }

  return {
    holdfastOpen: (name, { agent, cwd, worktree, approve, permissions, settings }) =>
      room.admit(name, async () => {
        try {
          // Anything but a name would be run as a command.
          const choices = { agent: String(agent), cwd, worktree, approve, permissions, settings };
          const session = await client.open({ ...choices, name, require: REQUIRED });
          await session.dispose();
          const { activeSessionId, sessionId } = await client.sessionStatus(session, { quick: true });
          return { activeSessionId, sessionId };
        } catch (error) {
          if (isPassing(error)) throw error;
          // The workflow gets no handle, so it could never remove the session or its worktree. The log stays.
          await client.closeSession(name).catch(ignoring("unknown_session"));
          await client
            .discard(name, { force: true })
            .catch(ignoring("unknown_session", "no_worktree", "worktree_failed"));
          throw reworded(error, name);
        }
      }),

    holdfastPrompt: (route, id, text, { approve, permissions, limits, settings }) =>
      inConversation(route, async (session) => {
        const { cursor } = await session.prompt(text, { id, approve, permissions, limits, settings }).admission;
        return { cursor };
      }),

    async holdfastFollow(route, id, { after, questions }) {
      // A new daemon needs an attached client's environment to start the agent for a prompt that still waits.
      const session = await client.attach(route).catch(ignoring("session_closed"));
      try {
        const records = client.readLog(route, { after, follow: true, signal: cancellationSignal() });
        for await (const { correlationId, event, cursor } of records) {
          if (correlationId !== id) continue;
          if (event.type === "permission_requested" && event.open && questions) {
            if (!(await isAsking(route, event.request.requestId))) continue;
            return { type: "question", question: questionOf(event.request), cursor };
          }
          const turn = event.type === "turn_ended" && (await client.turnResult(route, { id }));
          if (turn) return progressOf(id, turn, cursor);
        }
        throw new DaemonCommandError({ code: "session_closed" });
      } finally {
        await session?.dispose();
      }
    },

    holdfastCancel: (route, id) =>
      client.cancelTurn(route, { id }).catch(ignoring("unknown_session", "session_closed")),

    holdfastSteer: (route, id, text) =>
      inConversation(route, async (session) => ({ status: (await session.steer(text, { id })).status })),

    holdfastIsAsking: isAsking,

    async holdfastAnswer(route, requestId, answer) {
      // The log says who won, so a second attempt gives what the first did.
      await client.answerPermission(route, requestId, answer).catch(ignoring("unknown_permission", "session_closed"));
      const event = (await client.latestRecord(route, "answer", { requestId }))?.event;
      if (event?.type !== "permission_resolved") throw new DaemonCommandError({ code: "unknown_permission" });
      return event.decision;
    },

    holdfastChanges: async (route, { turn }) => changesOf(await client.diff(route, { turn })),

    holdfastPatch: async (route, { turn, cursor }) => pageOf(await client.diff(route, { turn }), cursor),

    async holdfastClose(route, { discard }) {
      await client.closeSession(route).catch(ignoring("unknown_session"));
      room.notify();
      if (!discard) return;
      const result = await client.discard(route, { force: true }).catch(ignoring("unknown_session", "no_worktree"));
      if (result?.status === "refused") {
        throw new DaemonCommandError({ code: result.cause === "in_use" ? "worktree_in_use" : "worktree_failed" });
      }
    },
  };
}
