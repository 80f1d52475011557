import type { HoldfastClient, LogRecord, PermissionRequest, Session, SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { explain, recoveryHints } from "../explain.js";
import { type CliError, describeFailure, failureText, promptFailure } from "../failure.js";
import { answerHint } from "../output/permission-text.js";
import { label } from "../output/status-text.js";
import { oneLine, sessionArgument } from "../output/text.js";
import { toolTitle } from "../output/tool-calls.js";
import { ChatView } from "./chat-view.js";
import { LineEditor } from "./line-editor.js";
import { askRequest } from "./questions.js";
import { Screen } from "./screen.js";
import { type Activity, busyLine, idleLine, SPINNER_MS } from "./status-line.js";
import { paint } from "./style.js";
import { shorten } from "./tool-text.js";

const MAX_QUEUED_SHOWN = 3;
const OF_START =
  /^(agent_(not_found|start_)|(authentication|environment)_required$|directory_not_found$|option_rejected$)/;
/** How long leaving may take without a word. */
const QUIET_LEAVE_MS = 1000;
const STILL_SENDING = "Waiting until the session has what you sent. Ctrl-C leaves now, and it may never arrive.";

/** A conversation on the terminal. All that it prints comes from the log, so every terminal sees the same. */
export class Chat {
  readonly #screen = new Screen(process.stdout, () => this.#interrupt());
  readonly #view: ChatView;
  readonly #editor = new LineEditor();
  readonly #left = new AbortController();
  /** The requests that wait for an answer. */
  readonly #open = new Map<string, { request: PermissionRequest; resolved: AbortController }>();
  /** The texts of this terminal's prompts that have not begun, by their ids. */
  readonly #queued = new Map<string, string>();
  #status: SessionStatus;
  #session: Session | undefined;
  #running: { id: string | undefined; since: string } | undefined;
  #cancelling = false;
  /** The history is printed, so a request that is still open needs an answer. */
  #live = false;
  #questions: Promise<void> = Promise.resolve();
  /** Prompts and cancels reach the daemon in the order of their keys. */
  #sending: Promise<void> = Promise.resolve();

  constructor(
    readonly context: Context,
    readonly client: HoldfastClient,
    status: SessionStatus,
    readonly attach: () => Promise<Session>,
  ) {
    this.#status = status;
    this.#view = new ChatView(this.#screen, status.agent || status.external ? "prose" : "output");
  }

  /** Ends when the user leaves, or the session closes. */
  async run(): Promise<void> {
    const { signal } = this.#left;
    const spinner = setInterval(() => this.#activity() && this.#screen.refresh(), SPINNER_MS);
    this.#screen.setInput({
      editor: this.#editor,
      prompt: () => this.#prompt(),
      submit: (text) => this.#submit(text),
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
      this.#view.endText();
      output.overlay(undefined);
      this.#screen.close();
    }
    const slow = setTimeout(() => output.note(STILL_SENDING), QUIET_LEAVE_MS);
    await this.#sending;
    clearTimeout(slow);
    if (signal.aborted) this.#sayHowToReturn();
  }

  async #read(): Promise<void> {
    const { signal } = this.#left;
    let last: LogRecord | undefined;
    for await (last of this.client.readLog(this.#status, { signal })) this.#hear(last);
    this.#live = true;
    this.#adviseOn(this.#status.state);
    for (const requestId of this.#open.keys()) this.#ask(requestId);
    for await (const record of this.client.readLog(this.#status, { after: last?.cursor, follow: true, signal })) {
      this.#hear(record);
      if (record.event.type !== "acp_updates") this.#refreshStatus();
    }
  }

  #hear(record: LogRecord): void {
    const { event, correlationId: id, at } = record;
    this.#view.show(record);
    if (event.type === "turn_started" || event.type === "turn_ended") this.#queued.delete(id ?? "");
    if (event.type === "turn_started") this.#running = { id, since: at };
    else if (event.type === "turn_ended" && (!this.#running || this.#running.id === id)) {
      this.#running = undefined;
      this.#cancelling = false;
    } else if (event.type === "permission_requested" && event.open) {
      this.#open.set(event.request.requestId, { request: event.request, resolved: new AbortController() });
      if (this.#live) this.#ask(event.request.requestId);
    } else if (event.type === "permission_resolved") {
      this.#open.get(event.requestId)?.resolved.abort();
      this.#open.delete(event.requestId);
    } else if (event.type === "state_changed" && this.#live) this.#adviseOn(event.state);
    else if (event.type === "conversation_replaced") {
      // The user has now seen the break, so the next prompt may go to the new conversation.
      void this.#session?.dispose();
      this.#session = undefined;
    }
    this.#screen.refresh();
  }

  #adviseOn(state: string): void {
    if (state === "lost" || state === "blocked")
      this.#advise(recoveryHints(label(this.#status), this.#status.canRestore), "dim");
  }

  #advise(text: string, style: "red" | "dim"): void {
    this.#view.note(this.context.output.addressHints(text), style);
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
        const answer = await askRequest(this.#screen, this.#view.beginQuestion(open.request), signal);
        if (answer === undefined) return signal.aborted ? undefined : this.#left.abort();
        this.#view.answeredHere.add(requestId);
        const sent = this.client.answerPermission(this.#status, requestId, answer);
        this.#send(() => sent);
        const failure = await sent.then(() => undefined, describeFailure);
        if (failure) this.#view.answeredHere.delete(requestId);
        if (failure?.code !== "invalid_form") return;
      }
    });
  }

  #submit(text: string): void {
    if (text.trim() === "") return;
    const id = crypto.randomUUID();
    this.#queued.set(id, text);
    this.#send(async () => {
      let wasSent = false;
      try {
        this.#session ??= await this.attach();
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
    if (failure.context.mayHaveBeenDelivered !== false || !OF_START.test(failure.code)) return;
    const { next } = (await explain(failure, this.context)).context;
    this.#giveBack(text);
    if (next) this.#advise(next, "dim");
  }

  #giveBack(text: string): void {
    if (this.#editor.text === "") this.#editor.insert(text);
    this.#screen.refresh();
  }

  #interrupt(): void {
    if (!this.#activity()) this.#editor.clear();
    else {
      this.#cancelling = this.#running !== undefined;
      this.#send(() => this.client.cancelTurn(this.#status));
    }
  }

  #send(command: () => Promise<void>): void {
    this.#sending = this.#sending.then(command).catch(async (error: unknown) => {
      this.#advise(failureText(await explain(describeFailure(error), this.context)), "red");
    });
  }

  #activity(): Activity | undefined {
    const since = this.#running?.since;
    if (this.#cancelling) return { doing: "Cancelling", since };
    if (this.#open.size > 0) return { doing: "A question waits: send or clear your text", since };
    if (!since)
      return this.#queued.size > 0 || this.#status.state === "starting" ? { doing: "Starting", since } : undefined;
    return { doing: this.#view.tools.running.map(toolTitle).join(", ") || "Working", since };
  }

  #prompt(): string {
    const { columns } = this.#screen;
    const activity = this.#activity();
    const queued = [...this.#queued.values()].slice(0, MAX_QUEUED_SHOWN);
    return [
      "",
      activity ? busyLine(activity, columns) : idleLine(this.#status, columns),
      ...queued.map((text) => paint("dim", shorten(`  next: ${oneLine(text)}`, columns - 1))),
      `${paint("cyan", "❯")} `,
    ].join("\n");
  }

  #sayHowToReturn(): void {
    const name = label(this.#status);
    const what = this.#running || this.#queued.size > 0 ? "The turn goes on." : "The session stays.";
    const hints = [...this.#open.values()].map(({ request }) => answerHint(name, request));
    this.context.output.note(
      [`\n${what} Come back with: holdfast attach ${sessionArgument(name)}`, ...hints].join("\n"),
    );
  }
}
