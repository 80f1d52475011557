import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withAgent } from "./with-agent.js";

const CLAUDE = "@agentclientprotocol/claude-agent-acp";
const CODEX = "@agentclientprotocol/codex-acp";

const posingAs = (name) => withAgent({ initialize: [{ result: { protocolVersion: 1, agentInfo: { name } } }] });
const codexInfo = (codex) => ({ update: { sessionUpdate: "session_info_update", _meta: { codex } } });
const thread = (type) => codexInfo({ threadStatus: { type } });

test("Codex's error fails its turn in prompt, wait, status and ls, until a later turn ends well", async () => {
  const { run, json, prompt } = posingAs(CODEX);
  const retry = codexInfo({ error: { message: "Reconnecting... 1/5", additionalDetails: null, willRetry: true } });
  const failed = await run(prompt([thread("active"), retry, thread("systemError"), { say: "429 Too Many\n\n" }]));
  expect(failed.code).toBe(1);
  expect(failed.stderr).toContain("[warning] Retrying a model request: Reconnecting... 1/5\n");
  expect(failed.stderr).toContain("The agent reported an error: 429 Too Many");
  await run(["daemon", "stop"]);
  expect((await run(["wait", "s"])).code).toBe(1);
  expect((await run(["ls"])).stdout).toContain("idle, last turn failed");
  expect((await run(["status", "s"])).stdout).toMatch(/last turn +failed, agent_error: .*429 Too Many/);

  expect((await run(prompt([thread("systemError"), thread("active"), { say: "ok" }, thread("idle")]))).code).toBe(0);
  expect((await json(["status", "s"]))[0].lastTurn.outcome).toMatchObject({ stopReason: "end_turn" });
  expect((await run(["ls"])).stdout).not.toContain("last turn");
});

test("a failure that was signalled to one daemon is known to the next", async () => {
  const { run, prompt, agent } = posingAs(CODEX);
  await run(prompt([thread("systemError"), { gate: "signalled" }, { say: "the cause" }], "--no-wait"));
  await agent.reached("signalled");
  await run(["daemon", "stop"]);
  agent.open("signalled");
  expect(await run(["wait", "s"])).toMatchObject({ code: 1, stdout: expect.stringContaining("the cause") });
});

test("Copilot's error text fails a turn only as its last word, and no other agent's does", async () => {
  const { run, prompt } = posingAs("Copilot");
  expect((await run(prompt([{ say: "Looking." }, { say: "Error: 400 bad request" }]))).code).toBe(1);
  expect((await run(prompt([{ say: "Error: 400" }, { say: " is what it printed." }]))).code).toBe(0);
  expect((await run(prompt([{ say: "It printed Error: 400" }]))).code).toBe(0);
  const other = withAgent();
  expect((await other.run(other.prompt([thread("systemError"), { say: "Error: 400" }]))).code).toBe(0);
});

test("Claude is asked for its retries, and they are shown", async () => {
  const { run, prompt, received } = posingAs(CLAUDE);
  const sessionId = (await run(prompt([{ report: "sessionId" }]))).stdout.trim();
  expect(received("session/new")[0]._meta.claudeCode.emitRawSDKMessages).toContainEqual({
    type: "system",
    subtype: "api_retry",
  });
  const retry = (fields, id = sessionId) => {
    const params = { sessionId: id, message: { type: "system", subtype: "api_retry", max_retries: 10, ...fields } };
    return { stdout: `${JSON.stringify({ jsonrpc: "2.0", method: "_claude/sdkMessage", params })}\n` };
  };
  const steps = [
    retry({ attempt: 1, error_status: 429, error: "rate_limit" }),
    retry({ attempt: 2, error_status: null, error: "unknown" }),
    retry({ attempt: 3 }, "another"),
  ];
  expect(await run(prompt([...steps, { say: "ok" }]))).toMatchObject({
    code: 0,
    stderr:
      "[warning] Retrying a model request: attempt 1 of 10, HTTP 429, rate_limit\n" +
      "[warning] Retrying a model request: attempt 2 of 10, unknown\n",
  });
});

test("a turn with no output shows the end of stderr", async () => {
  const { run, prompt } = withAgent();
  const silent = await run(prompt([{ stderr: "quota used up\n" }]));
  expect(silent).toMatchObject({ code: 0, stderr: expect.stringMatching(/no output.*\n.*quota used up/) });
  expect((await run(prompt([{ say: "hi" }]))).stderr).toBe("");
});

test("a denial is the last turn's outcome, and only a policy's brings advice", async () => {
  const { run, start, prompt } = withAgent();
  const steps = [{ permission: {}, answer: "unsaid" }];
  const byPolicy = await run(prompt(steps, "--approve", "none"));
  expect(byPolicy).toMatchObject({ code: 5, stderr: expect.stringContaining("--approve all") });
  expect((await run(["ls"])).stdout).toContain("last turn denied");
  const asking = start(prompt(steps, "--approve", "ask"));
  await expect.poll(async () => (await run(["deny", "s"])).code, { timeout: 20_000 }).toBe(0);
  for (const result of [await asking.done, await run(["wait", "s"])]) {
    expect(result).toMatchObject({ code: 5, stderr: expect.not.stringContaining("--approve") });
  }
});

test("a crash's words stay in the log, and after a restart nothing advises another", async () => {
  const { run, prompt, home } = withAgent();
  const crashed = await run(prompt([{ stderr: "out of cheese\n" }, { exit: 3 }]));
  expect(crashed.code).toBe(6);
  expect(crashed.stderr.match(/out of cheese/g)).toHaveLength(1);
  await run(["restart", "--fresh", "s"]);
  expect((await run(["log", "s"])).stderr).toMatch(/\[session lost\].*\s+The end of its stderr:\s+out of cheese/);
  expect(await run(["wait", "s"])).toMatchObject({ code: 1, stderr: expect.not.stringContaining("holdfast restart") });
  const daemonLog = readFileSync(join(home, "daemon.log"), "utf8");
  expect(daemonLog).toMatch(/^\d{4}-\S+ Session \S+: its agent failed \(session_lost\)/m);
  expect(daemonLog).not.toContain("cheese");
});

test.each([
  ["stderr", [{ stderr: "missing API key\n" }, { exit: 1 }]],
  ["stdout", [{ stdout: "missing API key\n" }, { exit: 1 }]],
])("a failed start shows what the agent wrote on %s", async (_, initialize) => {
  const { run, prompt } = withAgent({ initialize });
  expect((await run(prompt([]))).stderr.match(/missing API key/g)).toHaveLength(1);
});

test("an answer to initialize over several lines is named, with no advice to wait longer", async () => {
  const answer = JSON.stringify({ jsonrpc: "2.0", id: 1, result: { protocolVersion: 1 } }, null, 2);
  const { run, prompt } = withAgent({ initialize: [{ stdout: `${answer}\n` }, { wait: "forever" }] });
  const { stderr } = await run(prompt([], "--start-timeout", "4"));
  expect(stderr).toMatch(/several lines.*"jsonrpc": "2.0"/s);
  expect(stderr).not.toContain("longer");
});

test("the daemon's log loses its oldest lines once it is large", async () => {
  const { run, prompt, home } = withAgent();
  await run(["daemon", "start"]);
  const path = join(home, "daemon.log");
  appendFileSync(path, "an old line\n".repeat(100_000));
  await run(prompt([{ error: { code: -32603, message: "no" } }]));
  expect(statSync(path).size).toBeLessThan(300_000);
  expect(readFileSync(path, "utf8")).toMatch(/^(an old line\n)+\S+ Session \S+: a prompt failed \(agent_error\)\n$/);
});
