import { existsSync } from "node:fs";
import { connect } from "@holdfast/agent-connection";
import type { AgentStep } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { configured } from "./configured.js";
import { terminals } from "./pty.js";

/** A request to run `command`, after which the agent says the option that it got. */
const execute = (command: string, toolCallId = command): AgentStep[] => [
  { update: { sessionUpdate: "tool_call", toolCallId, title: "Run", kind: "execute", rawInput: { command } } },
  { permission: { toolCallId, title: "Run" } },
];
const PUSH = "execute(git push *)";

test("a rule that does not parse points at its fault, and nothing starts", async () => {
  const { run, home, userConfig } = configured();
  for (const words of [["prompt", "hi"], ["attach", "s"], ["acp"], ["rules"]]) {
    const { code, stderr } = await run([...words, "--deny", "execute(a | b)"]);
    expect(code, words[0]).toBe(2);
    expect(stderr).toMatch(/--deny does not parse\..*\n {2}execute\(a \| b\)\n {12}\^/);
  }
  expect(existsSync(home)).toBe(false);
  const file = userConfig('{"defaults": {"permissions": {"deny": ["read",\n"Bash(ls)"]}}}');
  expect((await run(["agents"])).stderr).toContain(`${file}:2: defaults.permissions.deny.1: does not parse.`);
  expect((await run(["rules", "--deny", "execute(git\u00a0push)"])).stderr).toContain("no-break");
});

test("the rules of both configs and the options add up, and only tighten a session that exists", async () => {
  const { run, json, home, env, project, userConfig, write, program } = configured();
  const rulesOf = async (name: string) => (await json(["rules", name]))[0].rules;
  const agents = { mine: program };
  userConfig({ agents, defaults: { agent: "mine", permissions: { allow: ["read"], deny: [PUSH] } } });
  write("project/.holdfast.json", { defaults: { permissions: { deny: ["delete"] } } });
  expect((await run(["trust"])).stdout).toMatch(/changes: .*\n {2}rule: deny delete\n$/);
  await run(["open", "s", "--deny", "move"]);
  expect(await rulesOf("s")).toEqual({ allow: ["read"], ask: [], deny: [PUSH, "delete", "move"] });

  userConfig({ agents, defaults: { permissions: { allow: ["edit"], ask: ["fetch"] } } });
  write("project/.holdfast.json", { defaults: { permissions: { allow: ["execute"] } } });
  const prompted = await run(["prompt", "-s", "s", "--deny", "search", "hi"]);
  expect(prompted).toMatchObject({ code: 0, stderr: expect.stringContaining("has changed since you trusted it") });
  expect(await rulesOf("s")).toEqual({ allow: ["read"], ask: ["fetch"], deny: [PUSH, "delete", "move"] });

  await run(["prompt", "--from", "s", "--no-project"]);
  expect(await rulesOf("s-next")).toEqual({ allow: ["edit"], ask: ["fetch"], deny: [PUSH, "delete", "move"] });

  await using client = await connect({ home, env });
  const opened = async (options: object) =>
    (await client.sessionStatus(await client.open({ agent: "mine", cwd: project, configFiles: "user", ...options })))
      .rules;
  expect(await opened({ permissions: { deny: ["move"] } })).toEqual({ ask: ["fetch"], deny: ["move"] });
  expect(await opened({ useConfigApprovals: true })).toEqual({ allow: ["edit"], ask: ["fetch"] });

  userConfig({ agents, defaults: { permissions: { deny: ["exec(rm *)"] } } });
  const mistyped = await run(["prompt", "-s", "s", "--no-project", "hi"]);
  expect(mistyped).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("exec(rm *)") });
});

test("the rule that denied is named, explained and removed", async () => {
  const { run, prompt, byCommand } = configured();
  await run(["open", "s", ...byCommand, "--approve", "all", "--deny", PUSH, "--allow", PUSH]);
  const denied = await run(
    prompt([...execute("git push").slice(0, 1), { permission: { toolCallId: "git push" }, answer: "unsaid" }]),
  );
  expect(denied.code).toBe(5);
  expect(denied.stderr).toContain(`[permission denied] by the rule deny ${PUSH}`);
  expect(denied.stderr).toContain(`holdfast rules s --remove '${PUSH}'`);
  expect((await run(["log", "s", "--format", "markdown"])).stdout).toMatch(/denied\*\* by the rule deny execute/);
  expect((await run(["status", "s"])).stdout).toMatch(/^rule +deny execute\(git push \*\)$/m);
  expect((await run(["rules", "s", "--explain", "ls && git push"])).stdout).toContain(
    `Denied, by the rule deny ${PUSH}`,
  );
  expect(await run(["rules", "s", "--remove", PUSH])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Several"),
  });
  expect((await run(["rules", "s", "--remove", `deny ${PUSH}`])).stdout).toMatch(/^allow +execute.*\nWhat no rule/);
});

test("with no terminal, a request that a rule holds back waits under --approve all", async () => {
  const { run, start, prompt, byCommand } = configured();
  const steps = [...execute("rm x"), ...execute("$TOOL x")];
  const turn = start(prompt(steps, ...byCommand, "--approve", "all", "--ask", "execute(rm *)"));
  await turn.until("To answer: holdfast approve s", "stderr");
  expect(await run(["approve", "s", "--always"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("wins over"),
  });
  await run(["deny", "s"]);
  await turn.until("the rules cannot judge it", "stderr");
  await run(["deny", "s"]);
  const { stdout, stderr } = await turn.done;
  expect(stdout).toMatch(/^reject\s+reject$/);
  expect(stderr).toContain("asked by the rule: ask execute(rm *)");
});

test("a rule is shown and saved by approve --always, by prompt and by the chat, and outlasts a park", async () => {
  const { run, prompt, terminal } = terminals({ capabilities: ["resume"] });
  const steps = ["make one", "make two", "make three"].flatMap((command) => execute(command));
  const sender = terminal(prompt(steps));
  await sender.until(/narrowest rule: execute\(make one\).*\[y\/2\/n\/a\]/s);
  sender.type("a\r");
  await sender.until(/execute\(make two\).*\[y\/2\/n\/a\]/s);
  expect((await run(["approve", "s", "--always"])).stderr).toBe("Saving the rule: allow execute(make two)\n");
  const chat = terminal(["attach", "s"]);
  await chat.until(/narrowest rule: execute\(make three\).*\[y\/2\/n\/a\]/s);
  chat.type("a\r");
  expect(await sender.done).toBe(0);
  await run(["park", "s"]);
  expect((await run(prompt(steps))).stdout).toMatch(/^allow\s+allow\s+allow$/);
  await chat.until("Allowed by the rule allow execute(make three)");
});
