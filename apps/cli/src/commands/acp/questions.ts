import type { PermissionAnswer, PermissionRequest } from "@holdfast/agent-connection";
import { describeFailure } from "../../failure.js";
import { sessionArgument } from "../../output/text.js";
import type { Editor } from "./editor.js";

type Answerer = (requestId: string, answer: PermissionAnswer | "cancelled") => Promise<void>;

/** The permission requests and forms that an editor is showing. Any other client may answer first. */
export class Questions {
  readonly #shown = new Map<string, AbortController>();

  constructor(
    private readonly editor: Editor,
    private readonly sessionName: string,
    private readonly answer: Answerer,
  ) {}

  /** It never rejects. A request that the editor cannot answer stays open, for a terminal. */
  async ask(request: PermissionRequest): Promise<void> {
    if (this.#shown.has(request.requestId)) return;
    const shown = new AbortController();
    this.#shown.set(request.requestId, shown);
    try {
      await this.answer(request.requestId, await this.editor.ask(request, shown.signal));
    } catch (error) {
      const { code, message } = describeFailure(error);
      if (shown.signal.aborted || code === "unknown_permission") return;
      const next = `Answer it in a terminal: holdfast attach ${sessionArgument(this.sessionName)}`;
      await this.editor.note(`The agent waits for an answer. ${message}\n${next}`);
    }
  }

  withdraw(requestId: string): void {
    this.#shown.get(requestId)?.abort();
    this.#shown.delete(requestId);
  }

  withdrawAll(): void {
    for (const requestId of [...this.#shown.keys()]) this.withdraw(requestId);
  }
}
