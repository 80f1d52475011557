import { readEvents } from "../sessions/read-events.js";
import type { Session } from "../sessions/session.js";
import type { Conversation } from "./v7-session.js";
import { type Emit, V7Translator } from "./v7-translator.js";

/** How many messages each conversation had just before a turn's start, where a translator can begin afresh. */
const counted = new WeakMap<Session, { sequence: number; count: number }>();

/** What a v7 state says of the conversation as it now stands. Clients poll for it, so only the first call reads the whole log. */
export async function readProgress(
  session: Session,
): Promise<{ messageCount: number } & Pick<Conversation, "streamingMessage">> {
  const known = counted.get(session) ?? { sequence: 0, count: 0 };
  const translator = new V7Translator();
  const ignore: Emit = () => {};
  let { count } = known;
  await readEvents(
    session,
    session.head.sequence,
    (event, { at, sequence }) => {
      if (event.type === "conversation_replaced") count = 0;
      if (event.type === "turn_started") {
        const { messages, streamingMessage } = translator.takeConversation();
        count += messages.length;
        if (!streamingMessage) counted.set(session, { sequence: sequence - 1, count });
      }
      translator.read(event, at, ignore);
    },
    known.sequence,
  );
  const { messages, streamingMessage } = translator.takeConversation();
  return { messageCount: count + messages.length, streamingMessage };
}
