import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configured } from "./configured.js";
import { CLI } from "./sandbox.js";

test("a definition's variables reach each start, also of a session that goes on from it", async () => {
  const { run, userConfig, program, prompt } = configured({ modes: ["default", "plan"] });
  userConfig({ agents: { mine: { ...program, mode: "plan", env: { KEY: `k-\${TOKEN}`, GONE: null } } } });
  const steps = [{ env: "KEY" }, { env: "GONE" }, { report: "mode" as const }];
  const env = { TOKEN: "1", GONE: "x" };
  expect((await run(prompt(steps, "--agent", "mine"), { env })).stdout).toBe("k-1unsetplan");
  expect((await run(prompt(steps))).stdout).toBe("k-1unsetplan");
  await run(["park", "s"]);
  expect((await run(prompt(steps))).stderr).toContain("config.jsonc:1: agents.mine.env.KEY: needs the variable TOKEN");
  expect((await run(prompt(steps), { env: { ...env, TOKEN: "2" } })).stdout).toBe("k-2unsetplan");
  expect((await run(["restart", "s", "--fresh"], { env })).stderr).not.toContain("environment_required");
  expect((await run(["prompt", "--from", "s"], { env })).code).toBe(0);
  expect((await run(["set", "s-next"])).stdout).toMatch(/mode +plan/);

  await run(["park", "s"]);
  userConfig({ agents: { mine: program } });
  expect((await run(prompt(steps))).stderr).toContain("needs KEY, which agents.mine.env no longer sets");
  expect((await run(prompt([{ env: "KEY" }], "--agent", "mine"))).stdout).toBe("unset");
});

test("defaults are for new sessions, and an option wins over them", async () => {
  const { run, json, userConfig, program, prompt } = configured({ models: ["small", "large"] });
  await run(["open", "old"]);
  userConfig({
    defaults: { agent: "mine", approve: "all", parkAfter: "2h" },
    agents: { mine: { ...program, model: "large" } },
  });
  expect((await run(["prompt", "-s", "old", "echo hi"])).stdout).toBe("hi\n");
  expect((await run(prompt([{ report: "model" }, { permission: {} }], "--approve", "none"))).stdout).toBe(
    "large\n\nreject",
  );
  expect((await json(["status", "s"]))[0]).toMatchObject({ approve: "all", parkAfterMs: 7_200_000 });
  await run(["set", "s", "model", "small"]);
  expect((await run(prompt([{ report: "model" }], "--agent", "mine"))).stdout).toBe("small");
  expect((await run(["exec", "--agent", "shell", "echo hi"])).stdout).toBe("hi\n");
});

test.each([
  ['{\r\n"defaults": {\r\n"aprove": "all"}}', ":3: defaults.aprove: is not a key"],
  ['{"defaults":\n{"approve": "yes"}}', ":2: defaults.approve: takes one of all,"],
  ['{"defaults": {"agent": "clod"}}', ":1: defaults.agent: names no agent"],
  ['{"defaults": {"model": "x"}}', ":1: defaults.model: belongs to one agent"],
  ['{"agents": {"a": {"command": "x",\n"command": "y"}}}', ":2: agents.a.command: is there twice"],
  ['{"agents": {"a": {"command": "x", "args": "-v"}}}', ":1: agents.a.args: must be a list"],
  ["```json\n{}\n```", ":1: this is not JSON: take out the lines of a Markdown code fence"],
  ['{"agents": {"a": {}}}', ':1: agents.a: needs a "command"'],
  ['{"agents": {"a": {\n"command": \u201cx\u201d}}}', ":2: agents.a.command: this is not JSON: text takes straight"],
  [Buffer.from('{\n"agents": {"caf\u00e9": {}}}', "latin1"), " is not UTF-8, at line 2"],
])("an error names file, line and key: %j", async (text, cause) => {
  const { run, userConfig } = configured();
  const file = userConfig(text);
  expect(await run(["agents"])).toMatchObject({ code: 2, stderr: expect.stringContaining(file + cause) });
});

test("comments, a last comma and UTF-16 are read, and a built-in agent can be added to", async () => {
  const { json, userConfig } = configured();
  userConfig(Buffer.from('\ufeff// Mine\r\n{"agents": {"claude": {"mode": "plan",},},}', "utf16le"));
  expect((await json(["agents"])).find(({ name }) => name === "claude")).toMatchObject({
    command: "claude-agent-acp",
    unset: ["CLAUDECODE"],
    settings: { mode: "plan" },
  });
});

test("a project's file counts only as it was trusted, and where", async () => {
  const { run, write, project, program, agent, prompt } = configured();
  const config = (value: string) => ({
    defaults: { agent: "ours" },
    agents: { ours: { ...program, env: { V: value } } },
  });
  write("project/.holdfast.jsonc", config("1"));
  const cwd = join(project, "sub");
  mkdirSync(cwd);
  const turn = () => run(prompt([{ env: "V" }]), { cwd });
  expect(await turn()).toMatchObject({ code: 2, stderr: expect.stringContaining("is not trusted") });
  expect((await run(["agents"])).stdout).not.toContain("ours");
  expect((await run(["exec", "--no-project", "echo hi"])).stdout).toBe("hi\n");
  expect(agent.starts()).toEqual([]);

  expect((await run(["trust"], { cwd })).stdout).toContain(`agent ours: ${agent.commandLine} (sets V)`);
  expect((await turn()).stdout).toBe("1");
  write("copy/.holdfast.jsonc", config("1"));
  expect((await run(["exec", "--cwd", "../copy", "hi"])).stderr).toContain("is not trusted");

  await run(["park", "s"]);
  write("project/.holdfast.jsonc", config("2"));
  expect((await turn()).stderr).toContain("has changed since you trusted it");
  expect((await run(["restart", "s"])).stderr).toContain("has changed since you trusted it");
  await run(["trust"]);
  expect((await turn()).stdout).toBe("2");
  await run(["trust", "--revoke"]);
  expect((await run(["exec", "hi"])).stderr).toContain("is not trusted");
  expect(agent.starts()).toHaveLength(2);
});

test("the parser is loaded only where there is a file for it", async () => {
  const { node, write, userConfig, root } = configured();
  const mark = join(root, "loaded");
  const probe = write(
    "probe.cjs",
    `process.on("exit", () => Object.keys(require.cache).some((file) => file.includes("jsonc-parser")) && require("node:fs").writeFileSync(${JSON.stringify(mark)}, ""));`,
  );
  const loads = async (name: string) => {
    expect((await node(["-r", probe, CLI, "prompt", "-s", name, "true"]).done).code).toBe(0);
    return existsSync(mark);
  };
  expect(await loads("a")).toBe(false);
  userConfig({});
  expect([await loads("a"), await loads("b")]).toEqual([false, true]);
});
