import type { Key } from "node:readline";
import type { HoldfastClient, PermissionRequest, Session, SessionStatus } from "@holdfast/agent-connection";
import type { Question, TranscriptItem } from "@holdfast/transcript";
import { rulesToOffer } from "../allow-always.js";
import type { Context } from "../context.js";
import { explain, recoveryHints } from "../explain.js";
import { type CliError, describeFailure, failureText, promptFailure } from "../failure.js";
import { recordsWithLatest } from "../latest-records.js";
import { printAnswerHint } from "../output/permission-text.js";
import { isShell, label } from "../output/status-text.js";
import { steerFailure } from "../output/steer-failure.js";
import { paint } from "../output/style.js";
import { oneLine, sessionArgument, shorten } from "../output/text.js";
import { ChatView } from "./chat-view.js";
import { readHistory } from "./history.js";
import { LineEditor } from "./line-editor.js";
import { askQuestion } from "./questions.js";
import { Screen } from "./screen.js";
import { SlashCommands } from "./slash-commands.js";
import { type Activity, busyLine, idleLine, SPINNER_MS } from "./status-line.js";

const MAX_QUEUED_SHOWN = 3;
const CHANGES_STATUS: ReadonlySet<string> = new Set(["prompt", "outcome", "question", "event"]);
const START_FAILURE =
  /^(agent_(not_found|start_)|(authentication|environment)_required$|directory_not_found$|option_rejected$)/;
/** The transcript shows these. */
const LOGGED_STEER_FAILURES: readonly string[] = ["steering_too_late", "steering_failed"];
/** How long leaving may take without a word. */
const QUIET_LEAVE_MS = 1000;
const STILL_SENDING = "Waiting until the session has what you sent. Ctrl-C leaves now, and it may never arrive.";

/** What a chat needs done in its session. */
export interface ChatSession {
  attach(): Promise<Session>;
  questionOf(request: PermissionRequest): Promise<Question>;
}

/** A conversation on the terminal. All that it prints comes from the log, so every terminal sees the same. */
export class Chat {
  readonly #screen = new Screen(process.stdout, () => this.#interrupt());
  readonly #view: ChatView;
  readonly #editor = new LineEditor();
  readonly #commands = new SlashCommands();
  readonly #left = new AbortController();
  /** The requests that wait for an answer. */
  readonly #open = new Map<string, { question: Question; resolved: AbortController }>();
  /** The texts of this terminal's prompts that have not begun, by their ids. */
  readonly #queued = new Map<string, string>();
  #status: SessionStatus;
  #session: Session | undefined;
  #runningSince: string | undefined;
  #cancelling = false;
  /** The history is printed, so a request that is still open needs an answer. */
  #live = false;
  #questions: Promise<void> = Promise.resolve();
  /** Prompts and cancels reach the daemon in the order of their keys. */
  #sending: Promise<void> = Promise.resolve();
  /** A steering message waits for the agent's answer, which must not hold up a cancel. */
  #steering: Promise<unknown> = Promise.resolve();
  /** The agent's commands may be in the part of the log that was not read. */
  #mustRecallCommands = false;

  constructor(
    readonly context: Context,
    readonly client: HoldfastClient,
    status: SessionStatus,
    readonly session: ChatSession,
  ) {
    this.#status = status;
    this.#view = new ChatView(this.#screen, isShell(status));
  }

  /** Ends when the user leaves, or the session closes. */
  async run(): Promise<void> {
    const { signal } = this.#left;
    const spinner = setInterval(() => this.#activity() && this.#screen.refresh(), SPINNER_MS);
    this.#screen.setInput({
      editor: this.#editor,
      prompt: () => this.#prompt(),
      title: () => this.#title(),
      submit: (text) => this.#submit(text),
      press: (key) => this.#press(key),
      end: () => this.#left.abort(),
    });
    const { output } = this.context;
    // The next frame would wipe a note that went straight to the terminal.
    output.overlay({ print: (text) => this.#view.note(text.trimEnd()), close: () => {} });
    try {
      // A link that is down must not keep the user from leaving.
      await Promise.race([this.#read(), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    } finally {
      clearInterval(spinner);
      this.#view.end();
      output.overlay(undefined);
      this.#screen.close();
    }
    const slow = setTimeout(() => output.note(STILL_SENDING), QUIET_LEAVE_MS);
    await this.#sending;
    await this.#steering;
    clearTimeout(slow);
    if (signal.aborted) this.#sayHowToReturn();
  }

  async #read(): Promise<void> {
    const { signal } = this.#left;
    const { items, hasEarlier, cursor } = await readHistory(this.client, this.#status, signal);
    if (hasEarlier) {
      this.#advise(`Earlier items are not shown. See them with: holdfast log ${sessionArgument(label(this.#status))}`);
    }
    for (const item of items) this.#onItem(item);
    if (hasEarlier) await this.#recallEarlier(items);
    this.#mustRecallCommands = hasEarlier;
    this.#live = true;
    this.#screen.refresh();
    this.#adviseOn(this.#status.state);
    for (const requestId of this.#open.keys()) this.#ask(requestId);
    for await (const item of this.client.transcript(this.#status, { after: cursor, follow: true, signal })) {
      this.#onItem(item);
      if (CHANGES_STATUS.has(item.type)) this.#refreshStatus();
    }
  }

  /** The running turn, and a question that is still open, may have begun before the history that is shown. */
  async #recallEarlier(items: readonly TranscriptItem[]): Promise<void> {
    this.#status = await this.client.sessionStatus(this.#status);
    if (this.#status.state === "busy" && !items.some((item) => "started" in item && item.started)) {
      this.#runningSince = items[0]?.at;
    }
    for (const request of this.#status.permissions) {
      if (!this.#open.has(request.requestId)) this.#addQuestion(await this.session.questionOf(request));
    }
  }

  #onItem(item: TranscriptItem): void {
    this.#view.show(item);
    if (item.type === "prompt" || item.type === "outcome") {
      this.#queued.delete(item.correlationId ?? "");
      if (item.started) this.#runningSince = item.type === "prompt" ? item.at : undefined;
      if (item.type === "outcome" && !this.#runningSince) this.#cancelling = false;
      if (item.type === "outcome" && this.#live) this.#screen.ring();
    } else if (item.type === "question") {
      const { requestId } = item.request;
      if (item.done) {
        this.#open.get(requestId)?.resolved.abort();
        this.#open.delete(requestId);
      } else if (item.asked && !this.#open.has(requestId)) this.#addQuestion(item);
    } else if (item.type === "state") this.#commands.take(item.update);
    else if (item.type === "event") {
      if (item.event.type === "state_changed" && this.#live) this.#adviseOn(item.event.state);
      else if (item.event.type === "conversation_replaced") {
        // The user has now seen the break, so the next prompt may go to the new conversation.
        void this.#session?.dispose();
        this.#session = undefined;
      }
    }
    this.#screen.refresh();
  }

  #addQuestion(question: Question): void {
    const { requestId } = question.request;
    this.#open.set(requestId, { question, resolved: new AbortController() });
    if (!this.#live) return;
    this.#screen.ring();
    this.#ask(requestId);
  }

  #adviseOn(state: string): void {
    if (state === "lost" || state === "blocked")
      this.#advise(recoveryHints(label(this.#status), this.#status.canRestore));
  }

  #advise(text: string): void {
    this.#view.note(this.context.output.addressHints(text), "dim");
  }

  #refreshStatus(): void {
    this.client.sessionStatus(this.#status).then(
      (status) => {
        this.#status = status;
        this.#screen.refresh();
      },
      // If the daemon or the session is gone, the log's reader says so.
      () => {},
    );
  }

  #ask(requestId: string): void {
    this.#questions = this.#questions.then(async () => {
      for (let open = this.#open.get(requestId); open && !this.#left.signal.aborted; open = this.#open.get(requestId)) {
        const { signal } = open.resolved;
        const allow = await rulesToOffer(this.client, this.#status, open.question);
        if (signal.aborted || this.#left.signal.aborted) return;
        this.#view.beginQuestion(open.question);
        const answer = await askQuestion(this.#screen, open.question, signal, allow);
        if (answer === undefined) return signal.aborted ? undefined : this.#left.abort();
        this.#view.answeredHere.add(requestId);
        const sent =
          answer === "always"
            ? this.client.answerPermission(this.#status, requestId, "allow", { save: { allow } })
            : this.client.answerPermission(this.#status, requestId, answer);
        this.#send(() => sent);
        const failure = await sent.then(() => undefined, describeFailure);
        if (failure) this.#view.answeredHere.delete(requestId);
        if (failure?.code !== "invalid_form" && failure?.code !== "rules_too_large") return;
      }
    });
  }

  #press({ name, ctrl }: Key): boolean {
    const { text, cursor } = this.#editor;
    if (ctrl && name === "s") {
      if (text.trim() !== "") this.#steer(this.#editor.take());
    } else if (name === "tab" && text.startsWith("/") && cursor === text.length) {
      this.#editor.insert(this.#commands.completion(text));
    } else return false;
    return true;
  }

  #steer(text: string): void {
    const fail = (error: unknown, wasSent: boolean): void => {
      const failure = steerFailure(error, wasSent, label(this.#status));
      if (!failure.context.mayHaveBeenDelivered) this.#giveBack(text);
      if (!LOGGED_STEER_FAILURES.includes(failure.code)) this.#view.note(failure.message, "red");
    };
    this.#send(async () => {
      try {
        this.#session ??= await this.session.attach();
        this.#steering = Promise.all([this.#steering, this.#session.steer(text).catch((error) => fail(error, true))]);
      } catch (error) {
        fail(error, false);
      }
    });
  }

  #commandMenu(): string[] {
    const { text } = this.#editor;
    if (this.#mustRecallCommands && text.startsWith("/")) {
      this.#mustRecallCommands = false;
      const log = recordsWithLatest(this.client, this.#status, "commands", { signal: this.#left.signal });
      // If the daemon or the session is gone, the transcript's reader says so.
      this.#commands.recall(log).then(this.#screen.refresh, () => {});
    }
    if (text === "/" && this.#status.state === "new" && !isShell(this.#status))
      return [paint("dim", shorten("  The agent lists its commands after its first prompt", this.#screen.columns - 1))];
    return this.#commands.menu(text, this.#screen.columns);
  }

  #submit(text: string): void {
    if (text.trim() === "") return;
    const id = crypto.randomUUID();
    this.#queued.set(id, text);
    this.#send(async () => {
      let wasSent = false;
      try {
        this.#session ??= await this.session.attach();
        wasSent = true;
        const turn = this.#session.prompt(text, { id });
        await turn.admission;
        turn.result.catch((error: unknown) => this.#adviseOnFailedStart(text, describeFailure(error)));
      } catch (error) {
        this.#queued.delete(id);
        this.#giveBack(text);
        throw promptFailure(error, wasSent);
      }
    });
  }

  /** The log has the cause, but neither the prompt, which never began, nor the next step. */
  async #adviseOnFailedStart(text: string, failure: CliError): Promise<void> {
    if (failure.context.mayHaveBeenDelivered !== false || !START_FAILURE.test(failure.code)) return;
    const { next } = (await explain(failure, this.context)).context;
    this.#giveBack(text);
    if (next) this.#advise(next);
  }

  #giveBack(text: string): void {
    if (this.#editor.text === "") this.#editor.insert(text);
    this.#screen.refresh();
  }

  #interrupt(): void {
    if (!this.#activity()) this.#editor.clear();
    else {
      this.#cancelling = this.#runningSince !== undefined;
      this.#send(() => this.client.cancelTurn(this.#status));
    }
  }

  #send(command: () => Promise<void>): void {
    this.#sending = this.#sending.then(command).catch(async (error: unknown) => {
      const failure = await explain(describeFailure(error), this.context);
      this.#view.note(failureText(this.context.output.addressed(failure)), "red");
    });
  }

  #activity(): Activity | undefined {
    const since = this.#runningSince;
    if (this.#cancelling) return { doing: "Cancelling", since };
    if (this.#open.size > 0) return { doing: "A question waits: send or clear your text", since };
    if (!since)
      return this.#queued.size > 0 || this.#status.state === "starting" ? { doing: "Starting", since } : undefined;
    return {
      doing: [...this.#view.runningTools.values()].join(", ") || "Working",
      since,
      isTyping: this.#editor.text !== "",
    };
  }

  /** It holds no word of the agent's. */
  #title(): string {
    const state = this.#open.size > 0 ? "needs an answer" : this.#runningSince ? "working" : this.#status.state;
    return `${label(this.#status)}: ${state === "busy" ? "working" : state} - holdfast`;
  }

  #prompt(): string {
    const { columns } = this.#screen;
    if (!this.#live) return `\n${paint("dim", "Reading the history…")}\n${paint("cyan", "❯")} `;
    const activity = this.#activity();
    const queued = [...this.#queued.values()].slice(0, MAX_QUEUED_SHOWN);
    return [
      "",
      activity ? busyLine(activity, columns) : idleLine(this.#status, columns),
      ...queued.map((text) => paint("dim", shorten(`  next: ${oneLine(text)}`, columns - 1))),
      ...this.#commandMenu(),
      `${paint("cyan", "❯")} `,
    ].join("\n");
  }

  #sayHowToReturn(): void {
    const name = label(this.#status);
    const what = this.#runningSince || this.#queued.size > 0 ? "The turn goes on." : "The session stays.";
    const { output } = this.context;
    output.note(`\n${what} Come back with: holdfast attach ${sessionArgument(name)}`);
    for (const { question } of this.#open.values()) printAnswerHint(output, name, question);
  }
}
