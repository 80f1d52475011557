import { chmodSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

const AGENT = fileURLToPath(new URL("../fixtures/known-options-agent.mjs", import.meta.url));

function like(name: string) {
  const box = configured();
  const program = box.write(`bin/${name}`, `#!/bin/sh\nexec "${process.execPath}" "${AGENT}" ${name}\n`);
  chmodSync(program, 0o755);
  const ask = (...args: string[]) => box.run(["prompt", "-s", "s", "--agent", program, ...args]);
  return { ...box, ask, status: async () => (await box.json(["status", "s"]))[0] };
}

test("a model is set by session/set_model where there is no such option, and again after a restore", async () => {
  const { ask, run } = like("gemini");
  expect((await ask("--model", "pro", "values")).stdout).toBe("pro default");
  await run(["park", "s"]);
  expect((await ask("values")).stdout).toBe("pro default");
});

test("an agent that resolves models is asked for one that it does not list", async () => {
  const { ask, status } = like("claude");
  expect((await ask("--model", "claude-sonnet-5-5", "values")).stdout).toBe("sonnet auto");
  expect(await ask("--model", "unheard-of", "values")).toMatchObject({ code: 1, stdout: "" });
  expect((await ask("values")).stdout).toBe("sonnet auto");
  expect(await status()).toMatchObject({ failure: null, settings: { wanted: { model: "sonnet" } } });
});

test("refused settings are not kept, and those that they would have replaced are", async () => {
  const { ask, run } = like("gemini");
  expect(await ask("--model", "huge", "--mode", "wild", "values")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/model huge is not kept[\s\S]*mode wild is not kept/),
  });
  expect((await ask("values")).stdout).toBe("auto default");
  await ask("--mode", "plan", "values");
  await run(["park", "s"]);
  expect((await ask("--mode", "wild", "values")).stderr).toContain("the next prompt gets plan");
  expect((await ask("values")).stdout).toBe("auto plan");
});

test("a setting that was refused with no prompt to fail still stops the first one", async () => {
  const { run, prompt, byCommand, agent } = configured({ modes: ["default"] });
  await run(["open", "s", ...byCommand, "--mode", "plan"]);
  await run(["restart", "s"]);
  expect([(await run(prompt([]))).code, agent.prompts()]).toEqual([1, []]);
});

test.each([
  ["codex", "agent plan", "default", "agent default"],
  ["copilot", "https://example.com/modes#plan", "agent", "https://example.com/modes#agent"],
])("--mode plan is %s's own plan mode", async (name, planning, other, left) => {
  const { ask, run } = like(name);
  expect((await ask("--mode", "plan", "values")).stdout).toBe(planning);
  await run(["park", "s"]);
  expect((await ask("values")).stdout).toBe(planning);
  expect((await run(["set", "s", "mode", other])).code).toBe(0);
  expect((await ask("values")).stdout).toBe(left);
});

test("a mode that is reported as text is followed, but no text turns all approvals off", async () => {
  const { ask, run } = like("gemini");
  expect(await ask("--mode", "plan", "say [MODE_UPDATE] default")).toMatchObject({
    stdout: "",
    stderr: "[mode] default\n",
  });
  expect((await ask("say [MODE_UPDATE] yolo")).stdout).toBe("[MODE_UPDATE] yolo");
  await run(["park", "s"]);
  expect((await ask("values")).stdout).toBe("auto default");
});

test("the log shows once a mode that the agent also announces", async () => {
  const { ask, run } = like("claude");
  await ask("--mode", "default", "values");
  expect((await run(["log", "s"])).stderr.match(/\[mode\].*/g)).toEqual(["[mode] default"]);
});

test("the user is told of the stdio servers that an agent leaves out", async () => {
  const { ask, run, write } = like("copilot");
  const file = write("mcp.json", { db: { command: process.execPath }, web: { url: "http://127.0.0.1/mcp" } });
  expect((await ask("--mcp-config", file, "values")).stderr).toContain("[warning] MCP servers left out (db)");
  expect((await ask("values")).stderr).toBe("");
  expect((await run(["status", "s"])).stdout).toMatch(/MCP servers +web\nMCP left out +db\. /);
});

test("the user is told that an agent starts no server in a folder that it does not trust", async () => {
  const { ask, run, write, root, project } = like("gemini");
  const file = write("mcp.json", { db: { command: process.execPath } });
  for (const [rules, isTold] of [
    [{}, true],
    [{ [project]: "TRUST_PARENT" }, false],
    [{ [root]: "TRUST_FOLDER", [project]: "DO_NOT_TRUST" }, true],
  ] as const) {
    write(".gemini/trustedFolders.json", rules);
    const { stderr } = await ask("--mcp-config", file, "values");
    expect(stderr.includes("leaves out these MCP servers: db")).toBe(isTold);
    await run(["park", "s"]);
  }
});
