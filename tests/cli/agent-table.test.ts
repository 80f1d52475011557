import { chmodSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

test("a missing agent gets its install command, and leaves no session", async () => {
  const { run, json, root } = configured();
  const env = { PATH: join(root, "empty") };
  mkdirSync(env.PATH);
  const { code, stderr } = await run(["prompt", "--agent", "opencode", "hi"], { env });
  expect([code, stderr]).toEqual([1, expect.stringContaining("Install it with: npm install -g opencode-ai")]);
  expect(await json(["ls"])).toEqual([]);
  expect((await run(["agents"], { env })).stdout).toMatch(
    /gemini +gemini --acp +missing: npm install -g @google\/gemini-cli/,
  );
});

test("claude is found on PATH, and does not get CLAUDECODE", async () => {
  const { run, json, agent, write, prompt } = configured();
  const program = write("bin/claude-agent-acp", `#!/bin/sh\nexec ${agent.commandLine}\n`);
  chmodSync(program, 0o755);
  const env = { PATH: dirname(program), CLAUDECODE: "1", KEPT: "!" };
  const turn = await run(prompt([{ env: "CLAUDECODE" }, { env: "KEPT" }], "--agent", "claude"), { env });
  expect(turn).toMatchObject({ code: 0, stdout: "unset!" });
  const installed = (await json(["agents"], { env })).filter((each) => each.installed);
  expect(installed.map(({ name }) => name)).toEqual(["shell", "claude"]);

  await run(["park", "s"]);
  chmodSync(program, 0o644);
  expect((await run(prompt([]), { env })).stderr).toContain("npm install -g @agentclientprotocol/claude-agent-acp");
});
