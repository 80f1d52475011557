/** The commands that only look at sessions. */
import type { SessionRoute } from "@holdfast/protocol";
import { chunkMessages, jsonAround } from "../views/message-chunks.js";
import { statusOf } from "../views/status.js";
import { readProgress } from "../views/v7-progress.js";
import { type Conversation, stateOf, summaryOf } from "../views/v7-session.js";
import { readConversation } from "../views/v7-view.js";
import { Encoded, type Handlers, type Host } from "./handler.js";

async function read({
  host,
  clientId,
  command,
}: {
  host: Host;
  clientId: string;
  command: SessionRoute;
}): Promise<Conversation> {
  const session = host.registry.getFor(clientId, command.activeSessionId);
  return readConversation(session, session.head.sequence);
}

export const queryHandlers: Handlers<
  "get_state" | "get_connection_state" | "get_messages" | "get_session_context" | "get_session_status"
> = {
  get_state: {
    async answer({ host, clientId, command }) {
      const session = host.registry.getFor(clientId, command.activeSessionId);
      return { ...summaryOf(session.model), ...(await readProgress(session)) };
    },
  },
  get_connection_state: {
    async answer({ host, clientId, command }) {
      const session = host.registry.getFor(clientId, command.activeSessionId);
      return { ...stateOf(session.model), messageCount: (await readProgress(session)).messageCount };
    },
  },
  get_messages: {
    async answer(call) {
      const { messages } = await read(call);
      return new Encoded(jsonAround({ messages }, messages, await chunkMessages(messages)));
    },
  },
  get_session_context: {
    async answer(call) {
      const { messages } = await read(call);
      const context = { messages, thinkingLevel: "off", serviceTier: "default", model: null };
      return new Encoded(jsonAround({ context }, messages, await chunkMessages(messages)));
    },
  },
  get_session_status: {
    async answer({ host: { registry }, command }) {
      const session = registry.named(command.session) ?? registry.get(command.session);
      if (command.omitRequests) return { ...statusOf(session), permissions: [] };
      if (command.quick) return statusOf(session);
      const [stderrTail] = await Promise.all([session.driver?.stderrTail(), session.work.look()]);
      return { ...statusOf(session), ...(stderrTail !== undefined && { stderrTail }) };
    },
  },
};
