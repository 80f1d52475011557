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

test("a model and a mode are set before the prompt, and again after a restore", async () => {
  const { run, prompt, byCommand } = configured({ models: ["small", "large"], modes: ["default", "plan"] });
  const steps = [{ report: "model" as const }, { report: "mode" as const }];
  expect((await run(prompt(steps, ...byCommand, "--model", "large"))).stdout).toBe("largedefault");
  expect((await run(["set", "s", "mode", "plan"])).stdout).toBe("s: mode is plan\n");
  await run(["park", "s"]);
  expect((await run(prompt(steps))).stdout).toBe("largeplan");
  expect(await run(["set", "s", "mode", "wild"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("default, plan"),
  });
});

test("a model that the agent lacks stops the prompt, and the error leads on", async () => {
  const { run, prompt, byCommand, agent } = configured({ models: ["small"] });
  const { code, stderr } = await run(prompt([], ...byCommand, "--model", "huge"));
  expect([code, agent.prompts()]).toEqual([1, []]);
  expect(stderr).toMatch(/It has: small[\s\S]*holdfast set s KEY VALUE/);
  await run(["set", "s", "model", ""]);
  expect((await run(prompt([{ report: "model" }]))).stdout).toBe("small");
  expect((await run(["exec", "--model", "huge", "true"])).stderr).toContain("The shell agent takes no --model");
});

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
  expect((await run(prompt(report, "--mode", "default", "--no-wait", "--id", "later"))).code).toBe(0);
  expect(await run(["open", "s", "--mode", "default"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/session_busy[\s\S]*holdfast wait s/),
  });
  await run(["cancel", "s"]);
  expect((await run(prompt(report, "--id", "planned"))).stdout).toBe("plan");
  expect((await run(prompt(report, "--id", "later"))).stdout).toBe("default");
});
