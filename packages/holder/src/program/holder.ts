import type { Socket } from "node:net";
import { identify } from "../process-table.js";
import {
  type AgentExit,
  type AgentLaunch,
  type Frame,
  type Greeting,
  type Hello,
  jsonFrame,
  jsonOf,
  NO_BYTES,
  type Refusal,
  readFrames,
  ToDaemon,
  ToHolder,
  UMASK_CAPABILITY,
  writeFrame,
} from "../wire.js";
import { type Agent, SHORT_GRACE_MS, startAgent } from "./agent.js";
import { Backlog } from "./backlog.js";
import type { OutputPipe } from "./output-pipe.js";

export interface HolderHandlers {
  /** A daemon has said to start. */
  onStart(): void;
  /** The holder has no more work, and can exit. */
  onDone(): void;
}

type Stage =
  | { name: "inert" }
  /** Stopped before it was told to start. */
  | { name: "withdrawn" }
  | { name: "unstartable" }
  | { name: "running" | "exited"; agent: Agent };

/** Relays between one agent and the newest daemon. */
export class Holder {
  readonly #incarnation: string;
  readonly #output: OutputPipe;
  readonly #handlers: HolderHandlers;
  readonly #identity = identify(process.pid);
  readonly #backlog = new Backlog();
  #stage: Stage = { name: "inert" };
  #link: Socket | undefined;
  #newest = { epoch: Number.NEGATIVE_INFINITY, arrival: 0 };
  #arrivals = 0;
  #lastInput = 0;
  #abandoned = false;

  constructor(incarnation: string, output: OutputPipe, handlers: HolderHandlers) {
    this.#incarnation = incarnation;
    this.#output = output;
    this.#handlers = handlers;
  }

  get isLinked(): boolean {
    return this.#link !== undefined;
  }

  get #agent(): Agent | undefined {
    return "agent" in this.#stage ? this.#stage.agent : undefined;
  }

  accept(socket: Socket): void {
    const arrival = ++this.#arrivals;
    socket.on("error", () => {});
    socket.on("drain", () => this.#flush());
    socket.on("close", () => {
      if (this.#link === socket) this.#link = undefined;
    });
    readFrames(socket, (frame) => {
      try {
        if (this.#link === socket) this.#handleFrame(socket, frame);
        else if (frame.type === ToHolder.hello && socket.writable) this.#handleHello(socket, arrival, frame);
        else socket.destroy();
      } catch {
        // A malformed frame closes its sender's link, and does not affect the agent.
        socket.destroy();
      }
    });
  }

  /** Ends the agent, and is then done without waiting for any daemon. */
  abandon(): void {
    this.#abandoned = true;
    if (this.#stage.name === "running") this.#stage.agent.stop(SHORT_GRACE_MS);
    else this.#handlers.onDone();
  }

  #handleHello(socket: Socket, arrival: number, hello: Frame): void {
    const { incarnation, epoch } = jsonOf<Hello>(hello);
    // Within an epoch the later connection wins, so an attempt that timed out cannot displace its own retry.
    const isNewest = epoch > this.#newest.epoch || (epoch === this.#newest.epoch && arrival > this.#newest.arrival);
    if (incarnation !== this.#incarnation || !isNewest) {
      const refusal: Refusal = { code: incarnation === this.#incarnation ? "stale_epoch" : "wrong_incarnation" };
      writeFrame(socket, jsonFrame(ToDaemon.refusal, refusal));
      socket.end();
      return;
    }
    this.#link?.destroy();
    this.#link = socket;
    this.#newest = { epoch, arrival };
    const greeting: Greeting = {
      capabilities: [UMASK_CAPABILITY],
      holder: this.#identity,
      started: this.#stage.name !== "inert" && this.#stage.name !== "withdrawn",
      lastInput: this.#lastInput,
      lastOutput: this.#backlog.lastNumber,
    };
    writeFrame(socket, jsonFrame(ToDaemon.greeting, greeting));
    this.#backlog.rewind();
    this.#acknowledge(socket, hello.number);
  }

  #handleFrame(link: Socket, frame: Frame): void {
    if (frame.type === ToHolder.line) this.#deliver(frame);
    else if (frame.type === ToHolder.acknowledge) this.#acknowledge(link, frame.number);
    else if (frame.type === ToHolder.start) this.#start(jsonOf<AgentLaunch>(frame));
    else if (frame.type === ToHolder.stop) this.#stop(jsonOf<{ graceMs: number }>(frame).graceMs);
    else if (frame.type === ToHolder.askStderr) {
      const payload = Buffer.from(this.#agent?.stderrTail ?? "");
      writeFrame(link, { type: ToDaemon.stderr, number: 0, count: 0, payload });
    }
  }

  #start(launch: AgentLaunch): void {
    if (this.#stage.name !== "inert") return;
    this.#handlers.onStart();
    const agent = startAgent(launch, this.#output, {
      onLines: (bytes, count) => {
        this.#backlog.addLines(bytes, count);
        this.#flush();
      },
      onExit: (exit) => this.#recordExit(exit),
    });
    this.#stage = agent ? { name: "running", agent } : { name: "unstartable" };
    if (agent) this.#backlog.addStarted(agent.identity);
    this.#flush();
  }

  #deliver({ number, payload }: Frame): void {
    if (number <= this.#lastInput || !this.#agent) return;
    this.#lastInput = number;
    this.#agent.write(payload);
  }

  #stop(graceMs: number): void {
    if (this.#stage.name === "running") this.#stage.agent.stop(graceMs);
    if (this.#stage.name !== "inert") return;
    this.#stage = { name: "withdrawn" };
    this.#recordExit({ code: null, signal: null, stderrTail: "" });
  }

  #recordExit(exit: AgentExit): void {
    if (this.#stage.name === "running") this.#stage = { name: "exited", agent: this.#stage.agent };
    this.#backlog.addExit(exit);
    this.#flush();
    if (this.#abandoned) this.#handlers.onDone();
  }

  #acknowledge(link: Socket, number: number): void {
    this.#backlog.acknowledge(number);
    // The empty write completes after a greeting that is still on its way.
    if (this.#backlog.isExitAcknowledged) link.write(NO_BYTES, () => this.#handlers.onDone());
    else this.#flush();
  }

  #flush(): void {
    const link = this.#link;
    while (link?.writable && !link.writableNeedDrain) {
      const frame = this.#backlog.takeUnsent();
      if (!frame) break;
      writeFrame(link, frame);
    }
    this.#agent?.setPaused(this.#backlog.isFull);
  }
}
