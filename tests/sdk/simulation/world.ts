// Plays a story: each step goes to the app, the daemon or the clock, and the referee looks after each.

import { App } from "./app.js";
import { Clock } from "./clock.js";
import { CANARY, CORRELATED, OFFERS } from "./daemon.js";
import { Referee } from "./referee.js";
import type { Step } from "./story.js";
import type { User } from "./user.js";
import { Wire } from "./wire.js";

const HEAVY_PADDING = "x".repeat(256 * 1024 + 1);
/** An exchange with an honest daemon that takes more rounds than this will never end. */
const MAX_ROUNDS = 50;

/** Throws at the first breach of the contract. `reach` is told of each milestone. */
export async function play(steps: Step[], reach: (milestone: string) => void): Promise<void> {
  const clock = new Clock();
  try {
    await new World(clock, reach).play(steps);
  } finally {
    clock.restore();
  }
}

class World {
  readonly #clock: Clock;
  readonly #referee: Referee;
  readonly #wire: Wire;
  readonly #app: App;

  constructor(clock: Clock, reach: (milestone: string) => void) {
    this.#clock = clock;
    this.#referee = new Referee(reach);
    this.#wire = new Wire(this.#referee);
    this.#app = new App(clock, this.#referee, this.#wire);
  }

  async play(steps: Step[]): Promise<void> {
    const opening: Step[] = [{ do: "flow" }, { do: "attach", who: 0 }];
    for (const step of [...opening, ...steps, { do: "heal", who: 0 }, { do: "close" }] as Step[]) {
      const waiting = this.#take(step);
      if (waiting) await waiting;
      this.#referee.checkProofs();
      if (!step.hurried) await this.#referee.settle();
      if (this.#referee.breaches.length > 0) break;
    }
    this.#referee.require(this.#referee.unsettled === 0, "a call still waits after the client was closed");
    this.#referee.require(this.#clock.timerCount === 0, "a timer still runs after the client was closed");
    if (this.#referee.breaches.length > 0) throw new Error(this.#referee.breaches[0]);
  }

  #take(step: Step): Promise<void> | undefined {
    const daemon = this.#wire.daemon;
    const user = this.#app.slots["who" in step ? step.who : 0] as User;
    const route = user.model.attachment?.route ?? user.connection.activeSessionId;
    switch (step.do) {
      case "flow":
        return this.#flow();
      case "heal":
        return this.#heal(user);
      case "wait":
        return this.#wait(step.ms);
      case "inListener":
        user.inListener.push(step.call);
        break;
      case "recoverDaemon":
        this.#app.recoveries.shift()?.(step.succeeds);
        break;
      case "serve":
        daemon.serve(step.position, step.manner);
        break;
      case "read":
        break;
      case "resume":
        daemon.resume();
        break;
      case "emit":
        daemon.emit(route, step.kind);
        break;
      case "flood":
        this.#referee.hasFlooded = true;
        if (step.by === "weight") daemon.emit(route, "lifecycle", HEAVY_PADDING);
        else for (let count = 0; count <= 128; count++) daemon.emit(route, "lifecycle");
        break;
      case "replace":
        daemon.replace(route, step.how, step.twice);
        break;
      case "resync":
        daemon.resync(route, step.how);
        break;
      case "stray":
        daemon.stray(route, step.part, step.purpose);
        break;
      case "endSession":
        this.#referee.hasUpdated ||= step.reason === "update";
        if (step.reason === "detached") daemon.detach(route);
        else daemon.send({ type: "session_closed", activeSessionId: route, reason: step.reason });
        break;
      case "drop":
        this.#drop(step);
        break;
      default:
        this.#app.call(step);
    }
    if ("read" in step) this.#wire.read(step.read === 99 ? Number.POSITIVE_INFINITY : step.read);
  }

  #drop({ why, offer }: Step & { do: "drop" }): void {
    const daemon = this.#wire.daemon;
    daemon.offer = offer;
    if (why === "update" || why === "move") {
      this.#referee.hasUpdated = true;
      daemon.send({ type: "daemon_closing", reason: "update" });
    }
    if (why === "move") daemon.moveConversations();
    if (why === "shutdown") daemon.send({ type: "daemon_closing", reason: "shutdown" });
    if (why === "garbage") daemon.send([CANARY]);
    daemon.socket?.outbound.push("end");
  }

  #wait(ms: number): Promise<void> {
    return this.#clock.advance(ms, () => {
      for (const { model } of this.#referee.users) model.onTimer();
    });
  }

  /** The daemon answers everything honestly, and the client reads it all. */
  async #flow(): Promise<void> {
    const daemon = this.#wire.daemon;
    if (!daemon.socket) this.#referee.watch(this.#app.client.connect());
    for (let round = 0; round < MAX_ROUNDS; round++) {
      for (const recover of this.#app.recoveries.splice(0)) recover(true);
      while (daemon.socket?.stalled.length) daemon.resume();
      while (daemon.socket?.inbound.length) daemon.serve(0, "honest");
      this.#wire.read(Number.POSITIVE_INFINITY);
      await this.#referee.settle();
      const { inbound = [], outbound = [] } = daemon.socket ?? {};
      if (inbound.length + outbound.length + this.#app.recoveries.length === 0) return;
    }
    this.#referee.require(false, "the exchange with an honest daemon does not end");
  }

  /** Whatever came before, an honest daemon ends every wait, and an attach to it is proved. */
  async #heal(user: User): Promise<void> {
    for (const { inListener } of this.#referee.users) inListener.length = 0;
    this.#wire.daemon.offer = "full";
    await this.#flow();
    if (this.#wire.daemon.socket?.offer !== OFFERS.full)
      this.#drop({ do: "drop", why: "loss", offer: "full", read: 0 });
    for (let round = 0; round < 3; round++) {
      await this.#flow();
      await this.#wait(1000);
    }
    await this.#flow();
    this.#referee.require(
      this.#referee.unsettled === 0,
      "a call still waits after an honest daemon has answered everything",
    );
    for (const { status, model, name } of this.#referee.users) {
      this.#referee.require(model.hasEnded || status !== "reconnecting", `${name}: it does not recover`);
    }
    if (user.model.hasEnded) return;
    this.#app.attach(user);
    await this.#flow();
    const isProved = user.connection.supportsNegotiatedCapability(CORRELATED);
    this.#referee.require(isProved, `${user.name}: no proof after an honest daemon has answered everything`);
  }
}
