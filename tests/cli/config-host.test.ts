import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { farMachine, nearMachine, sshTo, writeScript } from "../remote/machines.js";
import { testAgent } from "./with-agent.js";

function machines() {
  const agent = testAgent({ capabilities: ["resume"] });
  const far = farMachine();
  writeScript(join(far.root, "agent"), `exec ${agent.commandLine}`);
  const near = nearMachine(sshTo({ box: far }));
  const prompt = (...flags: string[]) =>
    near.run(["--host", "box", "prompt", "-s", "s", ...flags, agentScript([{ env: "SIDE" }])]);
  return { agent, far, near, prompt };
}

function define(machine: { root: string }, mine: object) {
  mkdirSync(join(machine.root, ".config/holdfast"), { recursive: true });
  writeFileSync(join(machine.root, ".config/holdfast/config.json"), JSON.stringify({ agents: { mine } }));
}

test("a definition's path is the host's, and no variable, server or project's file of this machine goes there", async () => {
  const { near, prompt } = machines();
  writeFileSync(join(near.project, ".holdfast.json"), "{}");
  define(near, { command: "~/agent", env: { SIDE: "mine" } });
  for (const flags of [
    ["--agent", "mine"],
    ["--agent", "codex", "--mcp-config", "mcp.json"],
  ]) {
    expect(await prompt(...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining("go to box") });
  }
  define(near, { command: "~/agent" });
  expect(await prompt("--agent", "mine")).toMatchObject({ code: 0, stdout: "far" });
});

test("a session that needs the host's config is not started without it", async () => {
  const { agent, far, near, prompt } = machines();
  define(far, { command: "~/agent", env: { KEY: "far's" } });
  define(near, { command: "~/agent" });
  await far.run(["open", "s", "--agent", "mine"]);
  expect((await prompt("--agent", "mine")).stderr).toMatch(/Its variables: KEY\n.*not delivered.*\nRun this on box/);
  expect(agent.starts()).toEqual([]);
});
