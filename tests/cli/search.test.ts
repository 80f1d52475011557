import { expect, test } from "vitest";
import { configured } from "./configured.js";
import { sandbox } from "./sandbox.js";

test("search finds turns in all sessions, and its cursor leads to the turn", async () => {
  const { run, json } = sandbox();
  await run(["prompt", "-s", "a", "echo other"]);
  await run(["prompt", "-s", "a", "echo Flaky te''st"]);
  await run(["prompt", "-s", "b", "echo a flaky test again"]);
  const matches = await json(["search", "flaky", "test"]);
  expect(matches.map(({ session }) => session)).toEqual(["b", "a"]);
  expect((await run(["log", "a", "--since", matches[1].cursor])).stdout).toBe("Flaky test\n");
  expect(await run(["search", "flaky", "--limit", "1"])).toMatchObject({
    stdout: expect.stringMatching(/^b .*\n {2}> echo a flaky test again\n.*\n$/),
    stderr: expect.stringContaining("There are more"),
  });
  expect(await run(["search", "absent"])).toEqual({ code: 0, stdout: "", stderr: "No turn has that text.\n" });
  for (const bad of [[" "], ["x".repeat(2000)], ["x", "--limit", "0"]])
    expect(await run(["search", ...bad])).toMatchObject({ code: 2, stderr: expect.stringContaining("(usage)") });
});

test("search finds the title that a tool call gets later, as OpenCode's do", async () => {
  const { run, json, prompt, byCommand, agent } = configured();
  // The agent's script is the prompt, so the title is written there in a way that does not match.
  const call = { update: { sessionUpdate: "tool_call", toolCallId: "t", title: "bash" } };
  const named = { update: { sessionUpdate: "tool_call_update", toolCallId: "t", title: 'grep "needle"' } };
  await run(prompt([call, named], ...byCommand));
  expect(agent.prompts().join()).not.toContain('grep "needle"');
  expect(await json(["search", 'grep "needle"'])).toMatchObject([{ session: "s" }]);
});
