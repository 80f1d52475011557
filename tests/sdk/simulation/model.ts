// What the SDK's contract says of one connection's proof. It is told of calls, of the wire and of which frames are
// lies, and shares no code with the SDK.

import { CORRELATED, type Frame, type Packet } from "./daemon.js";

const MAX_HELD_FRAMES = 128;
const MAX_HELD_BYTES = 256 * 1024;

/** The newest attach that the connection wrote, and what has become of it. */
interface Attachment {
  readonly command: Frame;
  readonly route: string;
  /** Offered and requested, then also echoed. */
  proof: string[];
  awaits: "answer" | "snapshot" | "replacement" | "lifecycles" | "nothing";
  conversation?: string;
  /** The snapshots whose end would commit it. */
  streams: Set<string>;
  queryId?: string;
  /** Something happened after which the contract allows the SDK to give the proof up. */
  mayGiveUp: boolean;
  heldFrames: number;
  /** The sequence numbers that listeners must have heard once the proof is true. */
  owed: number[] | undefined;
}

export class Model {
  attachment: Attachment | undefined;
  /** For good: disposed, closed or overflowed. */
  hasEnded = false;
  mustHaveOverflowed = false;
  /** The last attach that got a valid answer and a whole snapshot while it was the newest. */
  validated: Frame | undefined;

  /** `undefined` where the contract allows either answer. */
  verdict(capability: string): boolean | undefined {
    const { attachment } = this;
    if (attachment?.awaits !== "nothing" || !attachment.proof.includes(capability)) return false;
    return attachment.mayGiveUp ? undefined : true;
  }

  /** Whether the connection itself may ask for a replacement's lifecycles. */
  mayReconcile({ type, activeSessionId, sessionId }: Frame): boolean {
    const { awaits, route, conversation } = this.attachment ?? {};
    const isOurs = route === activeSessionId && conversation === sessionId;
    return type === "get_prompt_lifecycles" && awaits === "lifecycles" && isOurs;
  }

  /** A call of `attach` or `reattach`, or the transport's end. */
  retire(): void {
    this.attachment = undefined;
  }

  end(): void {
    this.hasEnded = true;
    this.retire();
  }

  /** A deadline passes, and it may be that of what the attachment waits for. */
  onTimer(): void {
    if (this.attachment && this.attachment.awaits !== "nothing") this.attachment.mayGiveUp = true;
  }

  onOwnAttach(command: Frame, offer: string[], mayGiveUp: boolean): void {
    const proof = command.capabilities.filter((name: string) => offer.includes(name));
    const owed = command.capabilities.includes("acp_updates_v1") ? undefined : [];
    const fresh = { awaits: "answer", streams: new Set<string>(), heldFrames: 0 } as const;
    if (!this.hasEnded) this.attachment = { ...fresh, command, route: targetOf(command), proof, mayGiveUp, owed };
  }

  /** Any other command on the socket. */
  onCommand(command: Frame): void {
    const { attachment } = this;
    if (!attachment) return;
    if (this.mayReconcile(command)) attachment.queryId = command.id;
    else if (undoes(command, attachment)) attachment.proof = [];
  }

  /** `answered` is the command that a response is to, and `unanswered` those of others that still wait. */
  onPacket(packet: Packet, answered: Frame | undefined, unanswered: Frame[]): void {
    const { attachment } = this;
    if (!attachment) return;
    if (answered === attachment.command) this.#onAnswer(attachment, packet, unanswered);
    else if (answered) this.#onOtherAnswer(attachment, packet, answered);
    else if (packet.frame.activeSessionId === attachment.route) this.#onSessionFrame(attachment, packet);
  }

  #onAnswer(attachment: Attachment, { frame, isLie }: Packet, unanswered: Frame[]): void {
    if (!frame.success || isLie) {
      this.retire();
      return;
    }
    const { client, snapshot, snapshotStream } = frame.data;
    attachment.proof = attachment.proof.filter((name) => client?.capabilities.includes(name));
    // The daemon may yet carry these out. The wire does not show whose a detach is.
    for (const command of unanswered.filter((each) => undoes(each, attachment))) {
      if (command.type === "detach") attachment.mayGiveUp = true;
      else attachment.proof = [];
    }
    attachment.conversation = snapshot?.state.sessionId;
    attachment.awaits = "snapshot";
    // A bare summary may be followed by a read of the messages.
    if (!snapshot) attachment.mayGiveUp = true;
    if (snapshotStream) attachment.streams.add(snapshotStream.id);
    else this.#commit(attachment);
  }

  #onOtherAnswer(attachment: Attachment, { frame, isLie }: Packet, answered: Frame): void {
    if (answered.id === attachment.queryId && attachment.awaits === "lifecycles") {
      if (!frame.success || isLie) attachment.proof = [];
      this.#commit(attachment);
    }
    const isPeers = answered.type.endsWith("attach") && answered.clientId !== attachment.command.clientId;
    if (!isPeers || !frame.success || attachment.awaits === "answer") return;
    const echo = frame.data.client?.capabilities;
    if (isLie || !echo) attachment.mayGiveUp = true;
    else if (String(echo) !== String(attachment.proof)) attachment.proof = [];
  }

  #onSessionFrame(attachment: Attachment, packet: Packet): void {
    const { frame } = packet;
    if (frame.type === "session_closed") this.retire();
    else if (/^(session_event|prompt_lifecycle|extension_ui_request)$/.test(frame.type))
      this.#onEvent(attachment, frame);
    else if (attachment.awaits === "answer") {
      // The answer is newer than all that comes before it, but what was held goes with its conversation.
      if (frame.type === "session_replaced") attachment.heldFrames = 0;
    } else if (frame.type === "session_detached") this.retire();
    else if (frame.type === "session_replaced") this.#onReplaced(attachment, frame);
    else if (frame.type === "session_resynced") this.#onResynced(attachment, frame);
    else this.#onSnapshotFrame(attachment, packet);
  }

  #onEvent(attachment: Attachment, frame: Frame): void {
    const { awaits, command } = attachment;
    if (awaits !== "answer") attachment.owed?.push(frame.meta.sequence);
    const isCorrelated = frame.type === "prompt_lifecycle" || frame.attribution;
    const isHeld = awaits !== "nothing" && !(awaits === "answer" && command.resumeCursor);
    if (!isHeld || !isCorrelated || !attachment.proof.includes(CORRELATED) || attachment.mayGiveUp) return;
    if (++attachment.heldFrames > MAX_HELD_FRAMES || frame.padding.length > MAX_HELD_BYTES) {
      this.mustHaveOverflowed = true;
      this.retire();
    }
  }

  #onReplaced(attachment: Attachment, { state, snapshotFollows }: Frame): void {
    if (attachment.awaits === "snapshot") this.retire();
    else if (state.sessionId !== attachment.conversation) {
      const inline = attachment.proof.includes(CORRELATED) ? "lifecycles" : "nothing";
      attachment.awaits = snapshotFollows ? "replacement" : inline;
      attachment.conversation = state.sessionId;
      attachment.streams.clear();
      attachment.queryId = undefined;
      attachment.heldFrames = 0;
      attachment.owed &&= [];
    }
  }

  #onResynced(attachment: Attachment, { snapshot }: Frame): void {
    attachment.owed &&= [];
    if (attachment.awaits === "snapshot") this.retire();
    else if (snapshot.state.sessionId === attachment.conversation) this.#commit(attachment);
  }

  #onSnapshotFrame(attachment: Attachment, { frame, isLie }: Packet): void {
    const { awaits, streams } = attachment;
    if (streams.has(frame.snapshotId)) {
      const isSpoiled = isLie || frame.type === "session_snapshot_failed";
      if (isSpoiled && awaits === "snapshot") this.retire();
      else if (isSpoiled) streams.delete(frame.snapshotId);
      else if (frame.type === "session_snapshot_end") this.#commit(attachment);
    } else if (frame.type === "session_snapshot_begin" && frame.purpose !== "attach" && awaits !== "snapshot") {
      const isOfConversation = frame.snapshot.state.sessionId === attachment.conversation;
      if (awaits === "replacement" && isOfConversation) streams.add(frame.snapshotId);
      // A snapshot of another conversation may be taken for a replacement, and either of two may be the one followed.
      if (awaits === "nothing" ? !isOfConversation : streams.size > 1) attachment.mayGiveUp = true;
      // A resync stands in for events.
      if (awaits === "nothing" || frame.purpose === "resync") attachment.owed = undefined;
    }
  }

  #commit(attachment: Attachment): void {
    attachment.awaits = "nothing";
    attachment.streams.clear();
    attachment.heldFrames = 0;
    this.validated = attachment.command;
  }
}

export function targetOf(command: Frame): string {
  return command.targetActiveSessionId ?? command.activeSessionId;
}

/** Whether a peer's command touches the same session, or changes the socket's capabilities. */
function undoes(command: Frame, ours: Attachment): boolean {
  if (!/^(attach|reattach|detach)$/.test(command.type)) return false;
  if (command.activeSessionId === ours.route || targetOf(command) === ours.route) return true;
  return command.type !== "detach" && String(command.capabilities) !== String(ours.command.capabilities);
}
