import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configured } from "./configured.js";
import { offering } from "./offering.js";

const DEMAND = { error: { code: -32000, message: "Log in first" } };
const KEY = "sk-canary-4711";
const codex = offering({ name: "@agentclientprotocol/codex-acp", methods: ["chat-gpt", "api-key"] });
const gemini = offering({ name: "gemini-cli", methods: ["oauth-personal", "gemini-api-key"] });

test("a demand for a login is answered with the method whose key is set, and the key is stored nowhere", async () => {
  const { run, prompt, byCommand, received, home } = configured({ ...codex, needsLogin: true });
  const refused = await run(prompt([{ say: "hi" }], ...byCommand), { env: { OPENAI_API_KEY: "" } });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Log in with: holdfast login ") });
  expect(received("authenticate")).toEqual([]);

  expect(await run(prompt([{ say: "hi" }]), { env: { OPENAI_API_KEY: KEY } })).toMatchObject({ code: 0, stdout: "hi" });
  expect(received("authenticate")).toEqual([{ methodId: "api-key" }]);
  for (const file of readdirSync(home).filter((name) => /^store|\.log$/.test(name)))
    expect(readFileSync(join(home, file)).includes(KEY), file).toBe(false);
});

test("an agent that does not ask is not logged in again, whatever the config and the environment have", async () => {
  const { run, prompt, received, userConfig, program } = configured(codex);
  userConfig({ agents: { mine: { ...program, authMethod: "api-key" } } });
  expect((await run(prompt([], "--agent", "mine"), { env: { OPENAI_API_KEY: KEY } })).code).toBe(0);
  expect(received("authenticate")).toEqual([]);
});

test("the config's method is tried once in each start, and its failure is told in the agent's words", async () => {
  const { run, json, prompt, received, userConfig, program, agent } = configured({
    needsLogin: true,
    authenticate: [DEMAND],
  });
  userConfig({ agents: { mine: { ...program, authMethod: "sso" } } });
  expect((await run(prompt([], "--agent", "mine"))).stderr).toMatch(/authenticate.*Log in first.*holdfast login mine/s);
  agent.configure({ newSession: [DEMAND] });
  expect((await json(prompt([]))).at(-1).error.code).toBe("authentication_required");
  agent.configure({ needsLogin: true });
  expect((await run(prompt([]))).code).toBe(0);
  expect(received("authenticate")).toEqual(Array(3).fill({ methodId: "sso" }));
});

test("a restore logs in with a key, unless that could delete the login that the user chose", async () => {
  const { run, prompt, byCommand, received, agent, write } = configured(gemini);
  const withKey = { env: { GEMINI_API_KEY: KEY } };
  await run(prompt([], ...byCommand), withKey);
  await run(["park", "s"]);
  agent.configure({ ...gemini, needsLogin: true });
  expect((await run(prompt([]), withKey)).code).toBe(0);

  await run(["park", "s"]);
  write(".gemini/settings.json", { security: { auth: { selectedType: "oauth-personal" } } });
  expect(await run(prompt([]), withKey)).toMatchObject({ code: 6, stderr: expect.stringContaining("holdfast login") });
  expect(received("authenticate")).toEqual([{ methodId: "gemini-api-key" }]);
});

test("after a turn that wanted a login, the next prompt's variables reach the agent", async () => {
  const { run, prompt, byCommand, agent } = configured();
  expect((await run(prompt([DEMAND], ...byCommand))).stderr).toContain("holdfast login");
  expect((await run(prompt([{ env: "NEW_KEY" }]), { env: { NEW_KEY: "set" } })).stdout).toBe("set");
  // This agent has worked, so it may have left something running.
  await run(prompt([DEMAND]));
  await run(prompt([]));
  expect(agent.starts()).toHaveLength(2);
});

test("a session that a failed resume blocked is loaded by its restart", async () => {
  const resume = [{ error: { code: -32603 } }];
  const { run, json, prompt, byCommand } = configured({ capabilities: ["resume", "load"], resume });
  await run(prompt([{ say: "one" }], ...byCommand));
  await run(["park", "s"]);
  expect((await run(prompt([]))).code).toBe(6);
  expect((await run(["restart", "s"])).code).toBe(0);
  expect(await json(["status", "s"])).toMatchObject([{ state: "idle", restore: "replayed" }]);
});

test("login runs a terminal method with its arguments and variables, and fails as that does", async () => {
  const terminal = (id: string) => ({ id, name: id, type: "terminal", args: ["sign-in", id], env: { WAY: "tty" } });
  const { run, write, agent, received } = configured(offering({ methods: [terminal("0"), terminal("3")] }));
  const program = write(
    "agent",
    `#!/bin/sh\n[ "$1" = sign-in ] || exec ${agent.commandLine}\nread code; echo $WAY $code; exit $2`,
  );
  chmodSync(program, 0o755);
  expect(await run(["login", program], { input: "1234\n" })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^tty 1234\n/),
  });
  expect(await run(["login", program, "--method", "3"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("code 3"),
  });
  expect(received("authenticate")).toEqual([]);
});

test("login does not guess among an agent's own methods", async () => {
  const { run, agent, received } = configured(offering({ methods: ["sso", "token"] }));
  for (const flags of [[], ["--method", "typo"]])
    expect(await run(["login", agent.commandLine, ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/sso.*token/s),
    });
  expect((await run(["login", agent.commandLine, "--method", "sso"])).code).toBe(0);
  expect(received("authenticate")).toEqual([{ methodId: "sso" }]);
  expect((await run(["login", "shell"])).code).toBe(2);
});
