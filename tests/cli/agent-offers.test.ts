import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { configured } from "./configured.js";
import { offering } from "./offering.js";

const takesBoth = offering({ sessions: ["additionalDirectories", "systemPrompt"] });

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("check says what an agent is and offers, with no prompt, no daemon and no process left", async () => {
  const { run, json, agent, home } = configured({ ...takesBoth, modes: ["ask", "plan"], models: ["small"] });
  expect(await json(["agents", "check", agent.commandLine])).toMatchObject([
    {
      agentInfo: { version: "1.2.3" },
      login: "not_asked",
      offers: ["resume", "add-dir", "system-prompt"],
      options: { mode: ["ask", "plan"], model: ["small"] },
    },
  ]);
  agent.configure({ ...takesBoth, needsLogin: true });
  expect(await run(["agents", "check", agent.commandLine])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/My Agent 1\.2\.3\nlogin +needed/),
    stderr: expect.stringContaining("holdfast login"),
  });
  expect([agent.prompts(), agent.starts().filter(isRunning), existsSync(home)]).toEqual([[], [], false]);
});

test.each([
  [[{ stderr: "missing API key" }, { exit: 3 }], /exited with code 3.*missing API key/s],
  [[{ wait: "forever" }], /did not answer initialize in time/],
  [[{ result: { protocolVersion: 9 } }], /protocolVersion/],
])("check names the cause of a start that fails: %j", async (initialize, cause) => {
  const { run, agent } = configured({ initialize });
  const timeout = "wait" in initialize[0] ? "0.2" : "60";
  expect(await run(["agents", "check", agent.commandLine, "--start-timeout", timeout])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(cause),
  });
});

test("sessions lists an agent's own, newest first, also when its cursor never ends", async () => {
  const session = (sessionId: string, updatedAt: string) => ({ sessionId, cwd: "/x", title: "A\ntitle", updatedAt });
  const result = { sessions: [session("old", "2020-01-01"), session("new", "2021-01-01")], nextCursor: "same" };
  const { run, agent, received, project } = configured({
    ...offering({ sessions: ["list"] }),
    listSessions: [{ result }],
  });
  expect((await run(["agents", "sessions", agent.commandLine])).stdout).toMatch(/^ID.*\nnew .*A title\nold .*\n$/);
  expect(received("session/list")).toEqual([{ cwd: project }, { cwd: project, cursor: "same" }]);
  agent.configure({});
  expect((await run(["agents", "sessions", agent.commandLine])).stderr).toContain("does not offer to list");
});

test("directories and a system prompt are given again at a restore, and change only while parked", async () => {
  const { run, prompt, received, userConfig, program, write } = configured(takesBoth);
  const [docs, lib] = ["docs/a", "lib/a"].map((path) => dirname(write(path, "")));
  userConfig({ agents: { mine: { ...program, addDirs: ["~/docs"], systemPrompt: "Be brief." } } });
  await run(prompt([], "--agent", "mine"));
  expect((await run(["status", "s"])).stdout).toContain("My Agent 1.2.3");
  expect((await run(prompt([], "--add-dir", "../docs"))).code).toBe(0);
  expect(await run(prompt([], "--add-dir", "../lib"))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("holdfast park s"),
  });
  await run(["park", "s"]);
  expect((await run(prompt([], "--add-dir", "../gone"))).stderr).toContain("gone is not a directory");
  expect((await run(prompt([], "--system-prompt", "Be long."))).stderr).toContain("system_prompt_fixed");
  await run(prompt([], "--add-dir", "../lib"));
  const systemPrompt = { mode: "append", content: [{ type: "text", text: "Be brief." }] };
  expect(received("session/new")).toMatchObject([{ additionalDirectories: [docs], systemPrompt }]);
  expect(received("session/resume")).toMatchObject([{ additionalDirectories: [lib], systemPrompt }]);
});

test("an option that the agent lacks is refused, and does not stick", async () => {
  const { run, json, prompt, byCommand, agent } = configured();
  const refusal = { error: { code: "agent_lacks_option" } };
  expect((await json(prompt([], ...byCommand, "--system-prompt", "Be brief."))).at(-1)).toMatchObject(refusal);
  expect((await run(prompt([]))).code).toBe(0);
  expect((await json(prompt([], "--add-dir", ".."))).at(-1)).toMatchObject(refusal);
  expect(agent.prompts()).toHaveLength(1);
  expect((await run(["exec", "--add-dir", "..", "true"])).code).toBe(2);
});

test("the list of agents warns of those that need a newer Node than this one", async () => {
  const { stderr } = await configured().run(["agents"]);
  expect(/claude needs Node 22.*qwen needs Node 22/s.test(stderr)).toBe(
    Number.parseInt(process.versions.node, 10) < 22,
  );
});
