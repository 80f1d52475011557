import { execSync } from "node:child_process";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { terminals, update } from "../cli/pty.js";
import { CLI, sandbox } from "../cli/sandbox.js";
import { ask, change, DIFF, EVERY_KIND, output, say, tool } from "./logs.js";
import { begin, type Played, play } from "./play.js";

/** Each view that prints a whole log. The text view's two streams are read as one. */
async function printedViews({ env, chat, markdown }: Played) {
  const text = execSync(`"${process.execPath}" "${CLI}" log s 2>&1`, { env, encoding: "utf8" });
  return Object.entries({ text, Markdown: await markdown(), chat: await chat() });
}

const count = (text: string, part: string) => text.split(part).length - 1;

test("every kind of update and content shows once in every view", async () => {
  const session = await play({ steps: EVERY_KIND });
  const words = [
    ...["A word from the user", "A thought", "An answer", "image", "audio", "link.ts", "embedded.ts", "A first step"],
    ...["A plan in words", "A result", "tow", "A title", "A warning", "Compaction", "A summary", "A subagent"],
    ...["A whole letter", "A part of a letter", "A novelty"],
  ];
  for (const [name, text] of await printedViews(session)) {
    expect
      .soft(
        [...words, "careful", "removed", "[session]"].filter((word) => count(text, word) !== 1),
        name,
      )
      .toEqual([]);
  }
  const sent = JSON.stringify((await session.editor()).updates());
  expect(words.filter((word) => !sent.includes(word))).toEqual([]);
});

test("messages are set apart, by their ids or by a tool between them", async () => {
  const steps = [
    say("I will ", "1"),
    say("look.", "1"),
    say("Found.", "2"),
    tool("t", { title: "Read" }),
    say("Done."),
  ];
  const session = await play({ steps });
  expect(session.printed.stdout).toBe("I will look.\n\nFound.\n\nDone.");
  for (const [name, text] of await printedViews(session)) expect.soft(text, name).toContain("I will look.\n\nFound.\n");
});

test("a tool shows its command, output, exit status and requested diff, each once", async () => {
  const session = await play({
    steps: [
      tool("a", { title: "bash", rawInput: {} }),
      change("a", { title: "Run the tests", rawInput: { command: "npm test" } }),
      change("a", { _meta: { terminal_output_delta: { data: "3 broke\n" } } }),
      change("a", { status: "failed", _meta: { terminal_exit: { exit_code: 2 } } }),
      tool("b", { title: "List", status: "completed", content: output("```console\nREADME\n```") }),
      change("b", { status: "completed" }),
      ask("c", { title: "Fix", content: [DIFF] }),
      change("c", { status: "completed", content: output("Saved") }),
    ],
  });
  for (const [name, text] of await printedViews(session)) {
    expect
      .soft(
        ["3 broke", "(exit 2)", "README", "-tow", "Saved"].filter((word) => count(text, word) !== 1),
        name,
      )
      .toEqual([]);
    expect.soft(text, name).toContain("npm test");
    expect.soft(text, name).not.toMatch(/bash|```console/);
  }
  const last = (await session.editor()).updates().filter(({ status }) => /completed|failed/.test(status));
  expect(JSON.stringify(last[0].content)).toMatch(/3 broke.*exit 2/);
  expect(last.at(-1).content).toContainEqual(DIFF);
});

test("a tool that runs exactly the prompt is hidden only for the shell", async () => {
  const session = await play({
    steps: [tool("t", { title: "Same", rawInput: { command: agentScript([{ gate: "end" }]) } })],
  });
  expect(session.printed.stderr).toContain("[tool] Same");
  for (const [name, text] of await printedViews(session)) expect.soft(text, name).toContain("Same");
  const shell = ["prompt", "-s", "shell", "--agent", "shell"];
  expect((await session.run([...shell, "true"])).stderr).toBe("");
  expect((await session.run([...shell, "false"])).stderr).toBe("[tool failed] false (exit 1)\n");
});

test("a checkpoint and a withdrawn prompt leave a running tool and a code block whole", async () => {
  const steps = [tool("t", { title: "Build" }), say("```js\none();\n"), { gate: "middle" }, say("two();\n```\n")];
  const session = await begin({ steps: [...steps, change("t", { status: "completed" })] });
  await session.prompt.until("one();");
  await session.run(["checkpoint", "s", "halfway"]);
  const withdraw = new AbortController();
  const queued = (await session.client.attach("s")).prompt("second thoughts", { signal: withdraw.signal });
  await queued.admission;
  withdraw.abort();
  await queued.result;
  session.agent.open("middle");
  for (const [name, text] of await printedViews({ ...session, printed: await session.finish() })) {
    expect.soft(text, name).toMatch(/```js\none\(\);\ntwo\(\);\n```\n.*halfway.*second thoughts.*withdrawn/s);
    expect.soft(text, name).not.toMatch(/unfinished|· Build/);
  }
});

test("a note after text with no newline has its own line, and stdout alone stays as it came", async () => {
  const { run, env } = sandbox();
  await run(["prompt", "-s", "s", "printf started"]);
  await run(["close", "s"]);
  expect(execSync(`"${process.execPath}" "${CLI}" log s 2>&1`, { env }).toString()).toContain(
    "started\n[session closed]",
  );
  expect((await run(["log", "s"])).stdout).toBe("started");
});

test("only Holdfast's own hints get --home", async () => {
  const { run, start, prompt, home } = terminals();
  const words = "run: holdfast ls";
  const turn = start(
    prompt([{ permission: { title: words } }, { error: { code: 1, message: words } }], "--home", home),
  );
  await turn.until(`holdfast --home ${home} approve s`, "stderr");
  await run(["approve", "s"]);
  for (const { stderr } of [await turn.done, await run(["log", "s", "--home", home])]) {
    expect(stderr).toContain(words);
    expect(stderr).not.toContain("run: holdfast --home");
  }
});

test("a form shows its questions and choices, and an untouched field sends its default or nothing", async () => {
  const properties = {
    colour: { type: "string", title: "Which colour?", oneOf: [{ const: "red", title: "Red", description: "warm" }] },
    tries: { type: "integer", default: 2 },
    force: { type: "boolean" },
    tags: { type: "array", items: { enum: ["a"] } },
  };
  const params = { mode: "form", message: "Input", requestedSchema: { type: "object", properties } };
  const { run, start, prompt, terminal } = terminals();
  const turn = start(prompt([{ request: "elicitation/create", params }]));
  await turn.until("holdfast approve", "stderr");
  const [wait, chat] = [start(["wait", "s"]), terminal(["attach", "s"])];
  await Promise.all([wait.until("holdfast approve", "stderr"), chat.until("Fill in the form")]);
  chat.type("y\r");
  await chat.until(/Red: warm\nWhich colour\?/);
  const status = (await run(["status", "s"])).stdout;
  await run(["approve", "s"]);
  const { stdout, stderr } = await turn.done;
  for (const text of [stderr, status, (await wait.done).stderr])
    expect(text).toMatch(/Which colour\?\n +red: Red: warm/);
  expect(JSON.parse(stdout).result.content).toEqual({ tries: 2 });
});

test("each JSON line of a log has its time", async () => {
  const { run, json } = sandbox();
  await run(["prompt", "echo one"]);
  const lines = await json(["log"]);
  expect(lines.map(({ type }) => type)).toContain("update");
  expect(lines.filter(({ at }) => new Date(at).toJSON() !== at)).toEqual([]);
});

test("the chat opens at the latest items, and still asks an earlier question", async () => {
  const { run, start, prompt, terminal } = terminals();
  const tools = Array.from({ length: 250 }, (_, index) =>
    tool(`${index}`, { title: `Step ${index}.`, status: "completed" }),
  );
  const turn = start(prompt([{ permission: { title: "Early" }, answer: "unawaited" }, ...tools, { wait: "cancel" }]));
  await turn.until("Step 249.", "stderr");
  const chat = terminal(["attach", "s"]);
  await chat.until("Allow Early?");
  expect(chat.screen()).toMatch(/^Earlier items are not shown. See them with: holdfast log s\n\n✓ Step 50\./);
  chat.type("y\r");
  await chat.until(/Allowed: Early.*Ctrl-C cancels/s);
  const follower = start(["attach", "s"]);
  await follower.until("[tool] Step 0.", "stderr");
  await run(["cancel", "s"]);
});

test("an editor that resumes gets the latest commands, title and usage, as valid ACP", async () => {
  const session = await play({
    steps: [
      update("available_commands_update", { availableCommands: [{ name: "old", description: "" }] }),
      update("available_commands_update", { availableCommands: [{ name: "review", input: 3 }, null] }),
      update("session_info_update", { title: "A title" }),
      update("session_info_update", { _meta: { busy: false } }),
      update("usage_update", { used: 5, size: 10, cost: "free" }),
      update("usage_update", { used: "many" }),
    ],
  });
  const editor = await session.editor("session/resume");
  await editor.until(() => editor.updates().length === 3);
  expect(editor.updates()).toEqual([
    { sessionUpdate: "available_commands_update", availableCommands: [{ name: "review", description: "" }] },
    { sessionUpdate: "session_info_update", title: "A title" },
    { sessionUpdate: "usage_update", used: 5, size: 10 },
  ]);
});
