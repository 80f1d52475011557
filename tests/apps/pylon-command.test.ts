import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { CORRELATED, DOUBLES, LIES, real, scripted, start } from "./rig.js";

const pylon = (args: string[], options = {}) => start("pylon", ["prompt", "--json", ...args], options);

test("a second command goes on in the first one's session, found by HOLDFAST_SOCKET", async () => {
  const { daemon, agent, args } = await real();
  const first = await start("pylon", ["prompt", ...args, "one"]);
  expect(first).toMatchObject({ code: 0, stdout: "one" });
  const [, session] = /--session (\S+)/.exec(first.stderr);
  const second = await pylon(["--session", session, "two"], { env: { HOLDFAST_SOCKET: daemon.socketPath } });
  expect(second.stdout).toBe('{"text":"two","mode":"correlated","reason":null,"outcome":"completed","error":null}\n');
  expect([agent.starts().length, agent.prompts()]).toEqual([1, ["one", "two"]]);
});

test.each(Object.keys(DOUBLES))("with an SDK that has %s it falls back, and denies permissions", async (name) => {
  const { args } = await real();
  const result = await pylon([...args, agentScript([{ permission: {} }])], { sdk: DOUBLES[name] });
  expect(result).toMatchObject({ code: 0, text: "reject", mode: "fallback", reason: "sdk_feature_missing" });
});

test.each([
  ["offers and does not echo", { code: 0, text: "hi", mode: "fallback", reason: "not_proved" }, ["prompt_and_wait"]],
  ["echoes without an offer", { code: 7, mode: null, outcome: "failed" }, []],
  ["echoes for another client", { code: 7, mode: null, outcome: "failed" }, []],
])("a daemon that %s gets no correlated prompt", async (name, expected, commands) => {
  const { daemon, args, sent, promptCommands } = await scripted();
  LIES[name](daemon);
  expect(await pylon([...args, "hi"])).toMatchObject(expected);
  expect(promptCommands()).toEqual(commands);
  // A session that could not be attached is not left behind.
  expect(sent(/^kill$/)).toHaveLength(expected.code === 0 ? 0 : 1);
});

test("it says that it fell back", async () => {
  const { args } = await scripted(CORRELATED, "acp_updates_v1");
  const result = await start("pylon", ["prompt", ...args, "hi"]);
  expect(result).toEqual({ code: 0, stdout: "hi", stderr: expect.stringMatching(/does not offer.*fell back/) });
});

test("an interrupt cancels the turn", async () => {
  const { agent, args } = await real();
  const running = pylon([...args, agentScript([{ gate: "running" }])]);
  await agent.reached("running");
  running.child.kill("SIGINT");
  expect(await running).toMatchObject({ code: 130, outcome: "cancelled" });
});

test("a turn that is cancelled from elsewhere exits as an interrupt does", async () => {
  const { args } = await real();
  expect(await pylon([...args, agentScript([{ stop: "cancelled" }])])).toMatchObject({
    code: 130,
    outcome: "cancelled",
  });
});

test("each failure has its exit code", async () => {
  const { daemon, args } = await real();
  const results = await Promise.all([
    pylon(["hi"]),
    pylon(["--session", "a", "--cwd", ".", "hi"]),
    pylon(["--socket", daemon.socketPath, "--session", "nowhere", "hi"]),
    pylon([...args, agentScript([{ exit: 1 }])]),
  ]);
  expect(results.map(({ code, error }) => [code, error.code])).toEqual([
    [1, "daemon_not_running"],
    [2, "usage"],
    [4, "unknown_session"],
    [6, "session_lost"],
  ]);
  expect(results[0].error.message).toContain("holdfast daemon start");
});
