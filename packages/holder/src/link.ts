import type { Socket } from "node:net";
import { connectWithDirectReads } from "./direct-read.js";
import type { ProcessIdentity } from "./process-table.js";
import {
  type AgentExit,
  type AgentLaunch,
  type Frame,
  frameReader,
  type Greeting,
  type Hello,
  type HolderRecord,
  jsonFrame,
  jsonOf,
  NEWLINE,
  NO_BYTES,
  type Refusal,
  ToDaemon,
  ToHolder,
  UMASK_CAPABILITY,
  writeFrame,
} from "./wire.js";

/** How long a closed link waits for a holder that reads none of the remaining output. */
const FLUSH_TIMEOUT_MS = 30_000;

/** A daemon's connection to a holder. Its fields are as at the greeting. Once it is closed, commands are dropped. */
export interface HolderLink {
  readonly holder: ProcessIdentity;
  /** Whether the holder was ever told to start. */
  readonly started: boolean;
  /** The highest line number that the holder took from a daemon. */
  readonly lastInput: number;
  /** The highest record number that the holder has made. */
  readonly lastOutput: number;
  /**
   * Starts the agent as the leader of a new process group. Record 1 answers: `started`, or `exit` with
   * `startError`. A repeat is ignored.
   */
  start(agent: AgentLaunch): void;
  /** Writes `line` and a newline to the started agent. Numbers begin at 1, and one already seen is dropped. */
  send(number: number, line: string): void;
  /** Lets the holder forget the records up to `number`. After the exit record's, it removes its socket and exits. */
  acknowledge(number: number): void;
  /**
   * Closes the agent's stdin, and sends its group SIGTERM, then SIGKILL after `graceMs`. A repeat can shorten the
   * grace. A holder that never started answers with an exit record too.
   */
  stop(graceMs: number): void;
  /** The end of the agent's stderr so far. Rejects if the link closes. */
  stderrTail(): Promise<string>;
  /** Leaves the holder running. What was already sent is still flushed, and no handler is called again. */
  close(): void;
}

/** What {@link connectHolder} needs. No handler is called before the caller's `await` has resumed. */
export interface HolderLinkOptions {
  socketPath: string;
  /** The id that the holder was spawned with. */
  incarnation: string;
  /** The daemon's epoch. An equal or higher one replaces the holder's previous link, which is never obeyed again. */
  epoch: number;
  /** Counts as an acknowledgement. The records after it are sent again, in order. */
  acknowledged: number;
  /** How long to wait for the greeting. */
  timeoutMs: number;
  onRecord(record: HolderRecord): void;
  /** The holder exited, or took another link. */
  onClose(): void;
}

/**
 * Links to a running holder. Rejects with an error whose `code` is the OS's if nobody listens, `no_greeting`,
 * `wrong_incarnation`, or `stale_epoch` if the holder has seen a higher one.
 */
export function connectHolder(options: HolderLinkOptions): Promise<HolderLink> {
  return new Promise((resolve, reject) => {
    const { incarnation, epoch, acknowledged } = options;
    const hello = jsonFrame(ToHolder.hello, { capabilities: [], incarnation, epoch } satisfies Hello, acknowledged);
    const socket = connectWithDirectReads(options.socketPath, (chunk) => read(chunk));
    let link: Link | undefined;

    const fail = (error: Error): void => {
      if (link) return;
      clearTimeout(timer);
      socket.destroy();
      reject(error);
    };
    const failWithCode = (code: string): void =>
      fail(Object.assign(new Error(`The holder took no link: ${code}.`), { code }));
    // Wait one more turn of the event loop, so that a busy daemon does not time out on a greeting that it has yet to read.
    const timer = setTimeout(() => setImmediate(failWithCode, "no_greeting"), options.timeoutMs);

    socket.on("error", fail);
    socket.on("close", () => (link ? link.receive("closed") : failWithCode("no_greeting")));
    const read = frameReader(socket, (frame) => {
      if (link) return link.receive(frame);
      try {
        if (frame.type !== ToDaemon.greeting) return failWithCode(jsonOf<Refusal>(frame).code ?? "no_greeting");
        link = new Link(socket, jsonOf<Greeting>(frame), options);
      } catch {
        return failWithCode("no_greeting");
      }
      clearTimeout(timer);
      resolve(link);
    });
    writeFrame(socket, hello);
  });
}

class Link implements HolderLink {
  readonly holder: ProcessIdentity;
  readonly started: boolean;
  readonly lastInput: number;
  readonly lastOutput: number;
  readonly #takesUmask: boolean;
  readonly #socket: Socket;
  readonly #handlers: HolderLinkOptions;
  readonly #stderrRequests: { resolve(tail: string): void; reject(error: Error): void }[] = [];
  /** Input that came with the greeting, buffered until the caller has the link. */
  #bufferedInput: (Frame | "closed")[] | undefined = [];
  #closed = false;

  constructor(socket: Socket, greeting: Greeting, handlers: HolderLinkOptions) {
    this.holder = greeting.holder;
    this.started = greeting.started;
    this.lastInput = greeting.lastInput;
    this.lastOutput = greeting.lastOutput;
    this.#takesUmask = greeting.capabilities?.includes(UMASK_CAPABILITY) === true;
    this.#socket = socket;
    this.#handlers = handlers;
    setImmediate(() => {
      const early = this.#bufferedInput ?? [];
      this.#bufferedInput = undefined;
      for (const input of early) this.receive(input);
    });
  }

  start({ command, args, cwd, env, umask }: AgentLaunch): void {
    writeFrame(
      this.#socket,
      jsonFrame(ToHolder.start, { command, args, cwd, env, ...(this.#takesUmask && { umask }) }),
    );
  }

  send(number: number, line: string): void {
    // Joining the newline to the text would copy a long line once more.
    const payload = Buffer.alloc(Buffer.byteLength(line) + 1, NEWLINE);
    payload.write(line);
    writeFrame(this.#socket, { type: ToHolder.line, number, count: 1, payload });
  }

  acknowledge(number: number): void {
    writeFrame(this.#socket, { type: ToHolder.acknowledge, number, count: 0, payload: NO_BYTES });
  }

  stop(graceMs: number): void {
    writeFrame(this.#socket, jsonFrame(ToHolder.stop, { graceMs }));
  }

  stderrTail(): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#stderrRequests.push({ resolve, reject });
      if (this.#closed) this.#markClosed();
      else writeFrame(this.#socket, { type: ToHolder.askStderr, number: 0, count: 0, payload: NO_BYTES });
    });
  }

  close(): void {
    if (this.#closed) return;
    this.#markClosed();
    // Reading goes on, since a holder whose write failed would drop what it had not yet read.
    this.#socket.end().unref();
    this.#socket.setTimeout(FLUSH_TIMEOUT_MS, () => this.#socket.destroy());
  }

  receive(input: Frame | "closed"): void {
    if (this.#closed) return;
    if (this.#bufferedInput) this.#bufferedInput.push(input);
    else if (input === "closed") {
      this.#markClosed();
      this.#handlers.onClose();
    } else if (input.type === ToDaemon.stderr) this.#stderrRequests.shift()?.resolve(input.payload.toString());
    else {
      const record = recordOf(input);
      if (record) this.#handlers.onRecord(record);
    }
  }

  #markClosed(): void {
    this.#closed = true;
    for (const request of this.#stderrRequests.splice(0))
      request.reject(new Error("The link to the holder is closed."));
  }
}

function recordOf(frame: Frame): HolderRecord | undefined {
  const { number } = frame;
  switch (frame.type) {
    case ToDaemon.lines:
      return { kind: "lines", number, count: frame.count, bytes: frame.payload };
    case ToDaemon.started:
      return { kind: "started", number, agent: jsonOf<ProcessIdentity>(frame) };
    case ToDaemon.exit:
      return { kind: "exit", number, ...jsonOf<AgentExit>(frame) };
    default:
      return undefined;
  }
}
