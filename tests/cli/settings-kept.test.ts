import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

const AGENT = fileURLToPath(new URL("../fixtures/dependent-options-agent.mjs", import.meta.url));

function withDependentOptions() {
  const box = configured();
  const settings = { llm: "large", approval: "plan", effort: "high" };
  box.userConfig({
    defaults: { agent: "mine" },
    agents: { mine: { command: process.execPath, args: [AGENT], settings } },
  });
  return { ...box, ask: (...flags: string[]) => box.run(["prompt", "-s", "s", ...flags, "values"]) };
}

test("a change of model resets no other setting", async () => {
  const { run, ask } = withDependentOptions();
  expect((await ask()).stdout).toBe("large plan high");
  expect((await ask("--model", "small")).stdout).toBe("small plan high");
  await run(["set", "s", "model", "large"]);
  expect((await ask()).stdout).toBe("large plan high");
});

test("a model that lacks the session's mode gets no prompt until another mode is chosen", async () => {
  const { run, ask } = withDependentOptions();
  await ask();
  await run(["set", "s", "model", "tiny"]);
  expect(await ask()).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("no approval plan") });
  expect((await ask("--mode", "build")).stdout).toBe("tiny build low");
});

test("--model and --mode win over settings that name the same options by their ids", async () => {
  const { ask } = withDependentOptions();
  expect((await ask("--model", "small", "--mode", "build")).stdout).toBe("small build high");
});

test("a later prompt's --mode never becomes that of a prompt that waits", async () => {
  const { run, prompt, byCommand } = configured({ modes: ["default", "plan"] });
  const report = [{ report: "mode" as const }];
  await run(prompt([], ...byCommand));
  await run(prompt([{ wait: "cancel" }], "--no-wait"));
  expect((await run(prompt(report, "--mode", "plan", "--no-wait", "--id", "planned"))).code).toBe(0);
  expect((await run(prompt([], "--mode", "plan", "--no-wait"))).code).toBe(0);
  expect(await run(prompt([], "--mode", "default", "--no-wait"))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/session_busy[\s\S]*holdfast wait s/),
  });
  await run(["cancel", "s"]);
  expect((await run(prompt(report, "--id", "planned"))).stdout).toBe("plan");
});

test("variables that the config gives another program of the same name never reach a session's", async () => {
  const { run, userConfig, program, prompt } = configured();
  userConfig({ agents: { mine: { ...program, env: { KEY: "old" } } } });
  await run(prompt([], "--agent", "mine"));
  await run(["park", "s"]);
  userConfig({ agents: { mine: { command: "another-program", env: { KEY: "not for it" } } } });
  expect(await run(prompt([{ env: "KEY" }]))).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("agents.mine now runs another-program"),
  });
  expect((await run(prompt([{ env: "KEY" }]), { env: { KEY: "by hand" } })).stdout).toBe("by hand");
});

test("a --cwd that does not exist is not blamed on the session's directory", async () => {
  const { run } = configured();
  await run(["open", "s"]);
  const { stderr } = await run(["attach", "s", "--cwd", "/nonexistent"]);
  expect(stderr).toMatch(/^holdfast: \/nonexistent is not a directory.*\n$/);
});
