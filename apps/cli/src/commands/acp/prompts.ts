import type { ContentBlock, PromptResponse } from "@agentclientprotocol/sdk";
import {
  DaemonCommandError,
  type HoldfastClient,
  type LaunchOptions,
  type Session,
  type SessionRef,
  type Turn,
} from "@holdfast/agent-connection";
import { describeFailure, promptFailure } from "../../failure.js";
import type { Editor } from "./editor.js";

interface OwnTurn {
  turn: Turn;
  /** The editor has been sent all of the turn, or never will be. `detail` is the cause of a failure. */
  shown(detail?: string): void;
}

/** An editor's prompts to one session that have no response yet. Each gets it only after its turn's last update. */
export class Prompts {
  /** What the agent needs, if a prompt starts it. */
  launch: LaunchOptions = {};
  /** Resolves once the latest cancel has reached the session. */
  cancelled: Promise<void> = Promise.resolve();
  readonly #own = new Map<string, OwnTurn>();
  #nextCancel = new AbortController();
  #attached: { session: Session; launch: LaunchOptions } | undefined;
  #sendQueue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: HoldfastClient,
    private readonly route: SessionRef,
    private readonly editor: Editor,
  ) {}

  has(turnId: string | undefined): boolean {
    return turnId !== undefined && this.#own.has(turnId);
  }

  markShown(turnId: string | undefined, detail: string | undefined): void {
    if (turnId !== undefined) this.#own.get(turnId)?.shown(detail);
  }

  /** Nothing more will be shown, so no response may wait for it. */
  stopWaiting(): void {
    for (const { shown } of this.#own.values()) shown();
  }

  /** Sends it after `prepare`, and after the prompts and cancels that came before it. */
  async send(
    blocks: readonly ContentBlock[],
    withdrawn: AbortSignal,
    prepare: () => Promise<void>,
  ): Promise<PromptResponse> {
    const signal = AbortSignal.any([withdrawn, this.#nextCancel.signal]);
    const [first, ...rest] = blocks;
    const [text, attachments] = first?.type === "text" ? [first.text, rest] : ["", blocks];
    const sent = Promise.all([this.#sendQueue, this.cancelled]).then(async () => {
      await prepare();
      const turn = (await this.#session()).prompt(text, { signal, ...(attachments.length > 0 && { attachments }) });
      return { turn, shown: new Promise<string | undefined>((shown) => this.#own.set(turn.id, { turn, shown })) };
    });
    this.#sendQueue = sent.catch(() => {});
    const { turn, shown } = await sent.catch((error: unknown) => Promise.reject(promptFailure(error, false)));
    try {
      const { stopReason } = await turn.result;
      // A turn that was cancelled before it was sent is in no log.
      if ((await turn.admission).cursor) await shown;
      return { stopReason };
    } catch (error) {
      const isLogged = error instanceof DaemonCommandError && (await turn.admission.then(Boolean, () => false));
      const detail = isLogged ? await shown : undefined;
      // Some agents answer a cancel with the error of the request that it aborted, which ACP forbids an editor to be sent.
      if (signal.aborted && isLogged && error.code === "agent_error") return { stopReason: "cancelled" };
      throw promptFailure(error, true).with({ detail });
    } finally {
      this.#own.delete(turn.id);
    }
  }

  /** The next prompt attaches anew. The editor must have been told of whatever ended or replaced this attachment. */
  detach(): void {
    const session = this.#attached?.session;
    this.#attached = undefined;
    void this.#results().then(() => session?.dispose());
  }

  /** Ends this editor's prompts. If none of them was running, it ends the turn that is, which the editor shows too. */
  cancel(): void {
    this.#nextCancel.abort();
    this.#nextCancel = new AbortController();
    this.cancelled = this.#results()
      .then(async (ends) => {
        const wasRunning = ends.some((end) => end.status === "rejected" || end.value.delivered);
        if (!wasRunning) await this.client.cancelTurn(this.route);
      })
      .catch((error: unknown) => this.editor.note(`The turn was not cancelled. ${describeFailure(error).message}`));
  }

  #results(): Promise<PromiseSettledResult<Awaited<Turn["result"]>>[]> {
    return Promise.allSettled([...this.#own.values()].map(({ turn }) => turn.result));
  }

  async #session(): Promise<Session> {
    const { launch } = this;
    if (this.#attached?.launch !== launch) this.detach();
    this.#attached ??= { session: await this.client.attach(this.route, launch), launch };
    return this.#attached.session;
  }
}
