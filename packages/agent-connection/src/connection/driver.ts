import {
  type AnyCommand,
  type DaemonClient,
  DaemonClientError,
  type DaemonLink,
  type Envelope,
  HoldfastError,
  Listeners,
  linkOf,
  type Reply,
  startTimer,
} from "@holdfast/daemon-client";
import { type DaemonFrame, type LaunchEnv, SESSION_CONTROL } from "@holdfast/protocol";
import { isCurrent, step } from "./attachment.js";
import type { Effect, Input, Owner, State } from "./attachment-state.js";
import { DaemonAgentConnectionError } from "./errors.js";
import { Outbox } from "./outbox.js";
import { reconnect } from "./reconnect.js";
import type { ConnectionEvent, DaemonAgentConnectionOptions } from "./types.js";

const HELLO_TIMEOUT_MS = 10_000;
const IGNORE_REPLY: Reply = { onResponse() {}, onFailure() {} };

/** The shell around the attachment machine: it feeds it what happens, and does what it says. It decides nothing. */
export class Driver {
  readonly listeners: Listeners<ConnectionEvent> = new Listeners();
  readonly outbox: Outbox;
  readonly #client: DaemonClient;
  readonly #link: DaemonLink;
  readonly #options: DaemonAgentConnectionOptions;
  readonly #stopObserving: () => void;
  /** How to stop each owner's one piece of work. */
  readonly #work = new Map<Owner, () => void>();
  readonly #ownCommands = new WeakSet<Envelope>();
  readonly #pendingEvents: ConnectionEvent[] = [];
  #currentFrame: DaemonFrame | undefined;
  #isEmitting = false;
  #state: State;

  constructor(client: DaemonClient, options: DaemonAgentConnectionOptions, state: State) {
    const link = linkOf(client);
    this.#client = client;
    this.#link = link;
    this.#options = options;
    this.#state = state;
    this.outbox = new Outbox(link, () => this.#state);
    this.#stopObserving = link.observe({
      onGreeted: (greeting) => this.feed({ type: "greeted", greeting }),
      onFrame: (frame) => {
        this.#currentFrame = frame;
        this.feed({ type: "frame", frame });
      },
      onEnd: (end) => this.feed({ type: "transport_ended", end }),
      onRouting: (envelope, response) => {
        if (!this.#ownCommands.has(envelope)) this.feed({ type: "peer", command: envelope.command, response });
      },
    });
  }

  get state(): State {
    return this.#state;
  }

  /** The state after a frame that a peer has received and this connection has not. A peer's listener can ask then. */
  get comingState(): State {
    const frame = this.#link.frameUnderWay;
    return frame && frame !== this.#currentFrame ? step(this.#state, { type: "frame", frame }).state : this.#state;
  }

  /** The state changes before this returns, also when a listener is the caller. */
  feed(input: Input): void {
    if (input.type === "dispose") this.#pendingEvents.length = 0;
    this.#apply(input);
    if (this.#isEmitting) return;
    // Events are emitted one at a time, so that all listeners see the same order.
    this.#isEmitting = true;
    for (;;) {
      const event = this.#pendingEvents.shift();
      const { phase } = this.#state;
      if (event) this.listeners.emit(event);
      else if (phase.kind === "attached" && phase.backlog.length > 0) this.#apply({ type: "next" });
      else break;
    }
    this.#isEmitting = false;
  }

  #apply(input: Input): void {
    const before = this.#state;
    const { state, effects } = step(before, input);
    this.#state = state;
    const phaseChanged = state.phase !== before.phase;
    if (phaseChanged) {
      for (const owner of this.#work.keys()) if (!isCurrent(state, owner)) this.#stop(owner);
      if (state.phase.kind === "ended") this.#stopObserving();
    }
    for (const effect of effects) this.#perform(effect);
    if (phaseChanged) this.outbox.review();
  }

  #perform(effect: Effect): void {
    if ("owner" in effect) {
      this.#stop(effect.owner);
      const stop = this.#start(effect);
      if (isCurrent(this.#state, effect.owner)) this.#work.set(effect.owner, stop);
      else stop();
    } else if (effect.type === "emit") this.#pendingEvents.push(effect.event);
    else if (effect.type === "settle") effect.error ? effect.caller.reject(effect.error) : effect.caller.resolve();
    else if (effect.type === "detach") {
      this.#link.send(this.#prepare({ type: "detach", activeSessionId: effect.route }), IGNORE_REPLY);
    } else this.#link.drop("update", new DaemonClientError("daemon_updating"));
  }

  /** Returns the function that stops the work. */
  #start(work: Extract<Effect, { owner: Owner }>): () => void {
    const { owner } = work;
    const fail = (error: HoldfastError): void => this.feed({ type: "failed", owner, error });
    switch (work.type) {
      case "request":
        return this.#request(owner, work.command, fail);
      case "deadline": {
        const timer = startTimer(work.afterMs, () => fail(new DaemonAgentConnectionError(work.code)));
        return () => clearTimeout(timer);
      }
      case "await_hello":
        this.#link.waitForHello(HELLO_TIMEOUT_MS).then(() => this.feed({ type: "connected", owner }), fail);
        return () => {};
      case "reconnect": {
        const wanted = new AbortController();
        reconnect(this.#client, { ...work, recoverDaemon: this.#options.recoverDaemon, signal: wanted.signal }).then(
          (movedTo) => this.feed({ type: "connected", owner, movedTo }),
          // What the user's callback threw may hold anything, so it goes no further.
          () => fail(new DaemonClientError("connect_failed")),
        );
        return () => wanted.abort();
      }
    }
  }

  #request(owner: Owner, command: AnyCommand, onFailure: (error: HoldfastError) => void): () => void {
    const takesEnv = "capabilities" in command && (this.#options.ownedSession || this.#link.offers(SESSION_CONTROL));
    let envelope: Envelope;
    try {
      envelope = this.#prepare(takesEnv ? { ...command, launchEnv: this.#launchEnv() } : command);
    } catch (error) {
      onFailure(error instanceof HoldfastError ? error : new DaemonClientError("unsendable_command"));
      return () => {};
    }
    return this.#link.send(envelope, {
      onFailure,
      onResponse: (response) => {
        if (!response.success) return onFailure(envelope.refusal(response));
        const peerCommands = this.#link.unansweredRouting
          .filter((other) => !this.#ownCommands.has(other))
          .map((other) => other.command);
        this.feed({ type: "answered", owner, data: response.data, peerCommands });
      },
    });
  }

  #prepare(command: AnyCommand): Envelope {
    const envelope = this.#link.prepare(command);
    this.#ownCommands.add(envelope);
    return envelope;
  }

  #launchEnv(): LaunchEnv {
    const entries = Object.entries(this.#options.launchEnv ?? process.env);
    return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  }

  #stop(owner: Owner): void {
    this.#work.get(owner)?.();
    this.#work.delete(owner);
  }
}
