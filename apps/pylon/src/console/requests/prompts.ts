import * as z from "zod/mini";
import { PylonError } from "../../session/errors.js";
import { blocksOf } from "../attachments.js";
import { checkPrompt } from "../driver.js";
import { define, id, readCard, words } from "./define.js";

const file = z.object({ name: z.string().check(z.maxLength(255)), mimeType: z.string(), data: z.base64() });

export const actions = {
  /** With files, it needs no text. */
  prompt: define(
    { id, session: id, conversation: z.string(), text: z.string(), attachments: z.optional(z.array(file)) },
    async ({ id, session, conversation, text, attachments: files = [] }, { daemon, rooms }) => {
      if (files.length === 0 && text.trim() === "")
        throw new PylonError("usage", "The action's text is missing or wrong.");
      const attachments = blocksOf(files);
      checkPrompt(await readCard(daemon, session), conversation);
      const driver = await rooms.get(session).attached();
      if (files.length > 0) await daemon.clientFor("attachments");
      await driver.prompt({ id, conversation, text, attachments });
    },
  ),
  steer: define({ id, session: id, text: words }, async (action, { daemon }) => {
    const client = await daemon.clientFor("steering");
    await readCard(daemon, action.session);
    await using session = await client.attach({ activeSessionId: action.session }, { configFiles: "none" });
    await session.steer(action.text, { id: action.id });
  }),
  cancel: define({ session: id, turn: z.optional(id) }, async ({ session, turn }, { daemon, rooms }) => {
    await readCard(daemon, session);
    await (await rooms.get(session).attached()).cancel(turn);
  }),
  drop: define({ session: id, prompt: id }, async ({ session, prompt }, { daemon, rooms }) => {
    await readCard(daemon, session);
    await rooms.get(session).drop(prompt);
  }),
};
