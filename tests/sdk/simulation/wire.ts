// Carries frames between the daemon and the client, tells the models of each, and checks what the client writes.

import { encodeFrame } from "@holdfast/protocol";
import { CORRELATED, Daemon, type Frame, OFFERS, type Packet } from "./daemon.js";
import { targetOf } from "./model.js";
import type { Referee } from "./referee.js";
import { noteValidation, type User } from "./user.js";

const CORRELATED_COMMAND = /^(submit_correlated_prompt|cancel_correlated_prompt|get_prompt_lifecycles)$/;

export class Wire {
  readonly daemon = new Daemon({ onWrite: (command) => this.#onWrite(command), onClose: () => this.onClose() });
  correlatedWrites = 0;
  readonly #referee: Referee;
  readonly #unanswered = new Map<string, Frame>();
  readonly #written = new Set<string>();
  #reading: Frame | undefined;

  constructor(referee: Referee) {
    this.#referee = referee;
  }

  read(count: number): void {
    const { socket } = this.daemon;
    for (let left = count; socket && left > 0; left--) {
      const next = socket.outbound.shift();
      if (!next) return;
      // What a transport reports after its end must count for nothing, so the model is not told.
      const isCurrent = socket === this.daemon.socket;
      if (next === "open") socket.handlers.onOpen();
      else if (next === "end") {
        if (isCurrent) this.onClose();
        socket.handlers.onEnd();
      } else {
        const milestones = isCurrent ? this.#tellModels(next) : [];
        this.#reading = next.frame;
        socket.handlers.onData(Buffer.from(encodeFrame(next.frame)));
        this.#reading = undefined;
        for (const milestone of milestones) this.#referee.reach(milestone);
      }
      this.#referee.checkProofs();
    }
  }

  onClose(): void {
    for (const { model } of this.#referee.users) model.retire();
    this.#unanswered.clear();
  }

  /** Gives the milestones that this packet reaches. */
  #tellModels(packet: Packet): string[] {
    const answered = packet.frame.type === "response" ? this.#unanswered.get(packet.frame.id) : undefined;
    if (answered) this.#unanswered.delete(answered.id);
    const milestones = [];
    for (const user of this.#referee.users) {
      const { model, id } = user;
      if (!model.attachment) continue;
      const { awaits, owed } = model.attachment;
      const ofOthers = [...this.#unanswered.values()].filter(({ clientId }) => !clientId?.endsWith(id));
      model.onPacket(packet, answered, ofOthers);
      noteValidation(user);
      if (awaits === "nothing" || !model.verdict(CORRELATED)) continue;
      milestones.push("proved");
      if (awaits === "replacement") milestones.push("proved after a chunked replacement");
      if (awaits === "lifecycles") milestones.push("proved after an inline replacement");
      if (owed?.length) milestones.push("held frames released");
      if (this.#referee.users.some((other) => other !== user && other.model.verdict(CORRELATED))) {
        milestones.push("two proved at once");
      }
    }
    return milestones;
  }

  #onWrite(command: Frame): void {
    if (command.type === "ack_result") return;
    if (CORRELATED_COMMAND.test(command.type)) {
      const mayWrite = ({ model }: User) =>
        model.mayReconcile(command) ||
        (model.verdict(CORRELATED) !== false && model.attachment?.route === command.activeSessionId);
      this.#referee.require(this.#referee.users.some(mayWrite), `${command.type} was sent without proof`);
      this.#referee.reach(this.#written.has(command.id) ? "correlated command resent" : "correlated command sent");
      this.correlatedWrites++;
    }
    this.#written.add(command.id);
    this.#unanswered.set(command.id, command);
    for (const user of this.#referee.users) {
      const wasProved = user.model.verdict(CORRELATED);
      if (command.clientId?.endsWith(user.id)) this.#onOwnAttach(user, command);
      else {
        user.model.onCommand(command);
        if (wasProved && !user.model.verdict(CORRELATED)) this.#referee.reach("proof undone by a peer");
      }
    }
  }

  #onOwnAttach({ model, calls, name }: User, command: Frame): void {
    const offer = this.daemon.socket?.offer ?? [];
    const isOffered = command.capabilities.every((capability: string) => offer.includes(capability));
    this.#referee.require(isOffered && offer !== OFFERS.malformed, `${name}: it requested what was not offered`);
    this.#referee.require(!model.hasEnded, `${name}: it attached after its end`);
    const call = calls.at(-1);
    if (call?.outcome === "pending" && !call.wasValidated) {
      call.commands.push(command);
      // After an update a conversation may be behind another route.
      this.#referee.require(
        this.#referee.hasUpdated || targetOf(command) === call.route,
        `${name}: an older attach went on`,
      );
    }
    // A peer's listener can call this connection before it has itself heard the frame that ends its session.
    model.onOwnAttach(command, offer, this.#reading?.type === "session_closed");
  }
}
