import { expect, test } from "vitest";
import { configured } from "./configured.js";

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
