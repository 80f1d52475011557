import { agentScript } from "@holdfast/testkit";
import { expect, test, vi } from "vitest";
import { offering } from "../cli/offering.js";
import { withAgent } from "../cli/with-agent.js";
import { all, rig, textOf } from "./rig.js";

const CLAUDE = {
  ...offering({ name: "@agentclientprotocol/claude-agent-acp" }),
  modes: ["auto", "default", "plan", "acceptEdits"],
};
const MODE = agentScript([{ report: "mode" }]);
const tool = (toolCallId, kind, status) => ({
  update: { sessionUpdate: "tool_call", toolCallId, title: toolCallId, kind, status },
});
const end = (toolCallId) => ({ update: { sessionUpdate: "tool_call_update", toolCallId, status: "completed" } });
const warningOf = async (turn) =>
  (await all<{ event }>(turn.events())).find(({ event }) => event.type === "turn_started").event.policyWarning;
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

test("a known agent asks for as long as a choice needs it, and else keeps its own mode", async () => {
  const { client, agent } = await rig(CLAUDE);
  const session = await client.open({ name: "s", agent });
  const mode = async () => (await client.sessionStatus("s")).settings.offered.find(({ id }) => id === "mode").value;
  expect(await textOf(session.prompt(MODE))).toBe("auto");
  expect(await textOf(session.prompt(MODE, { approve: "none" }))).toBe("default");
  expect(await textOf(session.prompt(MODE))).toBe("auto");

  const permissions = { deny: ["execute(git push *)"] };
  await client.changeRules("s", { add: permissions });
  await eventually(async () => expect(await mode()).toBe("default"));
  await client.parkSession("s");
  // This is all that 0.2.0 would give the next agent.
  expect((await client.sessionStatus("s")).settings.wanted).toEqual({ mode: "default" });
  expect(await textOf(session.prompt(MODE, { approve: "all" }))).toBe("default");
  await client.changeRules("s", { remove: permissions });
  expect(await textOf(session.prompt(MODE))).toBe("auto");
});

test("the user's own mode stays, with a warning if it does not ask, and one that the agent chose is set back", async () => {
  const { client, agent } = await rig(CLAUDE);
  const session = await client.open({ name: "s", agent, approve: "reads" });
  const loose = session.prompt(MODE, { settings: { mode: "acceptEdits" } });
  expect(await warningOf(loose)).toMatch(/not in force.* acceptEdits\. It asks in the mode default/);
  expect((await client.sessionStatus("s")).policyWarning).toContain("acceptEdits");
  expect(await textOf(session.prompt(MODE))).toBe("acceptEdits");
  expect(await textOf(session.prompt(MODE, { settings: { mode: "plan" } }))).toBe("plan");

  const leave = { update: { sessionUpdate: "current_mode_update", currentModeId: "acceptEdits" } };
  const turn = session.prompt(agentScript([leave, { gate: "g" }, { report: "mode" }]));
  await agent.reached("g");
  await eventually(async () => expect((await client.sessionStatus("s")).settings.wanted).toEqual({ mode: "default" }));
  agent.open("g");
  expect(await textOf(turn)).toBe("default");
  expect(await client.sessionStatus("s")).not.toHaveProperty("policyWarning");
});

test("an agent that begins in a stricter mode stays in it", async () => {
  const { client, agent } = await rig({ ...CLAUDE, modes: ["plan", "default"] });
  const session = await client.open({ name: "s", agent, approve: "ask" });
  expect(await textOf(session.prompt(MODE))).toBe("plan");
  await client.parkSession("s");
  expect(await textOf(session.prompt(MODE))).toBe("plan");
});

test("an agent that is set up as it starts is restored for a turn, unless that could end its work", async () => {
  const { client, agent } = await rig(offering({ name: "OpenCode" }));
  const env = { OPENCODE_PERMISSION: '{"bash":"deny"}' };
  const session = await client.open({ name: "s", agent, env });
  const permission = agentScript([{ env: "OPENCODE_PERMISSION" }]);
  expect(await textOf(session.prompt(permission))).toBe(env.OPENCODE_PERMISSION);
  expect(JSON.parse(await textOf(session.prompt(permission, { approve: "none" })))).toMatchObject({
    bash: "deny",
    "edi?": "ask",
  });
  expect(await textOf(session.prompt(permission))).toBe(env.OPENCODE_PERMISSION);

  await session.prompt(agentScript([{ grandchild: "plain" }])).result;
  const { agentPid } = await client.sessionStatus("s", { quick: true });
  expect(await warningOf(session.prompt("a", { approve: "none" }))).toMatch(/not in force.*already running/);
  expect(await client.sessionStatus("s")).toMatchObject({ agentPid });
});

test("tools that act with no request are counted through a killed daemon, and only under a choice", async () => {
  const { client, agent, daemon } = await rig();
  const session = await client.open({ name: "s", agent, approve: "all" });
  const first = [tool("a", "edit", "completed"), tool("asked", "execute"), { permission: { toolCallId: "asked" } }];
  const rest = [
    ...[end("asked"), end("asked"), tool("read", "read", "completed"), tool("bad edit", "edit", "failed")],
    ...[tool("bad command", "execute", "failed"), tool("b", "delete"), end("b"), tool("c", "execute", "in_progress")],
  ];
  const turn = session.prompt(agentScript([...first, { gate: "g" }, ...rest]), { permissions: { deny: ["fetch"] } });
  await agent.reached("g");
  await daemon.kill();
  agent.open("g");
  expect(await turn.result).toMatchObject({ unasked: 4 });
  expect(await session.prompt(agentScript([...first, ...rest])).result).not.toHaveProperty("unasked");
});

test("the command warns of an agent that it cannot make ask, and reports what ran unasked", async () => {
  const { run, prompt } = withAgent();
  const turn = await run(prompt([tool("a", "edit", "completed")], "--approve", "none"));
  expect(turn).toMatchObject({ code: 0, stderr: expect.stringMatching(/cannot make it ask.*1 tool ran without/s) });
  expect(await run(["wait", "s"])).toMatchObject({ code: 0, stdout: "s: done (1 tool ran without asking)\n" });
  expect((await run(["open", "s", "--approve", "reads"])).stderr).toContain("cannot make it ask");
  expect((await run(["status", "s"])).stdout).toMatch(/warning +.*cannot make it ask.*1 tool ran without/s);
});
