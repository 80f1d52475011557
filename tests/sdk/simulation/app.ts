// The SDK's caller: real connections that share one real client.

import { type ConnectionEvent, DaemonAgentConnection, DaemonClient } from "@holdfast/agent-connection";
import type { Clock } from "./clock.js";
import { CANARY, CORRELATED, OFFERS } from "./daemon.js";
import { Model } from "./model.js";
import type { Referee } from "./referee.js";
import type { Call, Kind } from "./story.js";
import { type AttachCall, noteValidation, type User } from "./user.js";
import type { Wire } from "./wire.js";

export class App {
  readonly client: DaemonClient;
  /** The three connections that steps name. */
  readonly slots: User[];
  /** Ends each `recoverDaemon` callback that is running. */
  readonly recoveries: ((succeeds: boolean) => void)[] = [];
  readonly #clock: Clock;
  readonly #referee: Referee;
  readonly #wire: Wire;

  constructor(clock: Clock, referee: Referee, wire: Wire) {
    this.#clock = clock;
    this.#referee = referee;
    this.#wire = wire;
    this.client = new DaemonClient(wire.daemon.connector);
    this.slots = [this.#open("A", "usual"), this.#open("B", "usual"), this.#open("A", "withoutUi")];
  }

  call(call: Call): void {
    const user = this.slots["who" in call ? call.who : 0] as User;
    const { connection, model } = user;
    switch (call.do) {
      case "attach":
      case "reattach":
        this.attach(user, call.do === "reattach" ? call.route : undefined);
        break;
      case "correlated":
        this.#callCorrelated(user, call.method);
        break;
      case "snapshot":
        this.#referee.watch(connection.getInitialSnapshot());
        break;
      case "peer": {
        const type = call.command === "detach" ? "detach" : "attach";
        const capabilities = call.command === "attach" ? OFFERS.full.slice(0, -1) : ["attach_snapshot"];
        this.#referee.watch(this.client.call({ type, activeSessionId: call.route, clientId: "peer", capabilities }));
        break;
      }
      case "dispose":
      case "renew":
        model.end();
        user.isDisposed = true;
        this.#referee.watch(connection.dispose());
        if (call.do === "renew") this.slots[call.who] = this.#open(call.route, call.kind);
        break;
      case "reset":
        this.#wire.onClose();
        this.client.resetTransportForReconnect();
        break;
      case "close":
        for (const each of this.#referee.users) each.model.end();
        this.client.close();
    }
  }

  attach(user: User, target?: string): void {
    const { connection, model } = user;
    const route = target ?? connection.activeSessionId;
    const call: AttachCall = { route, outcome: "pending", isSuperseded: false, commands: [], wasValidated: false };
    noteValidation(user);
    for (const earlier of user.calls) earlier.isSuperseded = true;
    user.calls.push(call);
    model.retire();
    this.#referee.watch(target ? connection.reattach(target) : connection.attach(), (error) => {
      call.outcome = "settled";
      this.#referee.require(
        error || call.wasValidated,
        `${user.name}: an attach resolved without a valid answer of its own`,
      );
      const { attachment } = model;
      if (error && attachment?.mayGiveUp && call.commands.includes(attachment.command)) model.retire();
    });
  }

  #callCorrelated({ connection, name }: User, method: string): void {
    const wasProved = connection.supportsNegotiatedCapability(CORRELATED);
    const writesBefore = this.#wire.correlatedWrites;
    const calls: Record<string, () => Promise<unknown>> = {
      submit: () => connection.submitCorrelatedPrompt(CANARY, { correlationId: CANARY }),
      cancel: () => connection.cancelPromptLifecycle(CANARY),
      lifecycles: () => connection.getPromptLifecycles(),
    };
    this.#referee.watch(calls[method]?.(), (error) => {
      if (wasProved) return;
      this.#referee.require(
        error?.code === "capability_not_proved",
        `${name}: a correlated call without proof was not refused`,
      );
      this.#referee.reach("correlated call refused");
    });
    const writes = this.#wire.correlatedWrites - writesBefore;
    this.#referee.require(
      writes === Number(wasProved),
      `${name}: a call wrote ${writes} commands with the proof ${wasProved}`,
    );
  }

  #open(route: string, kind: Kind): User {
    const recoverDaemon = () =>
      new Promise<void>((resolve, reject) => {
        this.recoveries.push((succeeds) => (succeeds ? resolve() : reject(new Error(CANARY))));
      });
    const connection = new DaemonAgentConnection(this.client, route, {
      recoverDaemon: kind === "fragile" ? undefined : recoverDaemon,
      supportsExtensionUi: kind !== "withoutUi",
      acpUpdates: kind === "inLog",
    });
    const user: User = {
      name: `connection ${this.#referee.users.length}`,
      id: this.#clock.lastId,
      connection,
      model: new Model(),
      heard: new Set(),
      lastHeard: new Map(),
      inListener: [],
      calls: [],
      status: "connected",
      isDisposed: false,
      overflows: 0,
    };
    if (this.client.isClosed) user.model.end();
    connection.subscribe((event) => this.#onEvent(user, event));
    this.#referee.users.push(user);
    return user;
  }

  #onEvent(user: User, event: ConnectionEvent): void {
    this.#referee.checkEvent(user, event);
    const call = user.inListener.shift();
    if (!call) return;
    this.#referee.reach("call from a listener");
    // This call may empty a peer's full queue before that peer hears the frame that would overflow it.
    for (const { model, overflows } of this.#referee.users) model.mustHaveOverflowed &&= overflows > 0;
    // The recovery is over once it brings a snapshot, and this call may end the attachment before "connected" is told.
    if (event.type === "session_resynced" || event.type === "session_replaced") user.status = "interrupted";
    this.call(call);
    this.#referee.checkNoFalseProof();
  }
}
