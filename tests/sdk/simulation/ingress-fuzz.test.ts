import assert from "node:assert/strict";
import { DaemonAgentConnection, DaemonClient, HoldfastError } from "@holdfast/agent-connection";
import { encodeFrame } from "@holdfast/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { byteEdits, cut, cuts, editBytes, editValue, fuzz, oddValue } from "../../../packages/protocol/test/fuzzing.js";
import { Clock, flush } from "./clock.js";
import { CORRELATED, Daemon, type Frame, type Socket } from "./daemon.js";

const MAX_FRAME_BYTES = 2000;

class Rig {
  /** What was written to, and read from, the current transport. */
  log: ({ wrote: Frame } | { read: Frame })[] = [];
  readonly daemon = new Daemon({ onWrite: (wrote) => this.log.push({ wrote }), onClose: () => (this.log = []) });
  readonly client = new DaemonClient(this.daemon.connector, { maxInboundFrameBytes: MAX_FRAME_BYTES });
  readonly connection = new DaemonAgentConnection(this.client, "A", { recoverDaemon() {} });
  readonly calls: Promise<unknown>[] = [];
  #partial = "";

  get isProved(): boolean {
    return this.connection.supportsNegotiatedCapability(CORRELATED);
  }

  /** Keeps the call's error, if it has one. */
  start(call: Promise<unknown>): void {
    this.calls.push(
      call.then(
        () => undefined,
        (error) => error,
      ),
    );
  }

  /** Takes the frames that the daemon has to send, after it has answered what waits. */
  take(): Frame[] {
    const socket = this.daemon.socket as Socket;
    while (socket.inbound.length > 0) this.daemon.serve(0, "honest");
    const packets = socket.outbound.splice(0);
    if (packets.includes("open")) socket.handlers.onOpen();
    return packets.flatMap((packet) => (typeof packet === "string" ? [] : [packet.frame]));
  }

  feed(bytes: Buffer): void {
    const { socket } = this.daemon;
    const lines = (this.#partial + bytes.toString("latin1")).split("\n");
    this.#partial = lines.pop() as string;
    for (const line of lines.filter((each) => each !== "" && each !== "\r")) this.log.push({ read: parse(line) });
    socket?.handlers.onData(bytes);
    if (lines.length > 0 && this.isProved)
      assert(this.#admitsProof(), "the proof is true, and the bytes do not bear it out");
  }

  /** Lets the client read the next frames as they are, and gives the rest. */
  async pass(count = Number.POSITIVE_INFINITY): Promise<Frame[]> {
    const frames = this.take();
    for (const frame of frames.splice(0, count)) this.feed(Buffer.from(encodeFrame(frame)));
    await flush();
    return frames;
  }

  /** What any proof needs of the bytes: the offer, the echo of the last attach, its snapshot's end, and no ending. */
  #admitsProof(): boolean {
    const attaches = this.log.flatMap((entry) =>
      "wrote" in entry && entry.wrote.type === "attach" ? entry.wrote : [],
    );
    const attach = attaches.at(-1);
    const frames = this.log.flatMap((entry) => ("read" in entry ? [entry.read] : []));
    const [answer, ...later] = frames.slice(
      frames.findIndex(({ type, id }) => type === "response" && id === attach?.id),
    );
    const { client, snapshotStream, activeSessionId } = answer?.data ?? {};
    const ofSession = later.filter((frame) => frame.activeSessionId === "A");
    const hasEnded = ({ type, snapshotId }: Frame) =>
      type === "session_snapshot_end" && snapshotId === snapshotStream.id;
    return (
      frames.find(({ type }) => type === "daemon_hello")?.serverCapabilities.includes(CORRELATED) &&
      frames.every((frame) => frame !== UNREADABLE) &&
      answer?.success === true &&
      activeSessionId === "A" &&
      client.id === attach?.clientId &&
      client.capabilities.includes(CORRELATED) &&
      new Set(client.capabilities).size === client.capabilities.length &&
      client.capabilities.every((name: string) => attach?.capabilities.includes(name)) &&
      (!snapshotStream || !client.capabilities.includes("chunked_snapshot") || ofSession.some(hasEnded)) &&
      !ofSession.some(({ type }) => type === "session_closed" || type === "session_detached")
    );
  }
}

const UNREADABLE: Frame = {};

function parse(line: string): Frame {
  try {
    const value = JSON.parse(Buffer.from(line, "latin1").toString());
    return line.length <= MAX_FRAME_BYTES && value && typeof value === "object" && !Array.isArray(value)
      ? value
      : UNREADABLE;
  } catch {
    return UNREADABLE;
  }
}

async function attached(rig: Rig): Promise<void> {
  await rig.pass();
  await rig.pass();
  assert(rig.isProved);
}

/** Each brings the connection into its phase, and gives what an honest daemon sends next. */
const PHASES: Record<string, (rig: Rig) => Promise<Frame[]>> = {
  greeting: (rig) => rig.pass(0),
  asked: (rig) => rig.pass().then(() => rig.take()),
  streaming: (rig) => rig.pass().then(() => rig.pass(2)),
  async attached(rig) {
    await attached(rig);
    rig.start(rig.connection.submitCorrelatedPrompt("hello", { correlationId: "prompt" }));
    rig.start(rig.connection.cancelPromptLifecycle("prompt"));
    rig.start(rig.connection.getPromptLifecycles());
    rig.daemon.resync("A", "inline");
    rig.daemon.resync("A", "whole");
    return rig.take();
  },
  async replacing(rig) {
    await attached(rig);
    rig.daemon.replace("A", "whole", true);
    return rig.pass(1);
  },
  async reconciling(rig) {
    await attached(rig);
    rig.daemon.replace("A", "inline");
    await rig.pass();
    return rig.take();
  },
  async recovering(rig) {
    await attached(rig);
    rig.daemon.send({ type: "daemon_closing", reason: "update" });
    await rig.pass();
    rig.daemon.socket?.handlers.onEnd();
    await flush();
    await rig.pass();
    return rig.take();
  },
  async closing(rig) {
    await attached(rig);
    rig.start(rig.connection.prompt("hello"));
    rig.daemon.serve(0, "refused");
    rig.daemon.send({ type: "session_closed", activeSessionId: "A", reason: "killed" });
    rig.daemon.send({
      type: "daemon_closing",
      reason: "shutdown",
      errorInfo: { code: "store_too_new", storeRef: "x" },
    });
    return rig.take();
  },
};

const frameEdit = fc.record({
  frame: fc.nat(),
  action: fc.constantFrom("edit", "edit", "edit", "edit", "drop", "repeat", "delay"),
  place: fc.nat(),
  value: oddValue,
});

const input = fc.record({
  phase: fc.constantFrom(...Object.keys(PHASES)),
  frameEdits: fc.array(frameEdit, { maxLength: 4 }),
  edits: fc.oneof({ weight: 3, arbitrary: fc.constant([]) }, byteEdits),
  noise: fc.oneof(
    { weight: 7, arbitrary: fc.constant(new Uint8Array()) },
    fc.uint8Array({ maxLength: 3000, size: "max" }),
  ),
  places: cuts,
});

test("mutated frames and bytes, in any phase, throw nothing, leave no call waiting, and prove nothing false", async () => {
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(input, async ({ phase, frameEdits, edits, noise, places }) => {
    const clock = new Clock();
    const unhandled: unknown[] = [];
    const onUnhandled = (reason: unknown) => unhandled.push(reason);
    process.on("unhandledRejection", onUnhandled);
    try {
      const rig = new Rig();
      rig.start(rig.client.connect());
      rig.start(rig.connection.attach());
      const frames = (await PHASES[phase]?.(rig)) as Frame[];
      for (const kind of ["attributed", "lifecycle", "question"] as const) rig.daemon.emit("A", kind);
      rig.daemon.replace("A", "whole");
      frames.push(...rig.take());
      for (const { frame, action, place, value } of frameEdits) {
        const index = frame % frames.length;
        const [chosen] = frames.splice(index, 1) as [Frame];
        if (action === "edit") frames.splice(index, 0, editValue(chosen, place, value));
        if (action === "repeat") frames.splice(index, 0, chosen);
        if (action === "repeat" || action === "delay") frames.splice(place % (frames.length + 1), 0, chosen);
      }
      const bytes = editBytes(Buffer.from(frames.map(encodeFrame).join("")), edits);
      for (const piece of cut(Buffer.concat([bytes, noise]), places)) rig.feed(piece);
      await flush();
      outcomes.add(`${phase} ${rig.isProved}`);

      rig.daemon.socket?.handlers.onEnd();
      rig.client.close();
      assert(!rig.isProved);
      const errors = await Promise.race([Promise.all(rig.calls), flush()]);
      assert(errors, "a call still waits after the client was closed");
      for (const error of errors) if (error !== undefined && !(error instanceof HoldfastError)) throw error;
      await flush();
      assert.deepEqual(unhandled, []);
    } finally {
      process.off("unhandledRejection", onUnhandled);
      clock.restore();
    }
  });
  await fuzz("Client ingress", property, 300);
  const provable = ["asked", "streaming", "attached", "replacing", "reconciling"];
  expect([...outcomes]).toEqual(expect.arrayContaining(provable.flatMap((name) => [`${name} true`, `${name} false`])));
});
