import * as z from "zod/mini";
import { PylonError } from "../../session/errors.js";
import type { Card } from "../wire.js";
import { define, id, readCard, words } from "./define.js";

/** Each one's `data` is in base64. */
const attachments = z.optional(z.array(z.object({ name: z.string(), mimeType: z.string(), data: z.base64() })));

export const actions = {
  prompt: define(
    { id, session: id, conversation: z.string(), text: words, attachments },
    async (action, { daemon, rooms }) => {
      checkPrompt(await readCard(daemon, action.session), action.conversation);
      const room = rooms.get(action.session);
      const session = await room.attached();
      // An attach takes time, and finds whichever conversation is there by then.
      if (session.conversation !== action.conversation)
        checkPrompt(await readCard(daemon, action.session), action.conversation);
      room.pending.add(session.prompt(action.text, { id: action.id }), action.text);
    },
  ),
  steer: define({ id, session: id, text: words }, async (action, { daemon }) => {
    await using session = await (await daemon.clientFor("steering")).attach({ activeSessionId: action.session });
    await session.steer(action.text, { id: action.id });
  }),
  cancel: define({ session: id, turn: z.optional(id) }, async ({ session }, { daemon, rooms }) => {
    await readCard(daemon, session);
    await (await rooms.get(session).attached()).cancel();
  }),
  drop: define({ session: id, prompt: id }, async ({ session, prompt }, { daemon, rooms }) => {
    await readCard(daemon, session);
    rooms.get(session).pending.drop(prompt);
  }),
};

/** A page can be behind, as after a sleep, so a prompt names the conversation that its writer saw. */
function checkPrompt({ state, conversation }: Card, seen: string): void {
  if (state === "lost" || state === "blocked")
    throw new PylonError(`session_${state}`, `The session is ${state}, so the prompt was not sent. Restart it first.`);
  if (conversation !== seen)
    throw new PylonError(
      "session_replaced",
      "The session was restarted fresh, and its agent remembers nothing, so the prompt was not sent. Send it again if it still fits.",
    );
}
