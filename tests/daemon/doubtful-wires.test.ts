import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ended, reconnect, setUp, setUpLive, textOf } from "./wire.js";

const say = (wire, route, steps) => wire.refusal({ type: "prompt_and_wait", ...route, message: agentScript(steps) });

test("terminal codes are noise, however many, and hide no message behind them", async () => {
  const { wire, route } = await setUpLive();
  const steps = [
    { stdout: `${"\u001b[32m#\u001b[0m".repeat(300)}\n` },
    { stdout: "\u001b[?25l" },
    { say: "A" },
    { stdout: "\ufeff\r\u001b[2K" },
    { say: "B" },
    { stdout: 'debug: {"id":3,"result":{}}\n' },
    { stdout: "\u001b]0;done\u0007" },
  ];
  expect(await say(wire, route, steps)).toBeUndefined();
  expect([textOf(wire.events), (await wire.status(route)).skippedLines.count]).toEqual(["OLDAB", 5]);
});

test("an agent that could not read the prompt fails the turn", async () => {
  const { wire, route } = await setUpLive();
  const stdout = '{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Parse error"}}\n';
  expect(await say(wire, route, [{ stdout }, { wait: "forever" }])).toBe("agent_error");
});

test("an agent that closes its stdout and lives on is ended", async () => {
  const { wire, agent } = await setUp();
  const wrapper = { command: "sh", args: ["-c", '"$@"; exec sleep 600 >&-', "sh", agent.command, ...agent.args] };
  const { route } = await wire.open({ agent: wrapper });
  expect(await say(wire, route, [{ exit: 1 }])).toBe("session_lost");
});

test("a restart of a session that was never prompted asks for no load", async () => {
  const { wire, agent } = await setUp({ agent: { capabilities: ["load"], remembers: "prompted" } });
  const { route } = await wire.open({ agent });
  await wire.call({ type: "restart_session", ...route });
  expect(await wire.call({ type: "restart_session", ...route })).toMatchObject({ state: "idle" });
});

test("a holder that takes a prompt in silence is listed as unreachable", async () => {
  const { wire, route } = await setUpLive();
  process.kill((await wire.status(route)).holderPid, "SIGSTOP");
  await wire.call({ type: "prompt", ...route, message: "hello" });
  const listed = async () => (await wire.call({ type: "list_session_statuses" })).sessions[0].unreachable;
  await expect.poll(listed, { timeout: 30_000 }).toBe(true);
});

test.for(["live", "parked"])(
  "a copy of the store from when a session was %s is refused while a later holder runs",
  async (was) => {
    const { daemon, wire, route } = await setUpLive({ agent: { capabilities: ["resume"] } });
    const [store, copy] = [join(daemon.home, "store.sqlite"), join(daemon.home, "copy")];
    if (was === "parked") await wire.call({ type: "park_session", ...route });
    await daemon.kill("SIGTERM");
    copyFileSync(store, copy);
    const next = await reconnect(daemon, route);
    await say(next, route, [{ say: "NEW" }]);
    const { holderPid } = await next.status(route);
    await daemon.kill("SIGTERM");
    copyFileSync(copy, store);
    await expect(daemon.start()).rejects.toMatchObject({
      code: "store_unavailable",
      message: expect.stringContaining("older"),
    });

    process.kill(holderPid);
    await ended(holderPid);
    expect(await (await reconnect(daemon, route)).status(route)).toMatchObject({
      state: was === "live" ? "lost" : "parked",
    });
  },
);

test("a policy knows a tool's kind when the call and its request come in one write", async () => {
  const { wire, route, agent } = await setUpLive({}, { approve: "reads" });
  const { sessionId } = agent.records().find(({ message }) => message?.method === "session/prompt").message.params;
  const update = { sessionUpdate: "tool_call", toolCallId: "t", kind: "read" };
  const options = [{ optionId: "yes", name: "Yes", kind: "allow_once" }];
  const lines = [
    { method: "session/update", params: { sessionId, update } },
    { id: 70, method: "session/request_permission", params: { sessionId, toolCall: { toolCallId: "t" }, options } },
  ];
  await say(wire, route, [{ stdout: lines.map((line) => `${JSON.stringify(line)}\n`).join("") }]);
  expect((await wire.event("permission_resolved")).event.decision).toBe("allowed");
});
