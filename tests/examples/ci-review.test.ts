import { chmodSync, existsSync } from "node:fs";
import { dirname } from "node:path";
import { isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { withRepository } from "../cli/repository.js";
import { CLI } from "../cli/sandbox.js";
import { example, exampleBox } from "./example.js";

// The job chooses the prompt, so no script can be sent. This agent makes 21 tool calls, and waits for a cancel.
const BUSY_AGENT = `
import { createInterface } from "node:readline";
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (update) => send({ method: "session/update", params: { sessionId: "s", update } });
let turn;
for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  if (method === "initialize") send({ id, result: { protocolVersion: 1 } });
  if (method === "session/new") send({ id, result: { sessionId: "s" } });
  if (method === "session/cancel") send({ id: turn, result: { stopReason: "cancelled" } });
  if (method !== "session/prompt") continue;
  turn = id;
  for (let call = 1; call <= 21; call++) update({ sessionUpdate: "tool_call", toolCallId: "c" + call, title: "Read" });
  update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: "So far" } });
}`;

test("the CI job reviews a diff, fails past its budget, and leaves no home or agent", async () => {
  const box = exampleBox();
  const { git, write, read } = withRepository(box);
  const command = box.write("bin/holdfast", `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`);
  chmodSync(command, 0o755);
  const env = { PATH: `${dirname(command)}:${box.env.PATH}` };
  const job = (base) => box.node(["mine", base], { execPath: example("ci-review.sh"), env }).done;

  expect(await job("HEAD")).toMatchObject({ code: 0, stdout: "There is nothing to review.\n" });
  expect((await job("no-such-branch")).code).toBe(128);

  write("a.txt", "one\ntwo\n");
  git("commit", "--quiet", "--all", "-m", "Add two");
  // The scripted agent echoes its prompt.
  expect(await job("HEAD~")).toMatchObject({ code: 0, stdout: expect.stringMatching(/Review this diff.*\n\+two\n/s) });
  expect(JSON.parse(read("review.json"))).toMatchObject({ ok: true, ending: "done" });

  box.userConfig({ agents: { mine: { command: process.execPath, args: [box.write("busy.mjs", BUSY_AGENT)] } } });
  expect(await job("HEAD~")).toMatchObject({ code: 1, stdout: "So far\n" });
  expect(JSON.parse(read("review.json"))).toMatchObject({ ok: false, error: { code: "limit_exceeded" } });

  expect(existsSync(box.home)).toBe(false);
  expect(box.agent.starts().map(({ pid }) => isProcessRunning(pid))).toEqual([false]);
});
