import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { expect, test } from "vitest";
import { all, olderRig } from "../api/rig.js";
import { CLI, sandbox } from "../cli/sandbox.js";
import { testAgent } from "../cli/with-agent.js";

function hooksOf(provider) {
  const box = sandbox();
  const transcript = join(box.root, "transcript.jsonl");
  const transcribe = (...lines) =>
    appendFileSync(transcript, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const send = async (event, fields = {}) => {
    const input = JSON.stringify({ session_id: "s", transcript_path: transcript, ...fields });
    return (await box.json(["hook", provider, event, "--timeout", "60"], { input }))[0].effect;
  };
  /** The session's prompts, edits, answers and endings. */
  const story = async () => {
    const client = await connect({ home: box.home });
    const items = await all(client.transcript(`${provider}-s`)).finally(() => client.dispose());
    const latest = new Map(items.map((item) => [item.key, item]));
    return [...latest.values()].flatMap((item) => item.text || item.ending || item.paths || []);
  };
  return { ...box, send, transcribe, story };
}

const user = (promptId, content, more = {}) => ({ type: "user", promptId, message: { content }, ...more });
const says = (text, more = {}) => ({ type: "assistant", message: { content: [{ type: "text", text }] }, ...more });
const writes = (id, file_path) => ({
  type: "assistant",
  message: { content: [{ type: "tool_use", id, name: "Write", input: { file_path } }] },
});
const INTERRUPTED = [
  user("1", "one"),
  writes("a", "/a"),
  writes("refused", "/refused"),
  user("1", [{ type: "tool_result", tool_use_id: "refused", is_error: true }]),
  user("1", [{ type: "text", text: "[Request interrupted by user for tool use]" }]),
];
const LIMITED = [user("2", "two"), writes("b", "/b"), says("API Error: 429", { isApiErrorMessage: true })];
const BOTH = ["one", "/a", "cancelled", "two", "/b", "failed"];

test("Claude's interrupted and rate-limited turns are recorded once, with their edits", async () => {
  const { send, transcribe, story, run } = hooksOf("claude");
  // The next turn is written before the first one's hook runs.
  transcribe(...INTERRUPTED, ...LIMITED);
  await send("Interrupt", { prompt_id: "1" });
  await send("StopFailure", { prompt_id: "2", error: "rate_limit", last_assistant_message: "API Error: 429" });
  expect(await story()).toEqual(BOTH);
  await send("SessionEnd");
  expect(await story()).toEqual(BOTH);
  expect((await run(["log", "claude-s"])).stderr).toContain("API Error: 429");
});

test("unfinished turns that fired no hook are recorded by the next one", async () => {
  const { send, transcribe, story } = hooksOf("claude");
  transcribe(...INTERRUPTED, user("m", "<command-name>/model</command-name>"), ...LIMITED);
  transcribe(user("3", "three"), says("Done."));
  await send("Stop", { prompt_id: "3" });
  await send("SessionEnd");
  expect(await story()).toEqual([...BOTH, "three", "Done.", "done"]);
});

test("a turn that was interrupted before it was written takes nothing from the one before", async () => {
  const { send, transcribe, story } = hooksOf("claude");
  transcribe(user("1", "one"), says("Done."));
  await send("Interrupt", { prompt_id: "2" });
  expect(await story()).toEqual(["cancelled"]);
});

test("only what the user wrote is a prompt", async () => {
  const { send, transcribe, story } = hooksOf("claude");
  const blocks = (...texts) => texts.map((text) => ({ type: "text", text }));
  const turns = [
    [user("1", blocks("<ide_opened_file>a</ide_opened_file>", "<b>mine</b>")), writes("a", "/a")],
    [user("2", "<task-notification>\n<task-id>1</task-id></task-notification>")],
    [user("3", "From another session", { origin: { kind: "peer" } })],
    [
      user(
        "4",
        "<command-message>x</command-message><command-name>/review</command-name><command-args>7</command-args>",
      ),
      user("4", "The command's own text", { isMeta: true }),
      user("4", "<local-command-stdout>ok</local-command-stdout>"),
    ],
  ];
  for (const turn of turns) {
    transcribe(...turn);
    await send("Stop");
  }
  expect(await story()).toEqual(["<b>mine</b>", "/a", "done", "done", "done", "/review 7", "done"]);
});

test("Codex's prompts and edits are read from its items, and its failed turn at the session's end", async () => {
  const { send, transcribe, story } = hooksOf("codex");
  const event = (type, turn_id, more = {}) => ({ type: "event_msg", payload: { type, turn_id, ...more } });
  const item = (id, item) => event("item_completed", id, { item });
  const asks = (id, text) => item(id, { type: "UserMessage", content: [{ type: "text", text }] });
  const changes = (path, status) => item("1", { type: "FileChange", changes: { [path]: { type: "add" } }, status });
  transcribe(event("task_started", "1"), asks("1", "one"), changes("/a", "completed"), changes("/no", "declined"));
  transcribe(asks("1", "and more"), item("1", { type: "AgentMessage", content: [{ type: "Text", text: "Done." }] }));
  await send("Stop", { turn_id: "1" });
  transcribe(event("task_started", "2"), asks("2", "two"), event("task_complete", "2", { error: { message: "400" } }));
  await send("SessionEnd");
  expect(await story()).toEqual(["one\n\nand more", "/a", "Done.", "done", "two", "failed"]);
});

test("a daemon without external_outcomes_v1 is sent no unfinished turn", async () => {
  const { older, client } = await olderRig(["external_outcomes_v1"]);
  const origin = { provider: "claude", sessionId: "s", transcriptPath: null };
  const turn = { outcome: { status: "cancelled" } } as const;
  await expect(older.recordProviderEvent({ origin, kind: "turn_end", key: "1", cwd: "/", turn })).rejects.toMatchObject(
    {
      code: "capability_unavailable",
    },
  );
  expect(await client.listSessions()).toEqual([]);
});

test("an agent's hooks before its session has an id, and after it is gone, make no second session", async () => {
  const { run, json, root } = sandbox();
  const [script, mark] = [join(root, "agent.sh"), join(root, "mark")];
  const hook = `echo '{"session_id":"early"}' | "${process.execPath}" "${CLI}" hook claude SessionStart --timeout 60`;
  writeFileSync(script, `printf %s "$HOLDFAST_SESSION_MARK" >${mark}\n${hook}\nexec ${testAgent().commandLine}\n`);
  await run(["prompt", "-s", "a", "--agent", `sh ${script}`, "hello"]);
  expect(await json(["ls"])).toMatchObject([{ name: "a" }]);

  await run(["close", "a"]);
  await run(["rm", "a"]);
  const late = { input: '{"session_id":"late"}', env: { HOLDFAST_SESSION_MARK: readFileSync(mark, "utf8") } };
  expect(await json(["hook", "claude", "SessionEnd", "--timeout", "60"], late)).toMatchObject([{ effect: "hosted" }]);
  expect(await json(["ls"])).toEqual([]);
});

test("a provider's CLI that a shell session runs is a session of its own", async () => {
  const { run, json } = sandbox();
  const hook = `echo '{"session_id":"s"}' | "${process.execPath}" "${CLI}" hook claude SessionStart --timeout 60`;
  await run(["prompt", "-s", "shell", hook]);
  expect((await json(["ls"])).map(({ name }) => name).sort()).toEqual(["claude-s", "shell"]);
});
