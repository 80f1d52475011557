import { numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { jsonLines } from "./sandbox.js";
import { withAgent } from "./with-agent.js";

test("100,000 updates reach stdout whole, and thoughts and tools go to stderr", async () => {
  const { run, prompt } = withAgent();
  const thought = (text: string) => ({
    update: { sessionUpdate: "agent_thought_chunk", content: { type: "text", text } },
  });
  const tool = { update: { sessionUpdate: "tool_call", toolCallId: "t", title: "Look\u001b[2J" } };
  const { code, stdout, stderr } = await run(prompt([thought("h"), thought("m"), tool, { stream: 100_000 }]));
  expect([code, stderr]).toEqual([0, "[thinking] hm\n[tool] Look\\u001b[2J\n"]);
  expect(stdout === numberedText(100_000)).toBe(true);
});

test("the exit code tells a denial that ended the turn from one that did not, and from an early stop", async () => {
  const { run, prompt } = withAgent();
  const survived = await run(prompt([{ permission: {} }], "--approve", "none", "--json"));
  expect([survived.code, jsonLines(survived.stdout).at(-1).outcome.denials]).toEqual([0, 1]);
  expect((await run(prompt([{ permission: {}, answer: "unsaid" }], "--approve", "none"))).code).toBe(5);
  expect(await run(prompt([{ permission: {} }], "--approve", "all"))).toMatchObject({ code: 0, stdout: "allow" });
  for (const stop of ["refusal", "max_tokens"] as const) {
    expect(await run(prompt([{ stop }]))).toMatchObject({ code: 1, stderr: expect.stringContaining(stop) });
  }
});

test("a waiting permission says how to answer it, and another terminal does", async () => {
  const { run, json, start, prompt } = withAgent();
  const always = { options: [{ optionId: "ever", name: "Always", kind: "allow_always" as const }] };
  const turn = start(prompt([{ permission: { title: "First" } }, { permission: {} }, { permission: always }]));
  const waiting = async () => {
    await expect.poll(async () => (await json(["status", "s"]))[0].permissions.length, { timeout: 60_000 }).toBe(1);
  };
  await turn.until("holdfast approve s ", "stderr");
  const [{ requestId }] = (await json(["status", "s"]))[0].permissions;
  expect(await run(["approve", "s", requestId])).toMatchObject({ code: 0, stdout: "Allowed: First\n" });
  await waiting();
  expect((await run(["approve", "s", requestId])).code).toBe(1);
  expect((await run(["deny", "s"])).code).toBe(0);
  await waiting();
  expect(await run(["approve", "s"])).toMatchObject({ code: 1, stderr: expect.stringContaining("allow_always") });
  expect((await run(["approve", "s", "--option", "ever"])).code).toBe(0);
  expect(await turn.done).toMatchObject({ code: 0, stdout: "allow\n\nreject\n\never" });
});

test("Ctrl-C returns although the agent ignores the cancel", async () => {
  const { json, start, prompt } = withAgent();
  const turn = start(prompt([{ ignoreCancel: true }, { say: "begun" }, { wait: "forever" }]));
  await turn.until("begun");
  turn.child.kill("SIGINT");
  expect((await turn.done).code).toBe(130);
  expect(await json(["status", "s"])).toMatchObject([{ state: "busy", cancelRequestedAt: expect.any(String) }]);
});

test("a login that is needed is told in the agent's own words", async () => {
  const newSession = [{ error: { code: -32000, message: "Set your key first" } }];
  const { run, prompt } = withAgent({ newSession, authMethods: [{ id: "key", name: "An API key" }] });
  expect(await run(prompt([]))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Set your key first.*An API key/s),
  });
});

test("--start-timeout bounds an agent that never answers", async () => {
  const { json, prompt } = withAgent({ initialize: [{ wait: "forever" }] });
  expect((await json(prompt([], "--start-timeout", "0.2"))).at(-1).error.code).toBe("agent_start_timeout");
});

test("a parked session is restored by the next prompt", async () => {
  const { run, prompt, agent } = withAgent({ capabilities: ["resume"] });
  await run(prompt([{ say: "remember me" }]));
  expect((await run(["park", "s"])).stdout).toBe("s: parked\n");
  expect((await run(prompt([{ report: "prompts" }]))).stdout).toContain("remember me");
  expect(agent.starts().length).toBe(2);
});
