import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "@holdfast/agent-connection";
import { isProcessRunning, numberedText } from "@holdfast/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readTurn, startRig } from "./rig.js";

// The tests share one session, because OpenCode takes seconds to start.
let rig: Awaited<ReturnType<typeof startRig>>;
let session: Session;
beforeAll(async () => {
  rig = await startRig();
  session = await rig.open("shared");
});
afterAll(() => rig?.dispose());

const toolStatuses = ({ updates }) => updates.flatMap(({ toolCallId, status }) => (toolCallId ? [status] : []));

test("a turn arrives whole and in order", async () => {
  expect(await readTurn(session.prompt("stream 200"))).toMatchObject({
    text: numberedText(200),
    stopReason: "end_turn",
  });
});

test("text arrives before the model has finished", async () => {
  const turn = await readTurn(session.prompt("hold"), (text) => text === "before " && rig.model.release());
  expect(turn).toMatchObject({ text: "before after", stopReason: "end_turn" });
});

test("a tool runs only once it is allowed", async () => {
  const file = join(rig.project, "allowed.txt");
  const asked = [];
  const onPermission = ({ toolCall }) => {
    asked.push({ kind: toolCall.kind, hasRun: existsSync(file) });
    return "allow";
  };
  const turn = await readTurn(session.prompt("run echo made | tee allowed.txt", { onPermission }));
  expect(asked).toEqual([{ kind: "execute", hasRun: false }]);
  expect(turn).toMatchObject({ text: expect.stringContaining("result: made"), stopReason: "end_turn", denials: 0 });
  expect(toolStatuses(turn).at(-1)).toBe("completed");
  expect(readFileSync(file, "utf8")).toBe("made\n");
});

test("a tool that is denied does not run", async () => {
  const turn = await readTurn(session.prompt("run echo made | tee denied.txt", { onPermission: () => "deny" }));
  expect(turn).toMatchObject({ denials: 1, endedByDenial: true });
  expect(toolStatuses(turn).at(-1)).toBe("failed");
  expect(existsSync(join(rig.project, "denied.txt"))).toBe(false);
});

test("a cancel reaches the model, and the session goes on", async () => {
  const cancel = new AbortController();
  const turn = await readTurn(session.prompt("hold", { signal: cancel.signal }), () => cancel.abort());
  expect(turn).toMatchObject({ text: "before ", stopReason: "cancelled", delivered: true });
  await rig.model.heldRequestEnded();
  expect((await readTurn(session.prompt("recall"))).text).toContain('"hold"]');
});

test("the command runs turns, answers permissions by policy, and leaves no agent", async () => {
  const prompt = (...args) => rig.holdfast("prompt", "-s", "cli", "--agent", rig.commandLine, ...args);
  expect(await prompt("stream 3")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(numberedText(3)) });
  expect(await prompt("--approve", "all", "run echo yes | tee all.txt")).toMatchObject({ exitCode: 0 });
  expect(await prompt("--approve", "reads", "run echo no | tee reads.txt")).toMatchObject({ exitCode: 5 });
  expect(["all.txt", "reads.txt"].map((name) => existsSync(join(rig.project, name)))).toEqual([true, false]);

  const { agentPid } = await rig.client.sessionStatus("cli");
  expect(isProcessRunning(agentPid)).toBe(true);
  expect(await rig.holdfast("close", "cli")).toMatchObject({ exitCode: 0 });
  expect(isProcessRunning(agentPid)).toBe(false);
});
