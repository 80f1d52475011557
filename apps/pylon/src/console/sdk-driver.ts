import type * as sdk from "@holdfast/agent-connection";
import { PylonError, toPylonError } from "../session/errors.js";
import type { Mode } from "../session/mode.js";
import { PromptRecord } from "../session/prompt.js";
import { permissionOf } from "../session/translate.js";
import type { Permission } from "../session/types.js";
import { CoalescingTask } from "./coalescing-task.js";
import {
  attachProblemOf,
  checkPrompt,
  type Driver,
  type DriverHost,
  type NewPrompt,
  notAttached,
  takesAttachment,
} from "./driver.js";
import type { PendingPrompt } from "./wire.js";

const CORRELATED = "correlated_prompt_lifecycle_v1";
const PROVED: Mode = { mode: "correlated", reason: null };

/**
 * Acts through the SDK's own client, and knows the rest from the session's status. It attaches only for as long as it
 * takes to get a proof or hand a prompt over, so that the transcript alone receives the updates.
 */
export class SdkDriver implements Driver {
  mode: Mode | null = null;
  problem: string | undefined;
  readonly #host: DriverHost;
  readonly #refresher = new CoalescingTask(() => this.#refresh());
  /** This console's prompts that the daemon has taken, until they start or end. */
  readonly #waiting = new Set<PromptRecord>();
  #isClosed = false;

  constructor(host: DriverHost) {
    this.#host = host;
  }

  get permissions(): Permission[] {
    return this.#status?.permissions.map(permissionOf) ?? [];
  }

  get queue(): PendingPrompt[] {
    return this.#status?.queue?.map(({ id, text }) => ({ id, text, phase: "queued" })) ?? [];
  }

  get #status(): sdk.SessionStatus | undefined {
    return this.#host.daemon.statusOf(this.#host.id);
  }

  get #target(): sdk.SessionRef {
    return this.#status ?? { activeSessionId: this.#host.id };
  }

  refresh(): Promise<void> {
    // No proof outlives its daemon.
    if (this.#host.daemon.state.status !== "connected") this.mode = null;
    return this.#refresher.run();
  }

  async ready(): Promise<void> {
    const { daemon, id } = this.#host;
    if (daemon.state.status !== "connected" || !takesAttachment(daemon.cardOf(id))) throw notAttached();
  }

  async prompt({ id, conversation, text, attachments }: NewPrompt): Promise<void> {
    const { daemon, id: sessionId, options, pending } = this.#host;
    const status = this.#status;
    const launch = status && (await options.launchOptions?.(status));
    await using session = await this.#attach(launch);
    // The attachment is bound to whichever conversation it found.
    checkPrompt(await daemon.read(sessionId), conversation);
    // With an id, the SDK refuses an attachment that lacks the proof.
    const { duplicate } = await session.prompt(text, { id, attachments }).admission;
    await session.dispose();
    await daemon.read(sessionId);
    if (duplicate || this.#isClosed) return;
    const prompt = new PromptRecord(id, text, PROVED);
    prompt.phase = "queued";
    this.#waiting.add(prompt);
    pending.add(prompt, text);
    await this.#refresher.run();
  }

  async cancel(turn: string | undefined): Promise<void> {
    await (await this.#client()).cancelTurn(this.#target, { id: turn });
  }

  async withdraw(promptId: string): Promise<void> {
    if (!(await (await this.#client()).withdrawPrompt(this.#target, promptId)))
      throw new PylonError("already_started", "That prompt no longer waits, so it was not withdrawn.");
    for (const prompt of this.#waiting) if (prompt.id === promptId) this.#release(prompt);
  }

  async answer(permissionId: string, optionId: string | null): Promise<void> {
    await (await this.#client()).answerPermission(
      this.#target,
      permissionId,
      optionId === null ? "deny" : { optionId },
    );
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const error = new PylonError("daemon_replaced", "Another daemon took over, which does not list waiting prompts.");
    for (const prompt of this.#waiting) {
      prompt.stage = "sent";
      prompt.abandon(error);
    }
  }

  #client(): Promise<sdk.HoldfastClient> {
    return this.#host.daemon.clientFor("overview");
  }

  async #attach(launch?: sdk.LaunchOptions): Promise<sdk.Session> {
    const client = await this.#client();
    return client.attach(this.#target, { ...launch, configFiles: "none" }).catch((error: unknown) => {
      throw new PylonError(toPylonError(error).code, attachProblemOf(error));
    });
  }

  async #refresh(): Promise<void> {
    if (this.#isClosed || this.#host.daemon.state.status !== "connected") return;
    await Promise.all([this.#prove(), ...[...this.#waiting].map((prompt) => this.#settle(prompt))]);
  }

  async #prove(): Promise<void> {
    const { daemon, id, onChange } = this.#host;
    const isOwned = this.#status?.clientOwned === true;
    if (!takesAttachment(daemon.cardOf(id))) [this.mode, this.problem] = [null, undefined];
    else if (this.mode || (isOwned && this.problem)) return;
    else {
      try {
        await using session = await this.#attach();
        const isProved = session.supportsNegotiatedCapability(CORRELATED);
        [this.mode, this.problem] = [isProved ? PROVED : { mode: "fallback", reason: "not_proved" }, undefined];
      } catch (error) {
        if (daemon.state.status === "connected") this.problem = toPylonError(error).message;
      }
    }
    onChange();
  }

  /** A prompt that has left the queue and does not run has ended. If it never reached the agent, its text is kept. */
  async #settle(prompt: PromptRecord): Promise<void> {
    const status = this.#status;
    if (status?.queue?.some(({ id }) => id === prompt.id)) return;
    if (!status || status.turn?.id === prompt.id) return this.#release(prompt);
    const turn = await (await this.#client()).turnResult(status, { id: prompt.id });
    if (!turn) return;
    if (turn.status !== "failed" || turn.mayHaveBeenDelivered) return this.#release(prompt);
    this.#waiting.delete(prompt);
    // It stays after the session is mended, so it gives the cause and no advice.
    prompt.end("failed", new PylonError(turn.failure.code, `This never reached the agent. ${turn.failure.detail}`));
  }

  /** The transcript has it from here on. */
  #release(prompt: PromptRecord): void {
    this.#waiting.delete(prompt);
    prompt.end("completed");
  }
}
