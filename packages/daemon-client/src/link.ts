import {
  type DaemonFrame,
  type ErrorInfo,
  FrameSplitter,
  isRecord,
  type ResponseFrame,
  SESSION_CONTROL,
  traitsOf,
} from "@holdfast/protocol";
import { type AnyCommand, Envelope } from "./commands.js";
import {
  DaemonClientError,
  DaemonCommandError,
  DaemonInboundFrameTooLargeError,
  type HoldfastError,
  withDelivery,
} from "./errors.js";
import { type Greeting, readHello } from "./hello.js";
import { Listeners } from "./listeners.js";
import { startTimer } from "./timers.js";
import type { DaemonConnector, DaemonTransport } from "./transport.js";

/** Why a transport ended. After `final`, connecting again would meet the same end or undo a deliberate stop. */
export interface TransportEnd {
  kind: "lost" | "update" | "reset" | "final";
  error: HoldfastError;
}

/** Is notified of everything on a link in the order of the wire, and before any of the user's listeners. */
export interface LinkObserver {
  onGreeted(greeting: Greeting): void;
  /** Anyone's attach, reattach or detach is about to be written, or has this answer. */
  onRouting(envelope: Envelope, response?: ResponseFrame): void;
  /** A frame that answers no command. */
  onFrame(frame: DaemonFrame): void;
  /** It comes before the unanswered commands are failed. */
  onEnd(end: TransportEnd): void;
}

/** Takes a command's answer in the stack that reads it, so before the next frame. */
export interface Reply {
  onResponse(response: ResponseFrame): void;
  /** `end` is there if the transport's end is the cause. */
  onFailure(error: HoldfastError, end?: TransportEnd): void;
}

interface Waiter {
  until: "open" | "greeted";
  settle(error?: HoldfastError): void;
}

interface Unanswered {
  envelope: Envelope;
  reply: Reply;
  timer: NodeJS.Timeout | undefined;
}

/** One physical transport and all that waits on it. A new generation inherits nothing. */
interface Generation {
  transport?: DaemonTransport;
  open: boolean;
  greeting?: Greeting;
  /** What `daemon_closing` announced. */
  closing?: TransportEnd;
  waiters: Set<Waiter>;
  unanswered: Map<string, Set<Unanswered>>;
  /** Unlike `unanswered`, it outlasts a timeout: the daemon may still carry the command out. */
  unansweredRouting: Map<string, Envelope>;
}

const ROUTING = /^(attach|reattach|detach)$/;

/** The engine of a `DaemonClient`, with synchronous callbacks. It is for the SDK's own layers, and is no public API. */
export class DaemonLink {
  readonly clientId: string = `holdfast-client:${randomId()}`;
  readonly messageListeners: Listeners<DaemonFrame> = new Listeners();
  readonly closeListeners: Listeners<HoldfastError> = new Listeners();
  /** The frame that is being passed to observers, one after the other. */
  frameUnderWay: DaemonFrame | undefined;
  readonly #connector: DaemonConnector;
  readonly #maxInboundFrameBytes: number;
  #observers: readonly LinkObserver[] = [];
  #current: Generation | undefined;
  #generationCount = 0;
  #commandCount = 0;
  #pauseCount = 0;
  #lastEnd: HoldfastError | undefined;
  #closed = false;

  constructor(connector: DaemonConnector, maxInboundFrameBytes: number) {
    this.#connector = connector;
    this.#maxInboundFrameBytes = maxInboundFrameBytes;
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  get isOpen(): boolean {
    return this.#current?.open === true;
  }

  get generation(): number {
    return this.#generationCount;
  }

  get greeting(): Greeting | undefined {
    return this.#current?.greeting;
  }

  /** The attaches, reattaches and detaches on this transport that the daemon has not answered. */
  get unansweredRouting(): Envelope[] {
    return [...(this.#current?.unansweredRouting.values() ?? [])];
  }

  offers(capability: string): boolean {
    return this.greeting?.hello.serverCapabilities.includes(capability) ?? false;
  }

  observe(observer: LinkObserver): () => void {
    this.#observers = [...this.#observers, observer];
    return () => {
      this.#observers = this.#observers.filter((other) => other !== observer);
    };
  }

  async connect(timeoutMs: number): Promise<void> {
    if (this.#closed) throw new DaemonClientError("client_closed");
    const generation = this.#current ?? this.#open();
    if (generation.open) return;
    const timer = startTimer(timeoutMs, () => this.#fail(generation, "lost", new DaemonClientError("connect_timeout")));
    await new Promise<void>((resolve, reject) => {
      const settle = (error?: HoldfastError): void => {
        clearTimeout(timer);
        error ? reject(error) : resolve();
      };
      generation.waiters.add({ until: "open", settle });
    });
  }

  waitForHello(timeoutMs: number): Promise<Greeting> {
    const generation = this.#current;
    // The hello and the end can both come before the caller's turn, and the end is then what it needs to know.
    if (!generation) return Promise.reject(this.#lastEnd ?? this.absence());
    if (generation.greeting) return Promise.resolve(generation.greeting);
    return new Promise((resolve, reject) => {
      const settle = (error?: HoldfastError): void => {
        clearTimeout(timer);
        generation.waiters.delete(waiter);
        error ? reject(error) : resolve(generation.greeting as Greeting);
      };
      const waiter: Waiter = { until: "greeted", settle };
      const timer = startTimer(timeoutMs, () => settle(new DaemonClientError("hello_timeout")));
      generation.waiters.add(waiter);
    });
  }

  /** The error for work that finds no transport. */
  absence(): DaemonClientError {
    return new DaemonClientError(this.#closed ? "client_closed" : "not_connected");
  }

  prepare(command: AnyCommand): Envelope {
    return new Envelope(this.clientId, `command_${++this.#commandCount}`, command);
  }

  /** Writes the command, after the hello if that is still to come. Returns the function that stops the waiting. */
  send(envelope: Envelope, reply: Reply, timeoutMs: number = envelope.defaultTimeoutMs): () => void {
    const generation = this.#current;
    if (!generation) {
      reply.onFailure(withDelivery(this.absence(), envelope.mayHaveBeenDelivered));
      return () => {};
    }
    const sameId = generation.unanswered.get(envelope.id) ?? new Set();
    const forget = (): void => {
      clearTimeout(entry.timer);
      if (sameId.delete(entry) && sameId.size === 0) generation.unanswered.delete(envelope.id);
    };
    const timer = startTimer(timeoutMs, () => {
      forget();
      reply.onFailure(new DaemonClientError("request_timeout", envelope));
    });
    const entry: Unanswered = { envelope, reply, timer };
    generation.unanswered.set(envelope.id, sameId.add(entry));
    if (generation.greeting) this.#write(generation, envelope);
    return forget;
  }

  pause(): () => void {
    if (this.#pauseCount++ === 0) this.#current?.transport?.pause();
    let paused = true;
    return () => {
      if (paused && --this.#pauseCount === 0) this.#current?.transport?.resume();
      paused = false;
    };
  }

  /** Ends the current transport, if there is one. */
  drop(kind: TransportEnd["kind"], error: HoldfastError): void {
    if (this.#current) this.#fail(this.#current, kind, error);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#end({ kind: "final", error: new DaemonClientError("client_closed") }, true);
  }

  #open(): Generation {
    const generation: Generation = {
      open: false,
      waiters: new Set(),
      unanswered: new Map(),
      unansweredRouting: new Map(),
    };
    const splitter = new FrameSplitter(this.#maxInboundFrameBytes, {
      onFrame: (text) => this.#read(generation, text),
      onOversize: () =>
        this.#fail(generation, "final", new DaemonInboundFrameTooLargeError(this.#maxInboundFrameBytes)),
    });
    try {
      generation.transport = this.#connector({
        onOpen: () => {
          generation.open = true;
          release(generation, "open");
        },
        onData: (bytes) => {
          if (this.#current === generation) splitter.push(bytes);
        },
        onEnd: (systemCode) => {
          const error = new DaemonClientError(generation.open ? "connection_lost" : "connect_failed", { systemCode });
          this.#fail(generation, generation.closing?.kind ?? "lost", generation.closing?.error ?? error);
        },
      });
    } catch {
      throw new DaemonClientError("connect_failed");
    }
    if (this.#pauseCount > 0) generation.transport.pause();
    this.#generationCount++;
    this.#lastEnd = undefined;
    this.#current = generation;
    return generation;
  }

  #write(generation: Generation, envelope: Envelope): void {
    if (ROUTING.test(envelope.type)) {
      generation.unansweredRouting.set(envelope.id, envelope);
      for (const observer of this.#observers) observer.onRouting(envelope);
    }
    if (this.#current === generation) generation.transport?.write(envelope.takeLine());
  }

  #read(generation: Generation, text: string): void {
    if (this.#current !== generation) return;
    const frame = parseFrame(text);
    // To skip a line that cannot be read could hide a gap, and a second hello could change the offer under a proof.
    if (!frame || (frame.type === "daemon_hello" && generation.greeting)) {
      this.#fail(generation, "final", new DaemonClientError("invalid_daemon_frame"));
      return;
    }
    if (frame.type === "response" && this.#answer(generation, frame)) return;
    if (frame.type === "daemon_hello") this.#greet(generation, { ...frame });
    else if (frame.type === "daemon_closing") generation.closing = announcedEnd(frame.reason, frame.errorInfo);
    this.frameUnderWay = frame;
    for (const observer of this.#observers) {
      if (this.#current === generation) observer.onFrame(frame);
    }
    this.frameUnderWay = undefined;
    if (this.#current === generation) this.messageListeners.emit(frame);
  }

  #greet(generation: Generation, frame: Record<string, unknown>): void {
    generation.greeting = readHello(frame);
    if (!generation.greeting) {
      this.#fail(generation, "final", new DaemonClientError("incompatible_daemon"));
      return;
    }
    for (const [first] of [...generation.unanswered.values()]) {
      if (first) this.#write(generation, first.envelope);
    }
    release(generation, "greeted");
    for (const observer of this.#observers) {
      if (this.#current === generation) observer.onGreeted(generation.greeting);
    }
  }

  #answer(generation: Generation, response: ResponseFrame): boolean {
    const { id = "" } = response;
    const routing = generation.unansweredRouting.get(id);
    if (routing) {
      generation.unansweredRouting.delete(id);
      for (const observer of this.#observers) observer.onRouting(routing, response);
    }
    const entries = generation.greeting && generation.unanswered.get(id);
    if (!entries) return false;
    generation.unanswered.delete(id);
    const answered = [...entries];
    entries.clear();
    // Prime keeps a mutation's result until it is acknowledged. Holdfast's daemon has no use for that.
    if (!this.offers(SESSION_CONTROL) && answered.some(({ envelope }) => traitsOf(envelope.type).effect !== "read")) {
      this.#write(generation, this.prepare({ type: "ack_result", commandId: id }));
    }
    for (const { envelope, reply, timer } of answered) {
      clearTimeout(timer);
      if (typeof response.success === "boolean") reply.onResponse(response);
      else reply.onFailure(new DaemonClientError("invalid_daemon_frame", envelope));
    }
    return true;
  }

  #fail(generation: Generation, kind: TransportEnd["kind"], error: HoldfastError): void {
    if (this.#current === generation) this.#end({ kind, error }, generation.open && kind !== "reset");
  }

  #end(end: TransportEnd, notifyListeners: boolean): void {
    const generation = this.#current;
    this.#current = undefined;
    this.#lastEnd = end.error;
    generation?.transport?.close();
    for (const observer of this.#observers) observer.onEnd(end);
    for (const waiter of generation?.waiters ?? []) waiter.settle(end.error);
    for (const entries of generation?.unanswered.values() ?? []) {
      for (const { envelope, reply, timer } of entries) {
        clearTimeout(timer);
        reply.onFailure(withDelivery(end.error, envelope.mayHaveBeenDelivered), end);
      }
    }
    // If an observer's listener closed the client meanwhile, the listeners have had their last word.
    if (notifyListeners && (!this.#closed || end.error.code === "client_closed")) this.closeListeners.emit(end.error);
  }
}

/** An id that no other client will have. */
export function randomId(): string {
  return crypto.randomUUID();
}

function release(generation: Generation, until: Waiter["until"]): void {
  for (const waiter of generation.waiters) {
    if (waiter.until === until && generation.waiters.delete(waiter)) waiter.settle();
  }
}

function parseFrame(text: string): DaemonFrame | undefined {
  try {
    const frame: unknown = JSON.parse(text);
    return isRecord(frame) ? (frame as unknown as DaemonFrame) : undefined;
  } catch {
    return undefined;
  }
}

function announcedEnd(reason: unknown, info: ErrorInfo | undefined): TransportEnd {
  if (reason === "update") return { kind: "update", error: new DaemonClientError("daemon_updating") };
  if (!isRecord(info)) return { kind: "final", error: new DaemonClientError("daemon_shutdown") };
  return { kind: "final", error: new DaemonCommandError({ code: info.code, storeRef: info.storeRef }) };
}
