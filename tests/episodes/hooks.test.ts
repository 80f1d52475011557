import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { sandbox } from "../cli/sandbox.js";
import { testAgent } from "../cli/with-agent.js";

const session_id = "0199a213-81c0-7800-8aa1-bbab2a035a53";

function hooksOf(provider) {
  const box = sandbox();
  const transcript = join(box.root, "transcript.jsonl");
  const transcribe = (...lines) =>
    appendFileSync(transcript, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const send = async (event, fields = {}) => {
    const payload = { session_id, transcript_path: transcript, cwd: box.project, hook_event_name: event, ...fields };
    const [receipt] = await box.json(["hook", provider, event, "--timeout", "60"], { input: JSON.stringify(payload) });
    return receipt.effect;
  };
  return { ...box, send, transcribe };
}

const timestamp = "2026-01-01T00:00:00.000Z";
const PROVIDERS = {
  claude: {
    transcript: [
      { type: "user", message: { role: "user", content: "Mend the parser" } },
      {
        type: "assistant",
        message: { content: [{ type: "tool_use", name: "Edit", input: { file_path: "/parser.ts" } }] },
      },
      { type: "user", message: { content: [{ type: "tool_result", content: "ok" }] } },
    ],
    events: [
      ["SessionStart", { source: "startup", model: "m" }],
      ["Stop", { stop_hook_active: false, permission_mode: "default", last_assistant_message: "Mended." }],
      ["PreCompact", { trigger: "auto", custom_instructions: null }],
      ["SessionEnd", { reason: "prompt_input_exit" }],
    ],
  },
  codex: {
    transcript: [{ type: "event_msg", payload: { type: "user_message", message: "Mend the parser" } }],
    events: [
      ["SessionStart", { source: "startup", model: "m", permission_mode: "default" }],
      ["Stop", { turn_id: "t1", stop_hook_active: false, last_assistant_message: "Mended." }],
      ["PreCompact", { turn_id: "t1", trigger: "auto" }],
      ["SessionEnd", { reason: "other" }],
    ],
  },
  gemini: {
    transcript: [],
    events: [
      ["SessionStart", { timestamp, source: "startup" }],
      ["AfterAgent", { timestamp, prompt: "Mend the parser", prompt_response: "Mended.", stop_hook_active: false }],
      ["PreCompress", { timestamp, trigger: "auto" }],
      ["SessionEnd", { timestamp, reason: "exit" }],
    ],
  },
};
const EFFECTS = ["opened", "turn_recorded", "checkpointed", "closed"];

test.for(Object.entries(PROVIDERS))(
  "%s's events give one episode, and repeats change nothing",
  async ([provider, { transcript, events }]) => {
    const { send, transcribe, json, run, project } = hooksOf(provider);
    const name = `${provider}-0199a213`;
    transcribe(...transcript);
    for (const [index, event] of events.entries()) {
      if (index === 3)
        expect(await json(["ls"])).toMatchObject([{ name, state: "external", cwd: project, external: { provider } }]);
      expect((await Promise.all([send(...event), send(...event)])).sort()).toEqual([EFFECTS[index], "repeated"].sort());
    }
    const log = await json(["log", name]);
    expect(await Promise.all(events.map((event) => send(...event)))).toEqual(events.map(() => "repeated"));
    expect(await json(["log", name])).toEqual(log);
    expect(await json(["ls"])).toMatchObject([{ episode: { state: "closed", checkpoints: 1 } }]);
    const { stdout } = await run(["handover", name]);
    expect(stdout).toMatch(/asked\s+```\nMend the parser\n.*answer\s+```\nMended.*Before compaction \(auto\)/s);
    expect(stdout.includes("- /parser.ts")).toBe(provider === "claude");
  },
);

test.for(Object.entries(PROVIDERS))(
  "%s's fields may be null, missing or unknown, and its start may be missed",
  async ([provider, { events }]) => {
    const { send, json, project } = hooksOf(provider);
    for (const [index, [event, fields]] of events.entries()) {
      const nulls = Object.fromEntries(Object.keys(fields).map((key) => [key, null]));
      const odd = { ...nulls, transcript_path: null, cwd: undefined, hook_event_name: undefined, novel: { a: [1] } };
      if (index > 0) expect(await send(event, odd)).toBe(EFFECTS[index]);
    }
    expect(await json(["ls"])).toMatchObject([{ cwd: project, state: "closed", external: { transcriptPath: null } }]);
  },
);

test("turns that end alike are told apart, a resume is a new episode, and an external session takes no prompt", async () => {
  const { send, transcribe, json, run } = hooksOf("claude");
  for (const content of ["one", "two"]) {
    transcribe({ type: "user", message: { content } });
    expect(await send("Stop", { last_assistant_message: "Done." })).toBe("turn_recorded");
  }
  expect(await send("SessionStart", { source: "compact" })).toBe("repeated");
  const refusal = await run(["prompt", "-s", "claude-0199a213", "true"]);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringMatching(/session_external.*--from=/s) });
  expect(await send("SessionEnd")).toBe("closed");
  expect([await send("SessionStart", { source: "resume" }), await send("SessionEnd")]).toEqual(["opened", "closed"]);
  expect((await json(["ls"])).map(({ name }) => name)).toEqual(["claude-0199a213", "claude-0199a213.2"]);
});

test("the hooks of an agent that Holdfast runs make no second record", async () => {
  const { send, run, json } = hooksOf("claude");
  const agent = testAgent();
  const { stdout } = await run(["prompt", "--agent", agent.commandLine, agentScript([{ report: "sessionId" }])]);
  expect(await send("Stop", { session_id: stdout })).toBe("hosted");
  expect(await json(["ls"])).toHaveLength(1);
});

test("whatever goes wrong, a hook exits 0 with nothing on stdout, and health shows it", async () => {
  const { run, json } = sandbox();
  const input = JSON.stringify({ session_id });
  const cases = [
    [["hook"], input, "usage"],
    [["--nonsense", "x", "hook", "claude", "Stop"], input, "usage"],
    [["hook", "claude", "PreToolUse"], input, "usage"],
    [["hook", "claude", "Stop"], "{", "invalid_payload"],
    [["hook", "claude", "Stop"], '{"session_id":null}', "invalid_payload"],
  ];
  for (const [args, input] of cases)
    expect(await run(["--json", ...args], { input })).toMatchObject({ code: 0, stdout: "" });
  expect(await run(["hook", "claude", "Stop", "--timeout", "60"], { input })).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect(await run(["--home", "/dev/null/x", "hook", "claude", "Stop"], { input })).toMatchObject({
    code: 0,
    stdout: "",
  });

  const [{ pid }] = await json(["daemon", "status"]);
  process.kill(pid, "SIGSTOP");
  const stalled = await run(["hook", "claude", "SessionEnd"], { input });
  process.kill(pid, "SIGCONT");
  expect(stalled).toMatchObject({ code: 0, stdout: "" });
  expect((await json(["health"]))[0].findings.map(({ cause }) => cause)).toEqual([
    ...cases.map((each) => each[2]),
    "timeout",
  ]);
});

test.for([
  [["--home", "hook", "claude", "Stop"]],
  [["--home", "My", "Files", "hook", "claude", "Stop"]],
  [["--nonsense", "hook", "claude", "Stop"]],
  [["--timeout", "hook", "claude", "PreToolUse"]],
  [["hook", "claude", "Stop", "--home"]],
])("a hook whose options were mangled into %j still exits 0", async ([args]) => {
  expect(await sandbox().run(args)).toEqual({ code: 0, stdout: "", stderr: expect.stringContaining("(usage)") });
});

test("each compaction in one long turn is a checkpoint", async () => {
  const { send, transcribe } = hooksOf("codex");
  for (const type of ["one", "two"]) {
    transcribe({ type });
    expect(await send("PreCompact", { turn_id: "t1", trigger: "auto" })).toBe("checkpointed");
  }
});

test("compactions never crowd the user's checkpoint out of a brief, and no cut splits a character", async () => {
  const { send, run, json } = hooksOf("gemini");
  await send("AfterAgent", { prompt: `a${"😀".repeat(3000)}`, prompt_response: `${"😀".repeat(7000)}a` });
  await run(["checkpoint", "gemini-0199a213", "mine"]);
  await Promise.all(Array.from({ length: 20 }, (_, index) => send("PreCompress", { timestamp: `${index}` })));
  const [{ brief }] = await json(["handover", "gemini-0199a213"]);
  expect({ mine: brief.includes(": mine"), split: /\p{Cs}/u.test(brief) }).toEqual({ mine: true, split: false });
});
