/** All that a page can ask. An action has an id, and one that comes again gets the first answer. A query changes nothing. */
import { createHash } from "node:crypto";
import * as z from "zod/mini";
import { PylonError } from "../../session/errors.js";
import { type Handler, id, parse, type Services } from "./define.js";
import * as lifecycle from "./lifecycle.js";
import * as open from "./open.js";
import * as prompts from "./prompts.js";
import * as questions from "./questions.js";
import * as review from "./review.js";
import * as search from "./search.js";
import * as settings from "./settings.js";

const MAX_REMEMBERED = 10_000;

export const ACTIONS = {
  ...{ ...lifecycle.actions, ...open.actions, ...prompts.actions },
  ...{ ...questions.actions, ...review.actions, ...settings.actions },
};
export const QUERIES = {
  ...open.queries,
  ...questions.queries,
  ...review.queries,
  ...search.queries,
  ...settings.queries,
};

export type InputOf<Each> = Each extends Handler<infer Input, unknown> ? Input : never;
export type ResultOf<Each> = Each extends Handler<unknown, infer Result> ? Result : never;

const QUERY = z.looseObject({ type: z.string() });
const ACTION = z.looseObject({ type: z.string(), id });

/** A retry is the same message, whether it is now steered or queued, and whatever the page has seen since. */
function identityOf(action: z.infer<typeof ACTION>): unknown {
  const { type, id, session, text, attachments } = action;
  // A steering message's id is its draft's, a space and its turn.
  return type === "prompt" || type === "steer" ? [id.split(" ")[0], session, text, attachments] : action;
}

export class Requests {
  readonly #services: Services;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(services: Services) {
    this.#services = services;
  }

  query(body: unknown): Promise<unknown> {
    return this.#run(QUERIES, parse(QUERY, body));
  }

  act(body: unknown): Promise<unknown> {
    const action = parse(ACTION, body);
    const key = createHash("sha256")
      .update(JSON.stringify(identityOf(action)))
      .digest("base64");
    let answer = this.#answers.get(key);
    if (!answer) {
      answer = this.#run(ACTIONS, action).finally(() => {
        const { daemon } = this.#services;
        const session = id.safeParse(action.session).data;
        return session ? daemon.read(session) : daemon.refresh();
      });
      // One that was refused may be tried again.
      answer.catch(() => this.#answers.delete(key));
      this.#answers.set(key, answer);
      if (this.#answers.size > MAX_REMEMBERED) this.#answers.delete(this.#answers.keys().next().value as string);
    }
    return answer;
  }

  async #run(table: Record<string, Handler<unknown, unknown>>, request: { type: string }): Promise<unknown> {
    const handler = Object.hasOwn(table, request.type) ? table[request.type] : undefined;
    if (!handler) throw new PylonError("usage", "The action's type is missing or wrong.");
    return (await handler(request, this.#services)) ?? {};
  }
}
