import { expect, test } from "vitest";
import { formProblems, readForm, TranscriptFold } from "../dist/index.js";
import { ask, DONE, latest, say, tool, toRecords, turn, updates } from "./logs.js";

function fold(...events) {
  const folding = new TranscriptFold();
  return latest(toRecords(events).flatMap((record) => folding.take(record)));
}
const ofType = (items, type) => items.filter((item) => item.type === type);
const text = (words) => ({ type: "content", content: { type: "text", text: words } });

test("messages are set apart by their ids and by tools, and by nothing that happens to the session", () => {
  const items = fold(
    turn("go"),
    updates(say("a", "1"), say("b", "1"), say("c", "2"), tool("t"), say("```\n")),
    { type: "turn_ended", outcome: { status: "cancelled" }, prompt: [{ type: "text", text: "queued" }] },
    { type: "checkpoint", note: null, git: null },
    updates(say("code\n```")),
    DONE,
  );
  expect(ofType(items, "message").map((item) => item.text)).toEqual(["ab", "c", "```\ncode\n```"]);
  expect(ofType(items, "prompt")).toMatchObject([{ started: true }, { text: "queued", started: false }]);
  expect(ofType(items, "outcome").map(({ ending }) => ending)).toEqual(["withdrawn", "done"]);
  expect(ofType(items, "tool")).toMatchObject([{ status: "unfinished", done: true }]);
});

test("a long message goes on in further items, with nothing lost", () => {
  const chunks = Array.from({ length: 200 }, (_, index) => say(String(index % 10).repeat(1000)));
  const messages = ofType(fold(turn("go"), updates(...chunks), DONE), "message");
  expect(messages.map(({ continues }) => continues)).toEqual([false, true, true, true]);
  expect(messages.map((item) => item.text).join("")).toBe(chunks.map(({ content }) => content.text).join(""));
});

test("a question has the merged tool, and a diff that came only in it stays with the tool", () => {
  const diff = { type: "diff", path: "/a.ts", oldText: "1", newText: "2" };
  const items = fold(
    turn("go"),
    updates(tool("t", { title: "Terminal", kind: "edit" }), tool("t", { rawInput: { command: "sed -i" } }, "update")),
    ...ask("q", { toolCallId: "t", content: [diff] }),
    updates(tool("t", { status: "completed", content: [text("edited")] }, "update")),
  );
  const merged = { title: "Terminal", kind: "edit", command: "sed -i", paths: ["/a.ts"] };
  expect(ofType(items, "question")).toMatchObject([
    { tool: merged, answer: { decision: "allowed", optionName: "Yes" } },
  ]);
  expect(ofType(items, "tool")).toMatchObject([{ ...merged, diffs: [{ newText: "2" }], output: "edited" }]);
});

test.for([
  [{ content: [text("```console\n1\n2\n```")], rawOutput: "1\n2" }, { output: "1\n2" }],
  [{ content: [text("```\na\n```\nand\n```\nb\n```")] }, { output: "```\na\n```\nand\n```\nb\n```" }],
  [
    { _meta: { terminal_output_delta: { data: "1\n" }, terminal_exit: { exit_code: 3, signal: null } } },
    { output: "1\n", exitCode: 3 },
  ],
  [{ rawOutput: { formatted_output: "1", exit_code: 2 } }, { output: "1", exitCode: 2 }],
  [{ rawOutput: { output: "1", metadata: { exit: 4 } } }, { output: "1", exitCode: 4 }],
  [
    { status: "failed", content: [text("Run the tests")], rawOutput: { stdout: "3 FAILED" } },
    { output: "Run the tests\n3 FAILED" },
  ],
  [
    { status: "failed", content: [text("timed out")], _meta: { terminal_output: { data: "x" } } },
    { output: "x\ntimed out" },
  ],
  [{ rawOutput: { output: "", error: "ENOENT" } }, { output: "ENOENT" }],
  [{ rawOutput: { message: "Ran", stdout: "out", stderr: "err" } }, { output: "Ran\nout\nerr" }],
  [{ rawOutput: { exitCode: 1 } }, { output: "", exitCode: 1 }],
  [{ rawOutput: { rows: 2 } }, { output: '{\n  "rows": 2\n}' }],
  [{ content: [{ type: "content", content: { type: "image" } }] }, { output: "[image]" }],
])("a tool's output and exit status are read from %j", ([fields, expected]) => {
  const items = fold(turn("go"), updates(tool("t"), tool("t", { status: "completed", ...fields }, "update")));
  expect(ofType(items, "tool")).toMatchObject([expected]);
});

test("a late update joins its tool, and a reused id is another tool", () => {
  const items = fold(
    turn("go"),
    updates(tool("t", { title: "one", status: "completed" }), tool("t", { content: [text("late")] }, "update")),
    updates(tool("t", { title: "two" })),
  );
  expect(ofType(items, "tool")).toMatchObject([
    { title: "one", output: "late", done: true },
    { title: "two", output: "", done: false },
  ]);
});

test("a call that reuses an open tool's id inherits nothing, and a retry by id shows the tool that failed", () => {
  const [request, allowed] = ask("q1", { toolCallId: "a", kind: "read", rawInput: { command: "cat a" } });
  const items = fold(
    turn("go"),
    request,
    { ...allowed, decision: "denied" },
    ...ask("q2", { toolCallId: "a", title: "Delete" }),
    updates(
      tool("b", { title: "Edit", kind: "edit" }),
      tool("b", { title: "rm x", kind: "execute", status: "failed" }),
    ),
    ...ask("q3", { toolCallId: "b" }),
  );
  expect(ofType(items, "tool").map(({ title }) => title)).toEqual(["cat a", "Delete", "Edit", "rm x"]);
  expect(ofType(items, "question").map(({ tool }) => [tool.title, tool.kind, tool.command])).toEqual([
    ["cat a", "read", "cat a"],
    ["Delete", "other", undefined],
    ["rm x", "execute", undefined],
  ]);
});

test("an echo of the prompt is not shown again, and no other update vanishes", () => {
  const user = (words) => ({ ...say(words), sessionUpdate: "user_message_chunk" });
  const items = fold(
    turn("go on"),
    updates(
      user("go "),
      user("on"),
      user("and more"),
      { sessionUpdate: "agent_message_chunk", content: { type: "image" } },
      { sessionUpdate: "agent_message_chunk" },
      { sessionUpdate: "notice", severity: "warning", title: "Slow" },
      { sessionUpdate: "plan_update", plan: { type: "markdown", planId: "p", content: "# Plan" } },
      { sessionUpdate: "current_mode_update", currentModeId: "plan" },
      { sessionUpdate: "current_mode_update", currentModeId: "plan" },
      { sessionUpdate: "invented", field: 1 },
    ),
  );
  expect(items.slice(1).map((item) => [item.type, item.text ?? item.label])).toEqual([
    ["aside", "and more"],
    ["attachment", "[image]"],
    ["attachment", "[unreadable content]"],
    ["notice", "Slow"],
    ["plan", "# Plan"],
    ["state", "Mode: plan"],
    ["state", undefined],
    ["notice", 'invented: {"field":1}'],
  ]);
});

test("a form's answer is checked field by field", () => {
  const fields = readForm({
    required: ["name"],
    properties: {
      name: { type: "string", minLength: 2 },
      day: { type: "string", format: "date" },
      pets: { type: "array", items: { anyOf: [{ const: "cat", description: "meows" }] } },
      size: { type: "integer", maximum: 3, default: 9 },
    },
  });
  expect(fields[2].choices).toEqual([{ value: "cat", title: "cat", description: "meows" }]);
  expect(fields[3].default).toBeUndefined();
  expect(formProblems(fields, { name: "ab", day: "2026-02-28", pets: ["cat"], size: 3 })).toEqual([]);
  expect(formProblems(fields, { day: "2026-02-30", pets: ["dog"], size: 4, other: 1 })).toEqual([
    { key: "name", problem: "needs a value" },
    { key: "day", problem: "takes a date such as 2026-01-31" },
    { key: "pets", problem: "takes any of cat" },
    { key: "size", problem: "takes at most 3" },
    { key: "other", problem: "is not in the form" },
  ]);
});
