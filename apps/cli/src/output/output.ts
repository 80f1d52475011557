import { fstatSync } from "node:fs";
import { CliError, failureText, withNextStep } from "../failure.js";
import { endsMidLine, SafeText } from "./safe-text.js";
import { jsonLine, printable } from "./text.js";

/** What holds the terminal while a question is asked. */
export interface Overlay {
  print(text: string): void;
  close(): void;
}

/** The agent's text and a command's result go to stdout, and all else to stderr. */
export class Output {
  /** Resolves when stdout's reader has left, and rejects if stdout fails in another way. */
  readonly readerGone: Promise<undefined>;
  /** Rewrites the commands that notes and failures suggest. */
  addressHints = (text: string): string => text;
  #midLine = false;
  /** The last two characters on stdout, or an empty line once a note has followed them on a terminal. */
  #tail = "";
  /** stdout is in mid-line, and no note has ended that line for those who read both streams as one. */
  #noteNeedsNewline = false;
  #streamsMix: boolean | undefined;
  #streamingNote = false;
  /** A failure is the last word, though work that was left behind may still print. */
  #failed = false;
  #stderr: NodeJS.WriteStream | undefined;
  #overlay: Overlay | undefined;
  /** A pipe or a file gets the text as it came. */
  #safeText = process.stdout.isTTY ? new SafeText() : undefined;

  /** With `reportsOnly`, stdout takes nothing but what `report` prints. */
  constructor(
    readonly json: boolean,
    readonly reportsOnly: boolean = false,
  ) {
    this.readerGone = new Promise((resolve, reject) => {
      process.stdout.on("error", (error: NodeJS.ErrnoException) =>
        error.code === "EPIPE" ? resolve(undefined) : reject(error),
      );
    });
    this.readerGone.catch(() => {});
  }

  /** From now on, a failure of stdout does not end the command. */
  outliveReader(): void {
    process.stdout.removeAllListeners("error").on("error", () => {});
  }

  write(text: string): void {
    if (text === "" || this.#failed || this.reportsOnly) return;
    this.endStreamedNote();
    const safe = this.#safeText?.push(text) ?? text;
    this.#midLine = this.#safeText ? endsMidLine(safe, this.#midLine) : !text.endsWith("\n");
    this.#noteNeedsNewline = this.#midLine;
    this.#tail = (this.#tail + text.slice(-2)).slice(-2);
    if (this.#overlay && this.#safeText) this.#overlay.print(safe);
    else writeBatched(safe);
  }

  /** Sends all that is bound for the terminal through `overlay`, and closes the one before. */
  overlay(overlay: Overlay | undefined): void {
    this.endStreamedNote();
    if (this.#safeText) this.endLine();
    process.stdout.uncork();
    this.#overlay?.close();
    this.#overlay = overlay;
  }

  /** Prints `value` with `--json`, and otherwise `text` as whole lines. */
  result(value: object, text: string): void {
    this.write(this.json ? jsonLine(value) : `${printable(text)}\n`);
  }

  report(value: object): void {
    if (this.#failed) return;
    this.overlay(undefined);
    writeBatched(jsonLine(value));
  }

  /** A note that comes even after a failure. */
  warn(text: string): void {
    const failed = this.#failed;
    this.#failed = false;
    this.quote(text);
    this.#failed = failed;
  }

  /** Holdfast's own words, in which a suggested command gets this command's `--home` or `--host`. */
  note(text: string): void {
    this.quote(this.addressHints(text));
  }

  /** A note that holds a user's or an agent's words, which stay as they are. */
  quote(text: string): void {
    this.endStreamedNote();
    this.#writeStderr(`${text}\n`);
  }

  /** Adds to a note that comes in pieces, and that any other output ends. */
  streamNote(heading: string, piece: string): void {
    this.#writeStderr(this.#streamingNote ? piece : heading + piece);
    this.#streamingNote = true;
  }

  endStreamedNote(): void {
    if (this.#streamingNote) this.#writeStderr("\n");
    this.#streamingNote = false;
  }

  /** The failure with its next step addressed. Its other parts may quote a user or an agent. */
  addressed({ code, message, context, isPromptFailure }: CliError): CliError {
    const next = context.next && this.addressHints(context.next);
    return Object.assign(new CliError(code, message, { ...context, next }), { isPromptFailure });
  }

  failure(failure: CliError, { asJson }: { asJson: boolean } = { asJson: this.json }): void {
    if (asJson) this.write(jsonLine({ error: this.errorOf(failure) }));
    else this.quote(failureText(this.addressed(failure)));
    this.#failed = true;
  }

  /** The failure of one session among several, after which the command goes on. */
  sessionFailure(session: string, failure: CliError): void {
    if (this.json) this.write(jsonLine({ session, error: this.errorOf(failure) }));
    else
      this.quote(withNextStep(this.addressed(failure), `holdfast: ${session}: ${failure.message} (${failure.code})`));
  }

  endLine(): void {
    // An unfinished sequence must not swallow the line end, nor a colour reach past it.
    this.#safeText &&= new SafeText();
    if (this.#midLine) this.write("\n");
  }

  /** Sets the next text on stdout apart from the last, with an empty line. */
  endParagraph(): void {
    this.endStreamedNote();
    this.endLine();
    if (this.#tail !== "\n\n") this.write("\n");
  }

  /** Waits while stdout's reader lags, so that output never piles up here. */
  async drained(): Promise<void> {
    if (process.stdout.writableNeedDrain) await written(process.stdout);
  }

  async flushed(): Promise<void> {
    this.overlay(undefined);
    await Promise.all([process.stdout, this.#stderr].map((stream) => stream?.writableLength && written(stream)));
  }

  errorOf(failure: CliError): object {
    const { code, message, context } = this.addressed(failure);
    return { code, message, ...context };
  }

  #writeStderr(text: string): void {
    if (this.#failed) return;
    if (process.stdout.isTTY) {
      this.endLine();
      this.#tail = "\n\n";
    }
    if (this.#noteNeedsNewline) this.#streamsMix ??= streamsMix();
    const safe = (this.#noteNeedsNewline && this.#streamsMix ? "\n" : "") + printable(text);
    this.#noteNeedsNewline = false;
    this.#stderr ??= process.stderr.on("error", () => {});
    process.stdout.uncork();
    if (this.#overlay) this.#overlay.print(safe);
    else this.#stderr.write(safe);
  }
}

/** The pieces of one tick share a system call. Whatever writes to stderr first uncorks stdout, to keep their order. */
function writeBatched(text: string): void {
  const { stdout } = process;
  if (!stdout.writableCorked) {
    stdout.cork();
    process.nextTick(() => stdout.uncork());
  }
  stdout.write(text);
}

/** Whether stdout and stderr may be read as one: they are one file, or a pipe such as tee may lead to stderr's terminal. */
function streamsMix(): boolean {
  const [out, error] = [fstatSync(1), fstatSync(2)];
  return (out.dev === error.dev && out.ino === error.ino) || (process.stderr.isTTY && out.isFIFO());
}

function written(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write("", resolve));
}
