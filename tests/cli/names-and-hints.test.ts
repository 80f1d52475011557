import { statSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";
import { testAgent } from "./with-agent.js";

function agentFlags() {
  const agent = testAgent();
  return ["-s", "s", "--agent", agent.commandLine];
}

test("a session's id names that session, and no other can take it", async () => {
  const { run, json } = sandbox();
  await run(["prompt", "-s", "first", "X=1"]);
  const [{ activeSessionId }] = await json(["status", "first"]);
  expect((await run(["prompt", "-s", activeSessionId, "echo $X"])).stdout).toBe("1\n");
  expect(await json(["ls"])).toHaveLength(1);
});

test("ls --all shows the sessions that exec left", async () => {
  const { run, json } = sandbox();
  await run(["exec", "true"]);
  expect(await json(["ls"])).toEqual([]);
  expect(await json(["ls", "--all"])).toMatchObject([{ state: "closed", clientOwned: true }]);
});

test("a mistyped agent says how to free the name, and a repeated failure says that its id is used", async () => {
  const { run } = sandbox();
  const typo = ["prompt", "-s", "s", "--agent", "no-such-agent", "--id", "k", "hello"];
  expect((await run(typo)).stderr).toContain("holdfast rm s");
  expect((await run(typo)).stderr).toContain("another --id");
  expect((await run(["prompt", "-s", "s", "--agent", "shell", "true"])).stderr).toContain("holdfast rm s");
});

test("log says how to answer only a request that still waits", async () => {
  const { run, start } = sandbox();
  const turn = start(["prompt", ...agentFlags(), agentScript([{ permission: {} }])]);
  await turn.until("holdfast approve", "stderr");
  expect((await run(["log", "s"])).stderr).toContain("holdfast approve");
  await run(["approve", "s"]);
  await turn.done;
  expect((await run(["log", "s"])).stderr).not.toContain("holdfast approve");
});

test("fields of the wrong type in an update do not stop the transcript", async () => {
  const { run } = sandbox();
  const odd = { toString: 1 };
  const updates = [
    { sessionUpdate: "tool_call", toolCallId: odd, title: odd },
    { sessionUpdate: "agent_message_chunk", content: { type: "text", text: odd } },
    { sessionUpdate: "agent_thought_chunk", content: { type: odd } },
  ];
  const steps = [...updates.map((update) => ({ update })), { permission: { title: odd } }, { say: "end" }];
  const ended = { code: 0, stdout: expect.stringMatching(/end$/) };
  expect(await run(["prompt", ...agentFlags(), "--approve", "all", agentScript(steps)])).toMatchObject(ended);
  expect(await run(["log", "s"])).toMatchObject(ended);
});

test("a function named eval does not break the shell agent", async () => {
  const { run } = sandbox();
  await run(["prompt", "eval() { :; }"]);
  expect((await run(["prompt", "echo still"])).stdout).toBe("still\n");
});

test("after a stop, the store is one file", async () => {
  const { run, home } = sandbox();
  await run(["prompt", "true"]);
  await run(["daemon", "stop", "--all"]);
  expect(statSync(join(home, "store.sqlite-wal"), { throwIfNoEntry: false })?.size ?? 0).toBe(0);
});

test("suggested commands keep --home, without which they would act on a namesake", async () => {
  const { run, home } = sandbox();
  const { stderr } = await run(["--home", home, "prompt", "-s", "s", "--no-wait", "true"]);
  expect(stderr).toContain(`holdfast --home ${home} log --follow s`);
});
