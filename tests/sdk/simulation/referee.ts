// Holds what each connection shows its app to its model, and keeps the breaches.

import { type ConnectionEvent, HoldfastError } from "@holdfast/agent-connection";
import { flush } from "./clock.js";
import { CANARY, CORRELATED, type Frame } from "./daemon.js";
import type { User } from "./user.js";

const WATCHED = [CORRELATED, "event_sequence", "extension_ui", "acp_updates_v1"];

export class Referee {
  /** Every connection so far. */
  readonly users: User[] = [];
  /** Kept, because the SDK drops what a listener throws. */
  readonly breaches: string[] = [];
  readonly reach: (milestone: string) => void;
  /** How many watched calls still wait. */
  unsettled = 0;
  hasFlooded = false;
  hasUpdated = false;

  constructor(reach: (milestone: string) => void) {
    this.reach = reach;
  }

  checkEvent(user: User, event: ConnectionEvent): void {
    const { name, model, connection } = user;
    const loose = event as Frame;
    const isCorrelated =
      loose.lifecycle ?? loose.attribution ?? loose.event?.promptCorrelationId ?? loose.snapshot?.promptLifecycles;
    this.require(!isCorrelated || model.verdict(CORRELATED) !== false, `${name}: ${event.type} shown without proof`);
    if (loose.cursor) {
      const isInOrder = loose.cursor.sequence > (user.lastHeard.get(connection.activeSessionId) ?? 0);
      this.require(isInOrder, `${name}: an event came twice or out of order`);
      user.lastHeard.set(connection.activeSessionId, loose.cursor.sequence);
      user.heard.add(loose.cursor.sequence);
    }
    if (event.type === "session_resynced") this.reach("resynced");
    if (event.type === "connection_status") {
      user.status = event.status;
      if (event.status === "connected") {
        this.require(!model.hasEnded, `${name}: "connected" came after its end`);
        this.reach(this.hasUpdated ? "recovered from an update" : "recovered");
      }
    }
    if (event.type === "closed") this.#onClosedEvent(user, event);
    this.require(!user.isDisposed, `${name}: ${event.type} came after dispose`);
    this.checkNoFalseProof();
  }

  #onClosedEvent(user: User, { code, error }: ConnectionEvent & { type: "closed" }): void {
    this.reach(code);
    this.require(!error.includes(CANARY), `${user.name}: "closed" quotes the daemon`);
    user.status = "closed";
    if (code !== "held_frames_overflow") return;
    this.require(this.hasFlooded && ++user.overflows === 1, `${user.name}: an overflow without cause`);
    user.model.end();
  }

  checkNoFalseProof(): void {
    for (const { connection, model, name } of this.users) {
      for (const capability of WATCHED) {
        if (model.verdict(capability) === false && connection.supportsNegotiatedCapability(capability)) {
          this.breaches.push(`${name}: ${capability} is proved, and the model says false`);
        }
      }
    }
  }

  checkProofs(): void {
    this.checkNoFalseProof();
    for (const { connection, model, name, heard, overflows, isDisposed } of this.users) {
      if (model.mustHaveOverflowed && !isDisposed) this.require(overflows === 1, `${name}: it held too much`);
      const { attachment } = model;
      const proved = WATCHED.filter((capability) => model.verdict(capability));
      if (!attachment || proved.length === 0) continue;
      const missing = proved.find((capability) => !connection.supportsNegotiatedCapability(capability));
      this.require(!missing, `${name}: ${missing} is not proved, and the model says true`);
      const isThere = connection.activeSessionId === attachment.route;
      this.require(isThere && connection.sessionId === attachment.conversation, `${name}: it is on another session`);
      const owed = attachment.owed?.splice(0) ?? [];
      const hasAll = !proved.includes(CORRELATED) || owed.every((sequence) => heard.has(sequence));
      this.require(hasAll, `${name}: an event was lost`);
    }
  }

  async settle(): Promise<void> {
    await flush();
    this.checkProofs();
    for (const user of this.users) {
      const waitsInVain = user.calls.some((call) => call.isSuperseded && call.outcome === "pending");
      this.require(!waitsInVain, `${user.name}: an older attach waits for a newer one`);
      user.calls = user.calls.slice(-1);
    }
  }

  watch(promise: Promise<unknown> | undefined, onSettled?: (error?: HoldfastError) => void): void {
    this.unsettled++;
    const settle = (error?: HoldfastError) => {
      this.unsettled--;
      onSettled?.(error);
    };
    promise?.then(
      () => settle(),
      (error) => {
        const isClean = error instanceof HoldfastError && !`${error.message} ${error.cause}`.includes(CANARY);
        this.require(isClean, `a call rejected with ${error}`);
        this.reach(error.code);
        settle(error);
      },
    );
  }

  require(holds: unknown, breach: string): void {
    if (!holds) this.breaches.push(breach);
  }
}
