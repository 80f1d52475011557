import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { withAgent } from "./with-agent.js";

test("steer says what became of its message, and each view shows it", async () => {
  const { run, json, start, prompt, agent } = withAgent({ steering: true });
  const turn = start(prompt([{ gate: "turn" }]));
  await agent.reached("turn");
  expect(await json(["steer", "s", "go", "left"])).toEqual([{ session: "s", status: "injected", duplicate: false }]);
  const late = await run(["steer", "s", agentScript([{ result: { outcome: "promptRequired" } }])]);
  expect(late).toMatchObject({ code: 1, stderr: expect.stringMatching(/was not delivered.*steering_too_late/) });
  agent.open("turn");
  for (const { stderr } of [await turn.done, await run(["log", "s"])])
    expect(stderr).toMatch(/> \[steering\] go left\n.*\[steering not delivered\] The turn ended first/s);
  expect((await run(["log", "s", "--format", "markdown"])).stdout).toContain("**Steering:**\n\n> go left");
  expect((await run(["steer", "s", "idle"])).stderr).toMatch(/was not delivered.*holdfast prompt --session=s/s);
  expect((await run(["steer", "s"])).code).toBe(2);
  expect((await run(["steer", "other", "x"])).code).toBe(4);
});

test("an agent that cannot be steered can be interrupted", async () => {
  const { run, start, prompt, agent } = withAgent();
  const turn = start(prompt([{ gate: "turn" }]));
  await agent.reached("turn");
  expect(await run(["steer", "s", "x"])).toMatchObject({ code: 1, stderr: expect.stringContaining("--interrupt") });
  expect(await run(["prompt", "-s", "s", "--interrupt", "now"])).toMatchObject({ code: 0, stdout: "now" });
  expect((await turn.done).code).toBe(130);
});
