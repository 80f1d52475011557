import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { agentScript, isProcessRunning, numberedText, scriptedAgent } from "@holdfast/testkit";
import { expect, test, vi } from "vitest";

const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 5 });

function connect(agent) {
  const child = spawn("/bin/sh", ["-c", `exec ${agent.commandLine}`], { cwd: "/", env: { SET: "value" } });
  const peer = { child, exited: once(child, "exit"), stdout: "", stderrBytes: 0, sessionId: undefined };
  let lastId = 0;
  child.stdin.on("error", () => {});
  child.stdout.setEncoding("utf8").on("data", (text) => {
    peer.stdout += text;
  });
  child.stderr.on("data", (bytes) => {
    peer.stderrBytes += bytes.length;
  });
  const lines = () => peer.stdout.split("\n").slice(0, -1);
  const messages = () => lines().flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const said = () => messages().flatMap(({ params }) => params?.update?.content?.text ?? []);
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  function request(method, params) {
    const id = `client ${++lastId}`;
    peer.stdout = "";
    send({ id, method, params: { sessionId: peer.sessionId, ...params } });
    return until(() => messages().find((message) => message.id === id));
  }
  const prompt = (steps) =>
    request("session/prompt", { prompt: [{ type: "text", text: Array.isArray(steps) ? agentScript(steps) : steps }] });
  const cancel = () => send({ method: "session/cancel", params: { sessionId: peer.sessionId } });
  return Object.assign(peer, { lines, messages, said, send, request, prompt, cancel });
}

async function openSession(agent) {
  const peer = connect(agent);
  await peer.request("initialize", { protocolVersion: 1 });
  peer.sessionId = (await peer.request("session/new")).result.sessionId;
  return peer;
}

test("echoes text, streams numbered chunks, reports facts and keeps its own record", async () => {
  await using agent = scriptedAgent();
  expect(Object.keys(agent)).toEqual(["command", "args"]);
  const peer = await openSession(agent);
  expect((await peer.prompt("a\u2028b")).result).toEqual({ stopReason: "end_turn" });
  expect(peer.said()).toEqual(["a\u2028b"]);
  await peer.prompt([{ stream: 2 }, { stream: 1000, from: 2 }]);
  expect(peer.said().slice(0, 3)).toEqual(["0000000 ", "0000001 ", "0000002 "]);
  expect(peer.said().join("")).toBe(numberedText(1002));
  await peer.prompt([{ report: "cwd" }, { env: "SET" }, { env: "OTHER" }, { timestamps: 2, everyMs: 1 }]);
  expect(peer.said().join()).toMatch(/^\/,value,unset,0 \d{13}[.\d]*\n,1 \d{13}[.\d]*\n$/);
  expect((await peer.prompt([{ sya: "typo" }])).error.message).toContain("sya");
  expect(agent.starts()).toEqual([peer.child.pid]);
  expect(agent.prompts()).toHaveLength(4);
  peer.child.stdin.end();
  expect(await peer.exited).toEqual([0, null]);
});

test("writes raw output, lines of an exact size, and floods", async () => {
  await using agent = scriptedAgent();
  const peer = await openSession(agent);
  await peer.prompt([{ stdout: "null\n" }, { stdout: [65, 10] }, { lineBytes: 300_000 }, { stderr: "ab", times: 500 }]);
  expect(
    peer
      .lines()
      .map((line) => (line.length < 9 ? line : line.length))
      .slice(0, 3),
  ).toEqual(["null", "A", 300_000]);
  await until(() => peer.stderrBytes === 1000);
  peer.stdout = "";
  const prompt = [{ type: "text", text: agentScript([{ lineBytes: "endless" }]) }];
  peer.send({ id: 1, method: "session/prompt", params: { sessionId: peer.sessionId, prompt } });
  await until(() => peer.stdout.length > 3_000_000);
  peer.child.stdout.destroy();
  expect(peer.lines()).toEqual([]);
});

test("waits at gates, stops for a cancel or ignores it, and speaks after its answer", async () => {
  await using agent = scriptedAgent();
  const peer = await openSession(agent);
  const cancelled = peer.prompt([{ gate: "a/b" }, { say: "never" }]);
  expect(await agent.reached("a/b")).toBe(peer.child.pid);
  peer.cancel();
  expect((await cancelled).result).toEqual({ stopReason: "cancelled" });
  expect(peer.said()).toEqual([]);

  const ignored = peer.prompt([
    { ignoreCancel: true },
    { say: "ready" },
    { wait: "cancel" },
    { stop: "refusal" },
    { gate: "late" },
    { say: "late" },
  ]);
  await until(() => peer.said().length);
  peer.cancel();
  expect((await ignored).result).toEqual({ stopReason: "refusal" });
  expect(peer.said()).toEqual(["ready"]);
  agent.open("late");
  await until(() => peer.said().includes("late"));
});

test("asks the client, and says the answer", async () => {
  await using agent = scriptedAgent();
  const peer = await openSession(agent);
  const turn = peer.prompt([{ permission: { id: "same", kind: "read" } }, { request: "fs/read_text_file" }]);
  const asked = await until(() => peer.messages().find(({ id }) => id === "same"));
  expect(asked).toMatchObject({ method: "session/request_permission", params: { toolCall: { kind: "read" } } });
  peer.send({ id: "same", result: { outcome: { outcome: "selected", optionId: "allow" } } });
  const { id } = await until(() => peer.messages().find(({ method }) => method === "fs/read_text_file"));
  peer.send({ id, error: { code: -32601 } });
  await turn;
  expect(peer.said()).toEqual(["allow", '{"error":{"code":-32601}}']);
});

test("restores a session in another process, in the way that it is told to", async () => {
  const options = { capabilities: ["load", "resume"], modes: ["build", "plan"] };
  await using agent = scriptedAgent({ ...options, remembers: "prompted" });
  const first = await openSession(agent);
  expect((await first.request("session/load")).error.code).toBe(-32002);
  await first.request("session/set_mode", { modeId: "plan" });
  await first.prompt("OLD");

  const second = Object.assign(connect(agent), { sessionId: first.sessionId });
  expect((await second.prompt("early")).error.code).toBe(-32002);
  expect((await second.request("session/resume")).result.modes.currentModeId).toBe("build");
  expect(second.said()).toEqual([]);
  await second.request("session/load");
  expect(second.said()).toEqual(["OLD", "OLD"]);

  agent.configure({
    ...options,
    load: [{ respond: true }, { gate: "replay" }, { replay: true }],
    resume: [{ result: 5 }],
  });
  await second.request("session/load");
  expect(second.said()).toEqual([]);
  agent.open("replay");
  await until(() => second.said().length === 2);
  await second.prompt([{ report: "prompts" }]);
  expect(second.said()).toEqual(['["OLD"]']);
  expect((await second.request("session/resume")).result).toBe(5);
  agent.configure({ newSession: [{ error: { code: -32000 } }] });
  expect((await second.request("session/load")).error.code).toBe(-32601);
  expect((await second.request("session/new")).error.code).toBe(-32000);
});

test("outlives EOF and SIGTERM if told to, with its grandchild, but not its disposal", async () => {
  await using agent = scriptedAgent({ ignores: ["EOF", "SIGTERM"] });
  const peer = await openSession(agent);
  await peer.prompt([{ grandchild: "stubborn" }, { respond: true }, { gate: "on" }, { say: "alive" }]);
  const pids = [peer.child.pid, (await agent.waitFor(({ type }) => type === "grandchild")).pid];
  peer.child.stdin.end();
  for (const pid of pids) process.kill(pid, "SIGTERM");
  agent.open("on");
  await until(() => peer.said().includes("alive"));
  expect(pids.map(isProcessRunning)).toEqual([true, true]);
  const waiting = expect(agent.reached("never")).rejects.toThrow("disposed");
  await agent.dispose();
  await waiting;
  expect([...pids.map(isProcessRunning), existsSync(agent.recordPath)]).toEqual([false, false, false]);
});

test("exits in mid-request", async () => {
  await using agent = scriptedAgent({ initialize: [{ exit: 3 }] });
  const peer = connect(agent);
  peer.send({ id: 1, method: "initialize" });
  expect(await peer.exited).toEqual([3, null]);
  expect(agent.records()).toMatchObject([{ type: "start", cwd: "/" }, { message: { method: "initialize" } }]);
});
