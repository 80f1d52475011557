import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { CTRL_C, CTRL_D, FORM, terminals, update, WORK } from "./pty.js";

const IDLE = /Ctrl-D leaves\n❯$/;

test("attach shows the history with its plan, tools and diff, and then chats", async () => {
  const { run, prompt, terminal } = terminals({ models: ["small"] });
  await run(prompt(WORK));
  const chat = terminal(["attach", "s"]);
  await chat.until("the typo.");
  chat.type("helo\x1b[Dl\r");
  await chat.until(/\nhello\n\n.*Ctrl-D leaves\n❯$/);
  expect(chat.screen()).toContain("small · 12k/200k tokens, 0.25 USD");
  chat.type(CTRL_D);
  expect(await chat.done).toBe(0);
  expect(chat.screen().split("\n").slice(1)).toEqual([
    ...["", "A typo, most likely.", "", "Plan", "  ✓ Find it", "  ▸ Fix it", ""],
    ...["✓ Edit a.txt", "    a.txt", "    @@ -1,2 +1,2 @@", "     one", "    -tow", "    +two"],
    ...["✗ npm test (exit 1)", "    1 failed", "", "Fixed the typo.", "", "❯ hello", "", "hello", ""],
    "The session stays. Come back with: holdfast attach s",
  ]);
  expect(chat.emulator.modes.bracketedPasteMode).toBe(false);
});

test("Ctrl-D leaves a turn running, the next attach joins it, and Ctrl-C cancels it", async () => {
  const { json, agent, terminal } = terminals();
  const first = terminal(["attach", "s", "--agent", agent.commandLine]);
  await first.until(IDLE);
  const slow = update("tool_call", { toolCallId: "t", title: "Slow tool" });
  first.type(`${agentScript([{ say: "begun" }, slow, { wait: "cancel" }])}\r`);
  await first.until(/[⠋⠙⠹] Slow tool/);
  await first.until(/[⠦⠧⠇] Slow tool/);
  first.type(CTRL_D);
  expect([await first.done, first.screen()]).toEqual([0, expect.stringContaining("The turn goes on.")]);
  expect(await json(["status", "s"])).toMatchObject([{ state: "busy", cancelRequestedAt: null }]);

  const second = terminal(["attach", "s"]);
  await second.until(/\nbegun\n\n. Slow tool/);
  second.type("queued\r");
  await second.until("next: queued");
  second.type(CTRL_C);
  await second.until(/\[turn ended\] cancelled\n\n❯ queued\n\nqueued\n\n.*leaves\n❯$/);
  second.type(`draft${CTRL_C}${CTRL_D}`);
  expect(await second.done).toBe(0);
});

test("every terminal is asked, the first answer wins, and the others see it", async () => {
  const { run, prompt, terminal } = terminals();
  const steps = [{ permission: { title: "First" } }, { permission: { title: "Second" } }];
  const sender = terminal(prompt(steps));
  await sender.until("Allow First? [y/2/n]");
  const chat = terminal(["attach", "s"]);
  await chat.until("Allow First?");
  chat.type("maybe\r");
  await chat.until("Type one of these");
  chat.type("2\r");
  await chat.until("Allowed: First");
  await sender.until(/\[permission allowed\].*Allow Second\?/s);
  await chat.until("Allow Second?");
  expect((await run(["deny", "s"])).code).toBe(0);
  await chat.until(/Denied from elsewhere: Second\n\nreject\n\n.*leaves\n❯$/);
  expect(await sender.done).toBe(0);
  expect(sender.screen()).toMatch(/always.*\[permission denied\] by the client\nreject$/s);
  expect(sender.screen() + chat.screen()).not.toContain("[y/2/n]");
});

test("prompt takes an answer on its terminal, and Ctrl-C at a question cancels the turn", async () => {
  const { prompt, terminal } = terminals();
  const sender = terminal(prompt([{ permission: { title: "First" } }, { permission: { title: "Second" } }]));
  await sender.until("Allow First?");
  sender.type("y\r");
  await sender.until(/\nallow\n.*Allow Second\?/s);
  sender.type(CTRL_C);
  expect(await sender.done).toBe(130);
  expect(sender.screen()).toContain("[permission cancelled]");
});

test("keys that were typed before prompt asked do not answer it", async () => {
  const { agent, prompt, terminal } = terminals();
  const sender = terminal(prompt([{ say: "busy " }, { gate: "typed" }, { permission: { title: "Risky" } }]));
  await sender.until("busy");
  sender.type("y\r");
  await sender.until("busy y");
  agent.open("typed");
  await sender.until("Allow Risky?");
  sender.type("n\r");
  expect([await sender.done, sender.screen()]).toEqual([0, expect.stringMatching(/\nreject$/)]);
});

test("a chat whose agent does not start gives the prompt back, with the next step", async () => {
  const chat = terminals().terminal(["attach", "s", "--agent", "./absent"]);
  await chat.until(IDLE);
  chat.type("hello\r");
  await chat.until("agent_not_found");
  // Until the status line is at rest, Ctrl-C would cancel, and not clear the text.
  await chat.until(/holdfast rm s.*Ctrl-D leaves\n❯ hello$/s);
  chat.type(CTRL_C + CTRL_D);
  expect(await chat.done).toBe(0);
});

test("a question waits for half-typed text, and stays open for others after Ctrl-D", async () => {
  const { run, json, prompt, terminal } = terminals();
  await run(prompt([]));
  const chat = terminal(["attach", "s"]);
  await chat.until(IDLE);
  chat.type("wh");
  await chat.until("❯ wh");
  await run(prompt([{ permission: { title: "Risky" } }], "--no-wait"));
  await chat.until("A question waits");
  chat.type("y\r");
  await chat.until("Allow Risky?");
  chat.type(CTRL_D);
  expect([await chat.done, chat.screen()]).toEqual([0, expect.stringContaining("holdfast approve s ")]);
  expect(await json(["status", "s"])).toMatchObject([{ permissions: [{}], queuedPrompts: 1 }]);
});

test("a form is filled in in place, and a bad value is asked for again", async () => {
  const { run, prompt, terminal } = terminals();
  await run(prompt([FORM], "--no-wait"));
  const chat = terminal(["attach", "s"]);
  for (const [question, answer] of [
    [/tries\n.*Fill in the form/s, "y"],
    ["branch (one of these)", "2"],
    ["tries (integer)", "0"],
    ["tries takes at least 1", "3"],
    ["force (yes or no; default false)", ""],
    ["Send it", "y"],
  ]) {
    await chat.until(question);
    chat.type(`${answer}\r`);
  }
  await chat.until(IDLE);
  expect(chat.screen()).toContain('{"action":"accept","content":{"branch":"next","tries":3,"force":false}}');
});

test("a form's secret is never on the screen, and Esc declines a form", async () => {
  const { run, prompt, terminal } = terminals();
  const properties = { token: { type: "string", minLength: 8, _meta: { vendor: { isSecret: true } } } };
  const params = { mode: "form", message: "Log in", requestedSchema: { type: "object", properties } };
  await run(prompt([{ request: "elicitation/create", params }], "--no-wait"));
  const chat = terminal(["attach", "s"]);
  await chat.until("Fill in the form");
  chat.type("y\r");
  await chat.until("token (");
  chat.type("zq7");
  await chat.until(/: •••$/);
  chat.type("\r");
  await chat.until("token takes");
  chat.type("zq7zq7zq7\r");
  await chat.until(/token: \(hidden\).*Send it/s);
  chat.type("\x1b");
  await chat.until('{"action":"decline"}');
  expect(chat.bytes()).not.toContain("zq7");
});

test("a command that outlives its turn has one headline for its late output", async () => {
  const { agent, terminal } = terminals();
  const chat = terminal(["attach", "s", "--agent", agent.commandLine]);
  await chat.until(IDLE);
  chat.type("/");
  await chat.until("after its first prompt");
  const content = [{ type: "content", content: { type: "text", text: "built" } }];
  const late = update("tool_call_update", { toolCallId: "t", content });
  const steps = [update("tool_call", { toolCallId: "t", title: "Build" }), { respond: true }, { gate: "late" }, late];
  chat.type(`\x15${agentScript(steps)}\r`);
  await chat.until("· Build (unfinished)");
  agent.open("late");
  await chat.until("· Build (unfinished)\n    built");
});

test("Ctrl-S steers the running turn, and gives back a message that no turn took", async () => {
  const { run, prompt, agent, terminal } = terminals({ steering: true });
  await run(prompt([{ gate: "turn" }], "--no-wait"));
  await agent.reached("turn");
  const chat = terminal(["attach", "s"]);
  await chat.until("Working");
  chat.type("left");
  await chat.until("Ctrl-S steers");
  chat.type("\x13");
  await chat.until("↳ left (steering)\n\nleft");
  agent.open("turn");
  await chat.until(IDLE);
  chat.type("late\x13");
  await chat.until(/The message was not delivered.*\n❯ late$/s);
});

test.for([0, 250])("Tab completes the slash commands that were announced %i items ago", async (count) => {
  const { run, prompt, terminal } = terminals();
  const availableCommands = [{ name: "review", description: "Look it over" }, { name: "revert" }, null, { name: 1 }];
  const tools = Array.from({ length: count }, (_, index) =>
    update("tool_call", { toolCallId: `${index}`, title: "Step", status: "completed" }),
  );
  await run(prompt([update("available_commands_update", { availableCommands }), ...tools]));
  const chat = terminal(["attach", "s"]);
  await chat.until(IDLE);
  chat.type("/");
  await chat.until(/\/review +Look it over\n +\/revert\n❯ \/$/);
  chat.type("\t");
  await chat.until(/❯ \/rev$/);
  chat.type("i\tall");
  await chat.until(/leaves\n❯ \/review all$/);
});

test("a chat outlasts its daemon, keeps a prompt that is refused, and ends with its session", async () => {
  const { run, json, prompt, terminal } = terminals();
  await run(prompt([{ say: "before" }]));
  const chat = terminal(["attach", "s"]);
  await chat.until(IDLE);
  process.kill((await json(["daemon", "status"]))[0].pid, "SIGKILL");
  chat.type(`${agentScript([{ exit: 3 }])}\r`);
  await chat.until("holdfast restart --fresh s");
  chat.type("again\r");
  await chat.until(/\(session_lost\).*❯ again$/s);
  await run(["restart", "s", "--fresh"]);
  await chat.until("[restarted fresh]");
  chat.type("\r");
  await chat.until("❯ again\n\nagain\n");
  await run(["close", "s"]);
  expect([await chat.done, chat.screen().match(/^before$/gm)]).toEqual([0, ["before"]]);
});

test("a paste is one prompt, and long text in a narrow terminal comes out whole", async () => {
  const { agent, terminal } = terminals();
  const chat = terminal(["attach", "s", "--agent", agent.commandLine], { cols: 40 });
  await chat.until(IDLE);
  chat.type("\x1b[200~one\rtwo\x1b[201~\r");
  await chat.until("❯ one\n  two\n\none\ntwo\n");
  chat.type(`${agentScript([{ stream: 60, everyMs: 5 }, { say: "end" }])}\r`);
  await chat.until(/0000059\send\n\n.*leaves\n❯$/);
  expect(chat.screen().match(/\d{7}/g)?.map(Number)).toEqual([...Array(60).keys()]);
  expect(chat.screen()).toContain("\n0000000 0000001 0000002 0000003 0000004\n0000005 ");
  expect(chat.screen().match(/Ctrl-/g)).toHaveLength(1);
});

test("wherever an agent's text is printed, only its colours reach the terminal", async () => {
  const { run, prompt, terminal } = terminals();
  const evil = "evil\x1b]0;title\x07\x1b]52;c;eA==\x07\x1b[2J\x1b[?1049h\x1bc\x1bP+q\x1b\\\x9b6n\b\x0e";
  const content = [
    { type: "diff", path: evil, oldText: evil, newText: `${evil}!` },
    { type: "content", content: { type: "text", text: evil } },
  ];
  const steps = [
    ...[evil, "\x1b[35mpink\x1b[0m", "\x1b", "[2", "J"].map((say) => ({ say })),
    update("agent_thought_chunk", { content: { type: "text", text: evil } }),
    update("plan", { entries: [{ content: evil }] }),
    update("tool_call", { toolCallId: "t", title: evil, status: "failed", content }),
    { permission: { title: evil, options: [{ optionId: "o", name: evil, kind: "allow_once" as const }] } },
    { stderr: evil },
    { error: { code: 1, message: evil } },
  ];
  const sender = terminal(prompt(steps));
  await sender.until("[y/n]");
  sender.type("y\r");
  await sender.done;
  await run(prompt([{ exit: 1 }]));
  const others = [
    ["log", "s"],
    ["log", "s", "--format", "markdown"],
    ["status", "s"],
    ["search", "evil\x1b"],
    ["wait", "s"],
  ];
  const chat = terminal(["attach", "s"]);
  await chat.until(IDLE);
  const printers = others.map((args) => terminal(args));
  await Promise.all(printers.map(({ done }) => done));
  for (const each of [sender, chat, ...printers]) {
    expect(each.screen()).toContain("evil");
    // biome-ignore lint/suspicious/noControlCharactersInRegex: the chat sets the title
    const bytes = each.bytes().replace(/\x1b\[2[23];2t|\x1b\]2;\P{Cc}*\x07/gu, "");
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are all that Holdfast itself sends
    expect(bytes.replace(/\x1b\[([\d;]*m|\d+[AG]|J|\?2004[hl])|[\r\n]/g, "")).not.toMatch(/\p{Cc}/u);
  }
  for (const each of [sender, chat]) expect(each.bytes()).toContain("\x1b[35mpink");
});

test("NO_COLOR takes out Holdfast's colours and the agent's", async () => {
  const { run, prompt, terminal } = terminals();
  await run(prompt([...WORK, { say: "\x1b[35mpink" }]));
  const chat = terminal(["attach", "s"], { env: { NO_COLOR: "1" } });
  await chat.until("typo.pink");
  expect(
    chat
      .bytes()
      .split("\x1b")
      .filter((part) => /^\[[\d;]*m/.test(part)),
  ).toEqual([]);
});
