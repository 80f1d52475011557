import {
  connect,
  DaemonClient,
  DaemonInboundFrameTooLargeError,
  type DaemonTransportHandlers,
  HoldfastError,
} from "@holdfast/agent-connection";
import { encodeFrame, PROTOCOL } from "@holdfast/protocol";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { takeLeaks, witness } from "./privacy.js";
import { A, CANARY, closedFrame, codeOf, eventFrame, failure, lifecycleFrame, type Rig, rig } from "./rig.js";

describe("rule 16: ingress is bounded", () => {
  test.each(["", "\n"])(
    "refuses a frame one byte past the limit (ending: %j), and does not recover",
    async (ending) => {
      const { daemon, attached, settle, client } = await rig({}, { maxInboundFrameBytes: 4096 });
      const { heard, labels } = await attached(A, { recoverDaemon() {} });
      daemon.sendBytes(`${JSON.stringify(eventFrame(A, "fits")).padEnd(4096)}\n`);
      await settle();
      daemon.intercept("list", () => daemon.sendBytes(CANARY.padEnd(4097) + ending));
      expect(await failure(client.request({ type: "list" }))).toBeInstanceOf(DaemonInboundFrameTooLargeError);
      await heard("closed:daemon_inbound_frame_too_large");
      expect(labels()).toHaveLength(2);
      expect(client.isConnected).toBe(false);
    },
  );

  test.each([0, -1, 1.5, Number.NaN, Number.POSITIVE_INFINITY])("refuses the limit %d", (maxInboundFrameBytes) => {
    expect(() => new DaemonClient("unused", { maxInboundFrameBytes })).toThrow(/maxInboundFrameBytes/);
  });

  test("a frame that never ends is refused once its pieces pass the limit, counted in bytes", async () => {
    const { daemon, client } = await rig({}, { maxInboundFrameBytes: 4096 });
    const closed = new Promise((resolve) => client.onClose(resolve));
    for (let count = 0; count < 1366; count++) {
      daemon.sendBytes("€");
      await new Promise(setImmediate);
    }
    expect(await closed).toMatchObject({ code: "daemon_inbound_frame_too_large", maxInboundFrameBytes: 4096 });
  });

  // A socket joins small writes as it likes, so this transport fixes where the bytes are split.
  test.each([1, 7, 1000])("framing touches each byte a few times, in pieces of %i bytes", async (pieceBytes) => {
    let handlers!: DaemonTransportHandlers;
    const client = new DaemonClient((given) => {
      handlers = given;
      queueMicrotask(given.onOpen);
      return { write() {}, pause() {}, resume() {}, close() {} };
    });
    await client.connect();
    const frames: unknown[] = [];
    client.onMessage((frame) => frames.push(frame));
    const frame = eventFrame(A, "large", { text: "€".repeat(4000) });
    const bytes = Buffer.from(encodeFrame(frame));
    const copy = vi.spyOn(Buffer.prototype, "copy");
    const concat = vi.spyOn(Buffer, "concat");
    const scan = vi.spyOn(Buffer.prototype, "indexOf");
    for (let start = 0; start < bytes.length; start += pieceBytes)
      handlers.onData(bytes.subarray(start, start + pieceBytes));
    const touched = [
      ...copy.mock.results.map(({ value }) => value),
      ...concat.mock.results.map(({ value }) => value.length),
      ...scan.mock.contexts.map((scanned) => (scanned as Buffer).length),
    ].reduce((sum, count) => sum + count, 0);
    expect(frames).toEqual([frame]);
    expect(touched).toBeGreaterThanOrEqual(bytes.length);
    expect(touched).toBeLessThan(bytes.length * 5);
  });
});

describe("rule 17: errors and logs are private", () => {
  const clean = () => new HoldfastError("code", "Fixed text.");
  test.each<[string, (setup: Rig) => unknown]>([
    ["a session id in a message", () => new HoldfastError("code", A)],
    ["a client id in a field", ({ client }) => Object.assign(clean(), { nested: [{ id: client.clientId }] })],
    [
      "a path in a cause",
      ({ daemon }) => Object.defineProperty(clean(), "cause", { value: new Error(daemon.socketPath) }),
    ],
    ["a payload in a stack", () => Object.assign(clean(), { stack: `Error\n    at ${CANARY}` })],
    ["an event's error", () => witness({ type: "closed", error: CANARY })],
    [
      "the daemon's text on the console",
      async ({ client }) => console.warn((await client.request({ type: "abort", activeSessionId: A + A })).error),
    ],
    ["bytes on stderr", () => process.stderr.write(Buffer.from(CANARY))],
    ["a warning", () => process.emitWarning(CANARY)],
  ])("the check that ends every test finds %s", async (_name, leak) => {
    const setup = await rig();
    clean();
    expect(takeLeaks()).toEqual([]);
    await leak(setup);
    expect(takeLeaks()).toHaveLength(1);
  });

  test.each([
    [`Unknown active session: ${CANARY}`, undefined, "unknown_session", false],
    [`Unknown daemon command: ${CANARY}`, undefined, "unknown_command", false],
    [`Cannot open /${CANARY}`, undefined, "command_failed", true],
    [CANARY, { code: "command_result_uncertain" }, "command_result_uncertain", true],
    [
      CANARY,
      {
        code: CANARY,
        field: CANARY,
        storeRef: CANARY,
        authMethods: [{ id: CANARY, name: CANARY }],
        mayHaveBeenDelivered: false,
      },
      "command_failed",
      false,
    ],
  ])("the refusal %s %j keeps none of the daemon's words", async (text, info, code, mayHaveBeenDelivered) => {
    const { daemon, client } = await rig();
    daemon.intercept("prompt", (received) => received.fail(text, info));
    const error = await failure(client.call({ type: "prompt", activeSessionId: A, message: CANARY }));
    expect(error).toMatchObject({ code, mayHaveBeenDelivered });
  });

  test("what the app's own code throws or cannot send goes no further", async () => {
    const { daemon, client, attached } = await rig();
    const fail = () => {
      throw new Error(CANARY);
    };
    expect(await codeOf(client.request({ type: CANARY, toJSON: fail }))).toBe("unsendable_command");
    expect(await codeOf(new DaemonClient(fail).connect())).toBe("connect_failed");
    const { connection, heard } = await attached(A, { recoverDaemon: fail, reconnectTimeoutMs: 50 });
    connection.subscribe(fail);
    daemon.dropConnections();
    await heard("closed:recovery_failed");
    expect(takeLeaks()).toEqual([]);
  });

  test.each([
    [JSON.stringify(closedFrame(A, CANARY)), "session_closed"],
    [JSON.stringify({ type: "daemon_closing", reason: CANARY, errorInfo: { code: CANARY } }), "command_failed"],
    [JSON.stringify({ ...lifecycleFrame(1), lifecycle: CANARY }), "invalid_daemon_frame"],
    [JSON.stringify({ type: "daemon_hello", protocol: PROTOCOL, clientId: CANARY }), "invalid_daemon_frame"],
    [`{${CANARY}`, "invalid_daemon_frame"],
  ])("the line %s closes the connection with a fixed text, and no recovery", async (line, code) => {
    const { daemon, attached } = await rig();
    const { connection, labels } = await attached(A, { recoverDaemon() {} });
    daemon.sendBytes(`${line}\n`);
    daemon.dropConnections();
    await new Promise((resolve) => connection.subscribe(resolve));
    expect([labels(), takeLeaks()]).toEqual([[`closed:${code}`], []]);
  });

  test("the high-level API's refusals keep none of the daemon's words", async () => {
    const { daemon } = await rig();
    const client = await connect({ socketPath: daemon.socketPath, env: {} });
    onTestFinished(() => client.dispose());
    expect(await codeOf(client.attach(CANARY))).toBe("unknown_session");
    daemon.intercept("submit_correlated_prompt", (received) => received.fail(daemon.socketPath));
    expect(await codeOf((await client.attach(A)).prompt(CANARY).result)).toBe("command_failed");
    expect(await codeOf(connect({ socketPath: `${daemon.socketPath}-${CANARY}`, env: {} }))).toBe("daemon_not_running");
  });
});
