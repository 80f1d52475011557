import type { Key } from "node:readline";
import type { WriteStream } from "node:tty";
import { endsMidLine } from "../output/safe-text.js";
import { Canvas, type Footer } from "./canvas.js";
import { type Keystroke, readKeys } from "./keyboard.js";
import { LineEditor } from "./line-editor.js";
import { Title } from "./title.js";

/** However fast text comes, the terminal is drawn only this often. */
const FRAME_MS = 16;
const MAX_UNDRAWN_LENGTH = 256 * 1024;

/** A place to type. Its `prompt` may have several lines. */
export interface Input {
  readonly editor: LineEditor;
  prompt(): string;
  /** The terminal's title. */
  title?(): string;
  submit(text: string): void;
  /** Takes a key before the editor does, and says whether it did. */
  press?(key: Key): boolean;
  /** What is typed is not shown. */
  readonly isSecret?: boolean;
  /** Ctrl-D with nothing typed, or the terminal's end. */
  end(): void;
}

/** A terminal with printed text above, and one input below. A question takes the usual input's place for a while. */
export class Screen {
  readonly #canvas: Canvas;
  readonly #title: Title;
  readonly #onInterrupt: () => void;
  #usual: Input | undefined;
  #question: Input | undefined;
  #undrawn = "";
  #midLine = false;
  #frame: NodeJS.Timeout | undefined;
  #releaseKeys: (() => void) | undefined;

  constructor(terminal: WriteStream, onInterrupt: () => void) {
    this.#canvas = new Canvas(terminal);
    this.#title = new Title(terminal);
    this.#onInterrupt = onInterrupt;
    this.#open();
  }

  get columns(): number {
    return this.#canvas.columns;
  }

  get rows(): number {
    return this.#canvas.rows;
  }

  setInput(input: Input): void {
    this.#usual = input;
    this.refresh();
  }

  /** `text` is safe already. */
  print(text: string): void {
    this.#undrawn += text;
    this.#midLine = endsMidLine(text, this.#midLine);
    if (!this.#releaseKeys) this.#canvas.terminal.write(this.#takeUndrawn());
    else if (this.#undrawn.length > MAX_UNDRAWN_LENGTH) this.#draw();
    else this.refresh();
  }

  printLines(text: string): void {
    this.print(`${this.#midLine ? "\n" : ""}${text}\n`);
  }

  ring(): void {
    if (this.#releaseKeys) this.#canvas.terminal.write("\x07");
  }

  readonly refresh = (): void => {
    if (this.#releaseKeys) this.#frame ??= setTimeout(() => this.#draw(), FRAME_MS);
  };

  /** Reads one answer. It gives nothing if `signal` withdraws the question, or if the user leaves it with Ctrl-D. */
  ask(prompt: string, signal: AbortSignal, options?: Pick<Input, "press" | "isSecret">): Promise<string | undefined> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve(undefined);
      const settle = (answer?: string): void => {
        signal.removeEventListener("abort", withdraw);
        this.#question = undefined;
        this.refresh();
        resolve(answer);
      };
      const withdraw = (): void => settle();
      signal.addEventListener("abort", withdraw);
      this.#question = { ...options, editor: new LineEditor(), prompt: () => prompt, submit: settle, end: withdraw };
      this.refresh();
    });
  }

  /** Gives the terminal back as it was found. */
  readonly close = (): void => {
    if (!this.#releaseKeys) return;
    this.print(this.#midLine ? "\n" : "");
    this.#draw(false);
    this.#title.restore();
    this.#releaseKeys();
    this.#releaseKeys = undefined;
    process.off("exit", this.close).off("SIGTERM", this.#terminate).off("SIGWINCH", this.refresh);
  };

  /** A question waits for text that is half typed, whose next keys would else be taken for the answer. */
  get #input(): Input | undefined {
    return this.#usual?.editor.text ? this.#usual : (this.#question ?? this.#usual);
  }

  #open(): void {
    this.#releaseKeys = readKeys(this.#canvas.terminal, (keystroke) => this.#onKeystroke(keystroke));
    process.on("exit", this.close).on("SIGTERM", this.#terminate).on("SIGWINCH", this.refresh);
  }

  readonly #terminate = (): void => {
    this.close();
    process.kill(process.pid, "SIGTERM");
  };

  #onKeystroke(keystroke: Keystroke): void {
    const input = this.#input;
    if (keystroke.type === "interrupt") this.#onInterrupt();
    else if (keystroke.type === "suspend") {
      this.close();
      // The whole job stops, as it would if the terminal had sent the signal.
      process.kill(0, "SIGTSTP");
      this.#open();
    } else if (keystroke.type === "text") input?.editor.insert(keystroke.text);
    else if (keystroke.type === "edit") {
      if (!input?.press?.(keystroke.key)) input?.editor.press(keystroke.key);
    } else if (keystroke.type === "submit") input?.submit(input.editor.take());
    else if (keystroke.type === "end" && input?.editor.text) input.editor.press({ name: "delete" });
    else if (keystroke.type === "hangup") for (const each of [this.#question, this.#usual]) each?.end();
    else input?.end();
    this.refresh();
  }

  #takeUndrawn(): string {
    const text = this.#undrawn;
    this.#undrawn = "";
    return text;
  }

  #draw(withInput = true): void {
    clearTimeout(this.#frame);
    this.#frame = undefined;
    const input = withInput ? this.#input : undefined;
    if (withInput && this.#usual?.title) this.#title.show(this.#usual.title());
    this.#canvas.draw(this.#takeUndrawn(), input && this.#footer(input));
  }

  /** What has scrolled off cannot be drawn again, so of a long text only the part around the cursor is shown. */
  #footer({ editor, prompt, isSecret }: Input): Footer {
    const { cursor } = editor;
    const text = isSecret ? "•".repeat(editor.text.length) : editor.text;
    const rows = Math.max(1, Math.floor(this.#canvas.rows / 6));
    const length = rows * this.columns;
    const head = text.slice(0, cursor);
    const before = head.slice(-length).split("\n").slice(-rows).join("\n");
    const after = text.slice(cursor, cursor + length).split("\n", rows);
    return {
      before: prompt() + (before.length < head.length ? "…" : "") + before.replaceAll("\n", "\n  "),
      after: after.join("\n  "),
    };
  }
}
