/** What lets `wait` return before all its sessions are at rest: `--any` and `--question`. */
import type { HoldfastClient, SessionStatus } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import type { Context } from "../context.js";
import { label } from "../output/status-text.js";
import { printQuestion } from "./waiting-notes.js";

/** Of several waits, the first that may end the command does, and the others then print nothing. */
export class EarlyReturn {
  readonly #reached: Promise<void>;
  #reach: (printed: Promise<void>) => void = () => {};
  #isTaken = false;

  constructor(readonly context: Context & { options: { any?: true; question?: true } }) {
    this.#reached = new Promise((resolve) => {
      this.#reach = resolve;
    });
  }

  async race(waits: Promise<void>[]): Promise<void> {
    await Promise.race([Promise.all(waits), this.#reached]);
    // A wait that was passed over can end while the one that ends the command still prints.
    if (this.#isTaken) await this.#reached;
  }

  async atRest(report: () => Promise<void>): Promise<void> {
    await this.#print(report, this.context.options.any);
  }

  async atQuestion(status: SessionStatus, question: Question): Promise<void> {
    const { context } = this;
    const session = label(status);
    await this.#print(async () => {
      await printQuestion(context, session, question);
      if (!context.options.question) return;
      context.output.result({ session, outcome: null, question: question.request }, `${session}: needs an answer`);
    }, context.options.question);
  }

  async #print(print: () => Promise<void>, isLast: boolean = false): Promise<void> {
    if (this.#isTaken) return;
    this.#isTaken = isLast;
    const printed = print();
    if (isLast) this.#reach(printed);
    await printed;
  }
}

/** The sessions that `wait` would wait for. One that an app owns is that app's alone. */
export async function workingSessions(client: HoldfastClient, background: boolean = false): Promise<SessionStatus[]> {
  return (await client.listSessions({ states: ["starting", "busy", "idle"] })).filter(
    ({ state, queuedPrompts, backgroundTasks, clientOwned }) =>
      !clientOwned && (state !== "idle" || queuedPrompts > 0 || (background && backgroundTasks !== undefined)),
  );
}
