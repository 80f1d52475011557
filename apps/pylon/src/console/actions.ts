/** All that a page can do. Each action has an id, and one that comes again gets the first answer. */
import { createHash } from "node:crypto";
import * as z from "zod/mini";
import { PylonError } from "../session/errors.js";
import type { Daemon } from "./daemon.js";
import { launchEnvOf } from "./launch.js";
import { SessionFactory } from "./new-session.js";
import type { Rooms } from "./rooms.js";
import type { ConsoleOptions } from "./start.js";
import type { Card } from "./wire.js";

const MAX_REMEMBERED = 10_000;

const id = z.string().check(z.minLength(1), z.maxLength(128));
const words = z.string().check(z.regex(/\S/));
const formValue = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);
const ACTION = z.discriminatedUnion("type", [
  z.object({ type: z.literal("prompt"), id, session: id, conversation: z.string(), text: words }),
  z.object({ type: z.literal("cancel"), id, session: id }),
  z.object({ type: z.literal("drop"), id, session: id, prompt: id }),
  z.object({ type: z.literal("answer"), id, session: id, question: z.string(), option: z.nullable(z.string()) }),
  z.object({
    type: z.literal("fill"),
    id,
    session: id,
    question: z.string(),
    content: z.record(z.string(), formValue),
  }),
  z.object({ type: z.literal("restart"), id, session: id, fresh: z.boolean() }),
  z.object({ type: z.literal("close"), id, session: id }),
  z.object({
    type: z.literal("open"),
    ...{ id, name: z.string(), agent: z.string(), cwd: z.string() },
    handover: z.optional(z.object({ session: id, text: words })),
  }),
  z.object({ type: z.literal("start_daemon"), id }),
]);

export type Action = z.infer<typeof ACTION>;
export interface ActionResult {
  /** The session that was made. */
  session?: string;
}

export class Actions {
  readonly #daemon: Daemon;
  readonly #rooms: Rooms;
  readonly #options: ConsoleOptions;
  readonly #factory: SessionFactory;
  readonly #answers = new Map<string, Promise<ActionResult>>();

  constructor(daemon: Daemon, rooms: Rooms, options: ConsoleOptions) {
    this.#daemon = daemon;
    this.#rooms = rooms;
    this.#options = options;
    this.#factory = new SessionFactory(daemon, options);
  }

  take(body: unknown): Promise<ActionResult> {
    const { data: action, error } = ACTION.safeParse(body);
    if (!action)
      throw new PylonError("usage", `The action's ${error?.issues[0]?.path.join(".") || "body"} is missing or wrong.`);
    // A retry is the same prompt, whatever conversation the page has seen since.
    const key = createHash("sha256")
      .update(JSON.stringify({ ...action, conversation: undefined }))
      .digest("base64");
    let answer = this.#answers.get(key);
    if (!answer) {
      answer = this.#run(action).then((session) => ({ session }));
      // One that was refused may be tried again.
      answer.catch(() => this.#answers.delete(key));
      this.#answers.set(key, answer);
      if (this.#answers.size > MAX_REMEMBERED) this.#answers.delete(this.#answers.keys().next().value as string);
    }
    return answer;
  }

  async #run(action: Action): Promise<string | undefined> {
    const daemon = this.#daemon;
    if (action.type === "open") return this.#factory.make(action);
    if (action.type === "start_daemon") await daemon.start();
    else await this.#runOnSession(action).finally(() => daemon.refresh());
  }

  async #runOnSession(action: Extract<Action, { session: string }>): Promise<unknown> {
    const daemon = this.#daemon;
    const { session: activeSessionId } = action;
    const card = await this.#readCard(activeSessionId);
    const room = this.#rooms.get(activeSessionId);
    switch (action.type) {
      case "prompt": {
        checkPrompt(card, action.conversation);
        const session = await room.attached();
        // An attach takes time, and finds whichever conversation is there by then.
        if (session.conversation !== action.conversation)
          checkPrompt(await this.#readCard(activeSessionId), action.conversation);
        return room.pending.add(session.prompt(action.text, { id: action.id }), action.text);
      }
      case "cancel":
        return (await room.attached()).cancel();
      case "drop":
        return room.pending.drop(action.prompt);
      case "answer":
        return (await room.attached()).answer(action.question, action.option);
      case "fill":
        return daemon.call({
          type: "answer_permission",
          activeSessionId,
          requestId: action.question,
          answer: { content: action.content },
        });
      case "restart": {
        if (card.state !== "lost" && card.state !== "blocked")
          throw new PylonError("already_restarted", "The session is no longer lost or blocked, so nothing was done.");
        const status = daemon.statusOf(activeSessionId);
        const launchEnv = await launchEnvOf(this.#options, status && { ...status, state: "parked" });
        return daemon.call({ type: "restart_session", activeSessionId, fresh: action.fresh, launchEnv });
      }
      case "close":
        return daemon.call({ type: daemon.offers("session_control_v1") ? "close_session" : "kill", activeSessionId });
    }
  }

  async #readCard(sessionId: string): Promise<Card> {
    await this.#daemon.refresh();
    const card = this.#daemon.cards.find((each) => each.id === sessionId);
    if (!card) throw new PylonError("unknown_session", "That session is gone. Choose another.");
    return card;
  }
}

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
