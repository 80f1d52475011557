import { DaemonCommandError, randomId } from "@holdfast/daemon-client";
import {
  ACP_UPDATES,
  AGENT_SETTINGS,
  CORRELATED_PROMPT_LIFECYCLE,
  EPISODES,
  isOfferOnly,
  PERMISSION_RULES,
  type PermissionAnswer,
  PROMPT_SETTINGS,
  SESSION_CONTROL,
  type SessionStatus,
  STEERING,
  type SteerResult,
  TURN_BUDGETS,
  type WorktreeStatus,
} from "@holdfast/protocol";
import { givenLimits } from "../connection/given-limits.js";
import { givenRules } from "../connection/given-rules.js";
import type { Attachment } from "./attachment.js";
import { runAttributedPrompt } from "./attributed-prompt.js";
import type { Capability } from "./capability.js";
import { CapabilityError, hasCode, TurnError } from "./errors.js";
import { LoggedPrompt } from "./logged-prompt.js";
import { runOrdinaryPrompt } from "./ordinary-prompt.js";
import { RecordedPrompt } from "./recorded-prompt.js";
import { type SteerOptions, steerTurn } from "./steer.js";
import { PromptTurn, type TurnHost } from "./turn.js";
import type { PromptRequest, SentPrompt, Turn, TurnOptions } from "./turn-types.js";

/** An id promises the first turn's updates and result, and those come from the log. */
const LOGGED_PROMPTS: readonly string[] = [CORRELATED_PROMPT_LIFECYCLE, ACP_UPDATES];

/** One conversation with an agent, on a socket of its own. It finds its way back after a daemon's death or update. */
export interface Session extends AsyncDisposable {
  readonly activeSessionId: string;
  /** It is `null` for a session that was opened without one. */
  readonly name: string | null;
  /** From `open`: the session's worktree as it was then, if it has one. */
  readonly worktree?: WorktreeStatus;
  /** From an `open` that made the session: the name or id of another that was working in the same git work tree. */
  readonly busyPeer?: string;
  /** Whether the current attachment has proved this capability. It is false while it reconnects. */
  supportsNegotiatedCapability(capability: Capability): boolean;
  /** Sends a prompt, which waits its turn if the session is busy. It never throws: the turn does. */
  prompt(text: string, options?: TurnOptions): Turn;
  /**
   * Adds a message to the running turn, and resolves once the agent has taken it. Otherwise it rejects, and the error's
   * `code` and `mayHaveBeenDelivered` say what became of the message. It is never queued as a prompt.
   */
  steer(text: string, options?: SteerOptions): Promise<SteerResult>;
  /** Its state now, as {@link HoldfastClient.sessionStatus} gives it. */
  status(): Promise<SessionStatus>;
  /** Cancels the running turn, whoever sent it, or withdraws the first waiting prompt if none runs. The queue goes on. */
  cancel(): Promise<void>;
  /** Ends the session and its agent, and then disposes of this object. */
  close(): Promise<void>;
  /** Detaches, and turns go on. Only an owned session ends. It never rejects. */
  dispose(): Promise<void>;
}

export interface AttachedSessionOptions extends Pick<Session, "name" | "worktree" | "busyPeer"> {
  owned: boolean;
  required: readonly string[];
  onDispose(): void;
}

export class AttachedSession implements Session {
  readonly #attachment: Attachment;
  readonly #settings: AttachedSessionOptions;
  /** The conversation that the app believes it is in. */
  #sessionId: string | undefined;
  /** Ordinary prompts go one at a time, as nothing else tells their events apart. */
  #ordinaryQueue: Promise<void> = Promise.resolve();
  #disposal: Promise<void> | undefined;
  readonly #host: TurnHost = {
    send: (request) => this.#send(request),
    answer: (requestId, answer) => this.#answer(requestId, answer),
  };

  constructor(attachment: Attachment, settings: AttachedSessionOptions) {
    this.#attachment = attachment;
    this.#settings = settings;
  }

  get activeSessionId(): string {
    return this.#attachment.activeSessionId;
  }

  get name(): string | null {
    return this.#settings.name;
  }

  get worktree(): WorktreeStatus | undefined {
    return this.#settings.worktree;
  }

  get busyPeer(): string | undefined {
    return this.#settings.busyPeer;
  }

  async attach(): Promise<void> {
    const { connection } = this.#attachment;
    await connection.attach();
    this.#sessionId = connection.sessionId;
    await this.#attachment.ready();
    this.#check([]);
  }

  supportsNegotiatedCapability(capability: string): boolean {
    return this.#attachment.proves(capability);
  }

  prompt(text: string, options: TurnOptions = {}): Turn {
    return new PromptTurn(this.#host, { ...options, text, correlationId: options.id ?? randomId() });
  }

  async steer(text: string, options: SteerOptions = {}): Promise<SteerResult> {
    await this.#attachment.ready();
    this.#check([STEERING]);
    return steerTurn(this.#attachment, text, options);
  }

  status(): Promise<SessionStatus> {
    return this.#attachment.control.call({ type: "get_session_status", session: this.activeSessionId });
  }

  async cancel(): Promise<void> {
    const { control, channel, activeSessionId } = this.#attachment;
    // An older daemon lets only its owner's socket act on an owned session.
    await (this.#settings.owned ? channel : control).call({ type: "abort", activeSessionId });
  }

  async close(): Promise<void> {
    await this.#end();
    await this.dispose();
  }

  dispose(): Promise<void> {
    this.#disposal ??= this.#dispose();
    return this.#disposal;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  async #dispose(): Promise<void> {
    const attachment = this.#attachment;
    // The daemon would end it too, but only after a grace, and only if one runs.
    if (this.#settings.owned) await attachment.ready().catch(() => {});
    await attachment.dispose();
    this.#settings.onDispose();
  }

  async #end(): Promise<void> {
    const { control, activeSessionId } = this.#attachment;
    await control.connect();
    if (control.client.supportsServerCapability(SESSION_CONTROL)) {
      await control.call({ type: "close_session", activeSessionId });
    } else if (!hasCode(this.#attachment.end, "session_closed")) {
      const type = this.#settings.owned ? "complete_owned_session" : "kill";
      await this.#attachment.channel.call({ type, activeSessionId });
    }
  }

  /** A reconnect can change the daemon, and a fresh restart the conversation, so this comes before each prompt. */
  #check(needed: readonly string[]): void {
    const { connection, channel } = this.#attachment;
    if (connection.sessionId !== this.#sessionId) throw new DaemonCommandError({ code: "session_replaced" });
    const missing = [...new Set([...this.#settings.required, ...needed])].filter((name) =>
      isOfferOnly(name) ? !channel.client.supportsServerCapability(name) : !this.#attachment.proves(name),
    );
    if (missing.length > 0) throw new CapabilityError(missing);
  }

  async #send(request: PromptRequest): Promise<SentPrompt> {
    const attachment = this.#attachment;
    if (typeof request.text !== "string") throw new DaemonCommandError({ code: "invalid_command", field: "message" });
    const needed = [
      ...(request.id === undefined ? [] : LOGGED_PROMPTS),
      ...(request.approve ? [SESSION_CONTROL] : []),
      ...(givenRules(request.permissions) ? [PERMISSION_RULES, ...LOGGED_PROMPTS] : []),
      ...(givenLimits(request.limits) ? [TURN_BUDGETS, ...LOGGED_PROMPTS] : []),
      ...(request.attachments?.length ? [AGENT_SETTINGS, ...LOGGED_PROMPTS] : []),
      ...(Object.keys(request.settings ?? {}).length > 0 ? [PROMPT_SETTINGS, ...LOGGED_PROMPTS] : []),
      ...(request.interrupt ? [STEERING, ...LOGGED_PROMPTS] : []),
      ...(request.context ? [EPISODES, ...LOGGED_PROMPTS] : []),
    ];
    await attachment.ready();
    this.#check(needed);
    if (request.signal?.aborted && request.id !== undefined) throw new TurnError("aborted_before_lookup");
    if (!request.signal?.aborted && LOGGED_PROMPTS.every((name) => attachment.proves(name))) {
      return new LoggedPrompt(attachment, request);
    }

    const prompt = new RecordedPrompt();
    const fail = (error: unknown): void => prompt.abandon(error);
    if (request.signal?.aborted) await prompt.cancel();
    else if (attachment.proves(CORRELATED_PROMPT_LIFECYCLE))
      runAttributedPrompt(attachment, request, prompt).catch(fail);
    else {
      const checkReady = (): Promise<void> => attachment.ready().then(() => this.#check(needed));
      const run = (): Promise<void> => runOrdinaryPrompt(attachment, request, prompt, checkReady);
      this.#ordinaryQueue = this.#ordinaryQueue.then(run).catch(fail);
    }
    return prompt;
  }

  async #answer(requestId: string, answer: PermissionAnswer): Promise<void> {
    const { control, activeSessionId } = this.#attachment;
    await control.call({ type: "answer_permission", activeSessionId, requestId, answer });
  }
}
