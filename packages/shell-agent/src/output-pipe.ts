import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { systemEnvironment } from "./processes.js";

/** The most that a pipe can hold. It bounds a drain while a background job goes on writing. */
const MAX_PIPE_BYTES = 1024 * 1024;
/**
 * On macOS, kqueue does not report a FIFO until a blocking write to it ends, and one over 8 KiB cannot end unread.
 * So wherever there is no epoll the pipe is also polled: at once after output, and with a back-off while there is none.
 */
const NEEDS_POLLING = process.platform !== "linux";
const MAX_POLL_MS = 250;

/**
 * Carries stdout and stderr, in the order in which they were written. It is a real pipe, because Linux cannot open
 * `/dev/stderr` on the sockets that Node gives to a child.
 */
export class OutputPipe {
  /** For the shell. It stays open here too, so that the pipe never ends. */
  readonly writeFd: number;
  readonly #readFd: number;
  readonly #reader: Socket;
  readonly #onText: (text: string) => Promise<void>;
  readonly #decoder = new StringDecoder("utf8");
  readonly #scratch: Buffer = Buffer.allocUnsafe(MAX_PIPE_BYTES);
  #delivering: Promise<void> | undefined;
  #poll: NodeJS.Timeout | undefined;
  #pollMs = 1;

  /** Reads no further while a promise from `onText` is pending. */
  constructor(onText: (text: string) => Promise<void>) {
    this.#onText = onText;
    const directory = makeTemporaryDirectory();
    try {
      const path = join(directory, "output");
      execFileSync("mkfifo", [path], { env: systemEnvironment(), stdio: "pipe" });
      this.#readFd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      this.writeFd = openSync(path, constants.O_WRONLY);
    } finally {
      rmSync(directory, { recursive: true });
    }
    this.#reader = new Socket({ fd: this.#readFd, readable: true, writable: false });
    this.#reader.on("readable", () => this.#pump());
    this.#pump();
  }

  /** Whether the client has yet to take what was read, which can block a writer that is not stuck. */
  get hasBackPressure(): boolean {
    return this.#delivering !== undefined;
  }

  /** Delivers all that has been written so far. */
  async drain(): Promise<void> {
    const { bytes, isEmptied } = this.#readAll();
    // Once the pipe is empty, a partial character will never be completed, and must not corrupt the next command's output.
    await this.#deliver(this.#decoder.write(bytes) + (isEmptied ? this.#decoder.end() : ""));
  }

  /** Takes what the stream holds, then what the pipe does. It never yields, so the stream takes nothing from in between. */
  #readAll(): { bytes: Buffer; isEmptied: boolean } {
    const held: Buffer = this.#reader.read() ?? Buffer.alloc(0);
    let filled = 0;
    try {
      while (filled < MAX_PIPE_BYTES) {
        const count = readSync(this.#readFd, this.#scratch, filled, MAX_PIPE_BYTES - filled, null);
        if (count === 0) break;
        filled += count;
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    }
    return { bytes: Buffer.concat([held, this.#scratch.subarray(0, filled)]), isEmptied: filled < MAX_PIPE_BYTES };
  }

  #pump(): void {
    clearTimeout(this.#poll);
    if (this.#delivering) return;
    const bytes: Buffer | null = NEEDS_POLLING ? this.#readAll().bytes : this.#reader.read();
    if (bytes?.length) void this.#deliver(this.#decoder.write(bytes));
    else if (NEEDS_POLLING) {
      this.#poll = setTimeout(() => this.#pump(), this.#pollMs).unref();
      this.#pollMs = Math.min(2 * this.#pollMs, MAX_POLL_MS);
    }
  }

  async #deliver(text: string): Promise<void> {
    const delivering = Promise.resolve(this.#delivering).then(() => (text === "" ? undefined : this.#onText(text)));
    this.#delivering = delivering;
    await delivering;
    if (this.#delivering !== delivering) return;
    this.#delivering = undefined;
    this.#pollMs = 1;
    // A writer that always has more must not keep the event loop from a cancel.
    if (NEEDS_POLLING) setImmediate(() => this.#pump());
    else this.#pump();
  }
}

function makeTemporaryDirectory(): string {
  try {
    return mkdtempSync(join(tmpdir(), "holdfast-shell-"));
  } catch {
    // A client's TMPDIR may be long gone.
    return mkdtempSync("/tmp/holdfast-shell-");
  }
}
