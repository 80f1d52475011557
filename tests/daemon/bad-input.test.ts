import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_COMMAND_FRAME_BYTES, MAX_QUEUED_PROMPTS } from "@holdfast/protocol";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ENV, PROTOCOL, setUp, textOf, Wire } from "./wire.js";

const envelope = (command, more = {}) =>
  JSON.stringify({ type: "command", id: "1", protocol: PROTOCOL, clientId: "c", command, ...more });

test("each bad frame gets a typed error, and neither the socket nor a running turn is harmed", async () => {
  const { wire, agent, daemon } = await setUp();
  const { route } = await wire.open({ agent });
  const turn = wire.call({
    type: "prompt_and_wait",
    ...route,
    message: agentScript([{ gate: "g" }, { say: "unharmed" }]),
  });
  await agent.reached("g");

  const bad = await Wire.connect(daemon.socketPath);
  const cases = [
    ["{oops", { code: "malformed_frame" }],
    ["null", { code: "malformed_frame" }],
    ["x".repeat(MAX_COMMAND_FRAME_BYTES + 1), { code: "frame_too_large" }],
    [envelope({ type: "list", deep: JSON.parse(`${"[".repeat(300)}${"]".repeat(300)}`) }), { code: "frame_too_deep" }],
    [envelope({ type: "list" }, { protocol: { ...PROTOCOL, version: 8 } }), { code: "unsupported_protocol" }],
    [envelope({ type: "constructor" }), { code: "unknown_command" }],
    [envelope({ type: "prompt", ...route, message: 7 }), { code: "invalid_command", field: "message" }],
    [envelope({ type: "list", launchEnv: "PATH=/bin" }), { code: "invalid_command", field: "launchEnv" }],
    [envelope({ type: "open_session", cwd: "relative" }), { code: "invalid_command", field: "cwd" }],
    [envelope({ type: "open_session", cwd: "/", name: "a\0b" }), { code: "invalid_command", field: "name" }],
    [envelope({ type: "attach", activeSessionId: "missing" }), { code: "unknown_session" }],
    [envelope({ type: "create", config: { cwd: "/no/such/directory" } }), { code: "directory_not_found" }],
  ];
  for (const [line, errorInfo] of cases) {
    const from = bad.frames.length;
    bad.socket.write(`${line}\n`);
    expect(await bad.next(() => true, from)).toMatchObject({ type: "response", success: false, errorInfo });
  }
  expect((await bad.request({ type: "compact" })).error).toBe("Unknown daemon command: compact");

  agent.open("g");
  await turn;
  expect(textOf(wire.events)).toBe("unharmed");
});

test("a missing program fails the prompt as not delivered, and only the status names it", async () => {
  const { wire } = await setUp();
  const { route } = await wire.open({ agent: { command: "no-such-agent", args: [] } });
  const response = await wire.request({ type: "prompt_and_wait", ...route, message: "hello" });
  expect(response.errorInfo).toEqual({ code: "agent_not_found", mayHaveBeenDelivered: false });
  expect(response.error).not.toContain("no-such-agent");
  expect(await wire.status(route)).toMatchObject({
    state: "new",
    failure: { detail: expect.stringContaining("no-such-agent") },
  });
});

test("a directory that went missing fails the start, and the session works once it is back", async () => {
  const { wire, agent } = await setUp();
  const cwd = mkdtempSync(join(tmpdir(), "holdfast-cwd-"));
  const { route } = await wire.open({ agent, cwd });
  rmSync(cwd, { recursive: true });
  expect(await wire.refusal({ type: "prompt_and_wait", ...route, message: "first" })).toBe("directory_not_found");
  mkdirSync(cwd);
  await wire.call({ type: "prompt_and_wait", ...route, message: "second" });
  rmSync(cwd, { recursive: true });
  expect(agent.prompts()).toEqual(["second"]);
});

test("a full queue refuses the next prompt", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent });
  await wire.call({ type: "prompt", ...route, message: agentScript([{ gate: "g" }]) });
  await agent.reached("g");
  await Promise.all(
    Array.from({ length: MAX_QUEUED_PROMPTS }, () => wire.call({ type: "prompt", ...route, message: "waits" })),
  );
  expect(await wire.refusal({ type: "prompt", ...route, message: "one more" })).toBe("queue_full");
});

test("an image for an agent that takes none is refused, never dropped", async () => {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent });
  const images = [{ type: "image", data: "AAAA", mimeType: "image/png" }];
  expect(await wire.refusal({ type: "prompt_and_wait", ...route, message: "look", images })).toBe(
    "unsupported_content",
  );
  expect(agent.prompts()).toEqual([]);
});

test("the home is private, names stay text, and the environment is stored nowhere", async () => {
  const { wire, agent, daemon } = await setUp();
  const name = "../../$(touch x) 'é'";
  const { route } = await wire.open({ agent, name });
  const launchEnv = { ...ENV, TOKEN: "canary-secret", SHOWN: "passed" };
  await wire.call({ type: "prompt_and_wait", ...route, message: agentScript([{ env: "SHOWN" }]), launchEnv });
  expect(textOf(wire.events)).toBe("passed");
  expect((await wire.call({ type: "get_session_status", session: name })).name).toBe(name);

  for (const entry of ["", ...readdirSync(daemon.home, { recursive: true })]) {
    const stats = statSync(join(daemon.home, entry));
    expect([entry, stats.mode & 0o077]).toEqual([entry, 0]);
    expect(entry).toMatch(/^[\w./-]*$/);
    if (stats.isFile()) expect(readFileSync(join(daemon.home, entry)).includes("canary-secret")).toBe(false);
  }
});

test("what an agent can make the daemon hold is bounded in size too", async () => {
  const big = "x".repeat(6 * 1024 * 1024);
  const { wire, agent } = await setUp({ agent: { newSession: Array(3).fill({ say: big }) } });
  const early = await wire.open({ agent });
  expect(await wire.refusal({ type: "prompt_and_wait", ...early.route, message: "hello" })).toBe("session_blocked");

  agent.configure({});
  const { route } = await wire.open({ agent });
  const ask = { permission: { title: big }, answer: "unawaited" };
  await wire.call({ type: "prompt_and_wait", ...route, message: agentScript([ask, ask, ask]) });
  const requested = wire.events.filter(({ type }) => type === "permission_requested");
  expect(requested.map(({ open }) => open)).toEqual([true, true, false]);
});
