import { setImmediate } from "node:timers/promises";
import type { ContentBlock, PromptResponse, SetSessionConfigOptionResponse } from "@agentclientprotocol/sdk";
import {
  DaemonCommandError,
  type EventCursor,
  type HoldfastClient,
  type LaunchOptions,
  type LogRecord,
  type PermissionRequest,
  type SessionStatus,
} from "@holdfast/agent-connection";
import { describeFailure } from "../../failure.js";
import type { Editor } from "./editor.js";
import { Prompts } from "./prompts.js";
import { Questions } from "./questions.js";
import { recentPast } from "./recent-past.js";
import { changesBetween, type Settings, settingsOf } from "./settings.js";
import { mayChangeSettings, ThreadUpdates } from "./updates.js";

export function assertAcceptsPrompts({ state }: SessionStatus): void {
  if (["lost", "blocked", "closed", "external"].includes(state)) {
    throw new DaemonCommandError({ code: `session_${state}` });
  }
}

/** A session that is open in the editor. One reader of its log shows every turn, whoever began it, in the log's order. */
export class Thread {
  readonly name: string;
  readonly prompts: Prompts;
  readonly #questions: Questions;
  /** The editor has been sent the log up to here. */
  #cursor: EventCursor | undefined;
  #updates = new ThreadUpdates();
  #settings: Settings = {};
  #reader: { stop: AbortController; done: Promise<void> } | undefined;
  #opening: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: HoldfastClient,
    private readonly route: SessionStatus,
    private readonly editor: Editor,
  ) {
    this.name = route.name ?? route.activeSessionId;
    this.prompts = new Prompts(client, route, editor);
    this.#questions = new Questions(editor, this.name, async (requestId, answer) => {
      // A cancel that is under way answers the agent itself, and must not be overtaken by a denial.
      if (answer === "cancelled") await this.prompts.cancelled;
      await client.answerPermission(route, requestId, answer === "cancelled" ? "deny" : answer);
    });
  }

  /**
   * Follows the session from now on. `all` of its past is shown before this resolves, and the `unseen` part and the
   * `notes` after.
   */
  open(launch: LaunchOptions, past: "all" | "unseen" | "none", notes: readonly string[] = []): Promise<Settings> {
    const opened = this.#opening.then(async () => {
      this.#reader?.stop.abort();
      await this.#reader?.done;
      this.prompts.launch = launch;
      if (past !== "unseen") await this.#readPast(past === "all");
      // Read after the replay, so that the answer to each of its requests is still to come in the log.
      const status = await this.client.sessionStatus(this.route);
      this.#settings = settingsOf(status);
      const stop = new AbortController();
      this.#reader = { stop, done: this.#follow(status.permissions, past !== "all", notes, stop.signal) };
      return this.#settings;
    });
    this.#opening = opened.catch(() => this.prompts.stopWaiting());
    return opened;
  }

  prompt(blocks: readonly ContentBlock[], withdrawn: AbortSignal): Promise<PromptResponse> {
    return this.prompts.send(blocks, withdrawn, async () => {
      await this.#opening;
      if (this.#reader) return;
      assertAcceptsPrompts(await this.client.sessionStatus(this.route));
      await this.open(this.prompts.launch, "unseen");
    });
  }

  async setMode(modeId: string): Promise<Record<string, never>> {
    await this.setOption("mode", modeId);
    return {};
  }

  async setOption(id: string, value: string): Promise<SetSessionConfigOptionResponse> {
    const { configOptions = [] } = settingsOf(await this.client.setOption(this.route, id, value));
    return { configOptions };
  }

  /** The thread's present state comes from the log, whether or not the editor wants it replayed. */
  async #readPast(replays: boolean): Promise<void> {
    this.#updates = new ThreadUpdates();
    this.#cursor = undefined;
    // A question can outlive its turn, and so come before the part that is read.
    const { permissions = [] } = replays ? {} : await this.client.sessionStatus(this.route, { quick: true });
    for (const request of permissions) this.#updates.openRequests.set(request.requestId, request);
    for await (const record of replays ? this.client.readLog(this.route) : recentPast(this.client, this.route)) {
      if (replays) await this.#show(record, false);
      else this.#updates.take(record, false);
      this.#cursor = record.cursor;
    }
  }

  /** It never rejects. If the log can no longer be read, as after `daemon stop`, the next prompt tries again. */
  async #follow(
    open: readonly PermissionRequest[],
    sendsState: boolean,
    notes: readonly string[],
    signal: AbortSignal,
  ): Promise<void> {
    try {
      // The response that tells the editor of this session goes first.
      await setImmediate();
      if (sendsState) for (const update of this.#updates.state.values()) await this.editor.show(update);
      for (const note of notes) await this.editor.note(note);
      for (const { requestId } of open) this.#ask(requestId);
      for await (const record of this.client.readLog(this.route, { after: this.#cursor, follow: true, signal })) {
        await this.#onRecord(record);
      }
      signal.throwIfAborted();
      throw new DaemonCommandError({ code: "session_closed" });
    } catch (error) {
      this.#reader = undefined;
      this.#questions.withdrawAll();
      if (signal.aborted) return;
      this.prompts.detach();
      this.prompts.stopWaiting();
      await this.editor.note(describeFailure(error).message);
    }
  }

  #ask(requestId: string): void {
    const request = this.#updates.openRequests.get(requestId);
    if (request) void this.#questions.ask(request);
  }

  async #show(record: LogRecord, live: boolean): Promise<void> {
    const { event, cursor, correlationId } = record;
    for (const update of this.#updates.take(record, live && this.prompts.has(correlationId)))
      await this.editor.show(update);
    this.#cursor = cursor;
    if (event.type === "conversation_replaced") this.prompts.detach();
    if (event.type !== "turn_ended") return;
    this.prompts.markShown(correlationId, event.outcome.status === "failed" ? event.outcome.failure.detail : undefined);
  }

  async #onRecord(record: LogRecord): Promise<void> {
    const { event } = record;
    await this.#show(record, true);
    if (event.type === "permission_requested") this.#ask(event.request.requestId);
    if (event.type === "permission_resolved") this.#questions.withdraw(event.requestId);
    if (mayChangeSettings(event)) {
      const settings = settingsOf(await this.client.sessionStatus(this.route));
      for (const update of changesBetween(this.#settings, settings)) await this.editor.show(update);
      this.#settings = settings;
    }
  }
}
