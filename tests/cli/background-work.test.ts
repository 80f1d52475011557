import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { AgentStep, ScriptedAgentOptions } from "@holdfast/testkit";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { configured } from "./configured.js";

const RESPOND = { respond: true } as const;
const POLL = { timeout: 60_000 };
const tool = (toolCallId: string, status: string) => ({
  update: { sessionUpdate: "tool_call", toolCallId, title: `Run ${toolCallId}`, status },
});
const toolEnd = (toolCallId: string) => ({
  update: { sessionUpdate: "tool_call_update", toolCallId, status: "completed" },
});
const threadStatus = (type: string) => ({
  update: { sessionUpdate: "session_info_update", _meta: { codex: { threadStatus: { type } } } },
});
const passingFor = (name: string): ScriptedAgentOptions => ({
  initialize: [{ result: { protocolVersion: 1, agentInfo: { name }, agentCapabilities: {} } }],
});

function setUp(options?: ScriptedAgentOptions) {
  const box = configured(options);
  const { run, json, agent, byCommand } = box;
  const prompt = (steps: AgentStep[], ...flags: string[]) => box.prompt(steps, ...byCommand, ...flags);
  const status = async (name = "s") => (await json(["status", name]))[0];
  const until = (expected: object, name?: string) => expect.poll(() => status(name), POLL).toMatchObject(expected);
  const killDaemon = async () => process.kill((await json(["daemon", "status"]))[0].pid, "SIGKILL");
  const grandchildren = () => agent.records().flatMap((each) => (each.type === "grandchild" ? [each.pid] : []));
  /** A session that went idle later, and has a longer time to wait, has parked: so has `s`, if it was going to. */
  const outlastParking = async () => {
    await run(["prompt", "-s", "clock", ...byCommand, "--park-after", "0.5s", "hello"]);
    await until({ state: "parked" }, "clock");
  };
  return { ...box, prompt, status, until, killDaemon, grandchildren, outlastParking };
}

describe("a turn that the agent begins by itself", () => {
  test("shows as busy, and holds a prompt and a wait until it ends, through a killed daemon", async () => {
    const { run, start, prompt, agent, until, killDaemon } = setUp();
    const asks = { permission: { title: "Deploy", toolCallId: "deploy" } };
    await run(prompt([RESPOND, { gate: "wake" }, tool("deploy", "pending"), asks, { gate: "end" }, toolEnd("deploy")]));
    await killDaemon();
    agent.open("wake");
    await until({ state: "busy", agentTurn: { holdsPrompts: true, tools: ["Run deploy"] }, permissions: [{}] });
    expect((await run(["ls"])).stdout).toContain("busy, agent's own turn, needs an answer");
    expect((await run(["park", "s"])).stderr).toContain("busy");

    const wait = start(["wait", "s"]);
    await wait.until("holdfast approve s", "stderr");
    const next = start(prompt([{ say: "second" }]));
    await next.until("The prompt waits for a turn that the agent began by itself (Run deploy)", "stderr");
    await next.until("holdfast approve s", "stderr");
    await run(["approve", "s"]);
    await killDaemon();
    await until({ state: "busy", queuedPrompts: 1, permissions: [] });
    expect([agent.prompts().length, wait.child.exitCode]).toEqual([1, null]);
    agent.open("end");
    expect(await next.done).toMatchObject({ code: 0, stdout: "second" });
    expect((await wait.done).code).toBe(0);
  });

  test("is forgotten if a release that does not follow it has served the session since", async () => {
    const { run, prompt, until, home } = setUp();
    await run(prompt([RESPOND, tool("deploy", "in_progress")]));
    await until({ state: "busy", agentTurn: { holdsPrompts: true } });
    await run(["daemon", "stop"]);
    // An older daemon moves the counts of lines on, and leaves the rest as it found it.
    const store = new DatabaseSync(join(home, "store.sqlite"));
    store.exec("UPDATE incarnations SET json = json_set(json, '$.outbox', (json ->> 'outbox') + 1)");
    store.close();
    expect(await run(prompt([{ say: "next" }], "--timeout", "20"))).toMatchObject({ code: 0, stdout: "next" });
  });

  test("keeps its mode while a prompt for another waits", async () => {
    const { run, prompt, agent, until } = setUp({ modes: ["plan", "wide"] });
    await run(prompt([RESPOND, tool("deploy", "in_progress"), { gate: "end" }, toolEnd("deploy")]));
    await until({ agentTurn: { holdsPrompts: true } });
    await run(prompt([{ report: "mode" }], "--mode", "wide", "--no-wait"));
    await until({ queuedPrompts: 1, settings: { offered: [{ value: "plan" }] } });
    agent.open("end");
    await run(["wait", "s"]);
    expect((await run(["log", "s"])).stdout).toContain("wide");
  });

  test("of text alone holds no prompt back, and ends after the quiet time", async () => {
    const { run, prompt, agent, until, status } = setUp();
    await run(prompt([RESPOND, { gate: "late" }, { stream: 100_000, everyMs: 100 }]));
    agent.open("late");
    await until({ state: "busy", agentTurn: { holdsPrompts: false } });
    expect(await run(prompt([]))).toMatchObject({ code: 0, stderr: "" });

    await run(["restart", "s"]);
    await run(prompt([RESPOND, { say: "late" }]));
    expect((await run(["wait", "s"])).code).toBe(0);
    expect((await status()).state).toBe("idle");
  });

  test("follows the agent's own signal, and leaves its open tool in the background", async () => {
    const { run, prompt, agent, until } = setUp(passingFor("@agentclientprotocol/codex-acp"));
    await run(
      prompt([RESPOND, threadStatus("active"), { gate: "g" }, tool("build", "in_progress"), threadStatus("idle")]),
    );
    await until({ state: "busy", agentTurn: { holdsPrompts: true, tools: [] } });
    agent.open("g");
    await until({ state: "idle", backgroundTasks: [{ kind: "tool", title: "Run build" }] });
  });

  test("is what cancel ends, and the prompt that waited then runs", async () => {
    const { run, start, prompt, until, received } = setUp();
    await run(prompt([RESPOND, tool("stuck", "in_progress")]));
    await until({ state: "busy" });
    const next = start(prompt([{ say: "second" }]));
    await next.until("holdfast cancel s", "stderr");
    await run(["cancel", "s"]);
    expect(await next.done).toMatchObject({ code: 0, stdout: "second" });
    expect(received("session/cancel")).toHaveLength(1);

    await run(prompt([RESPOND, { permission: {} }]));
    await until({ permissions: [{}] });
    expect(await run(prompt([{ say: "third" }], "--interrupt"))).toMatchObject({ code: 0, stdout: "third" });
    expect(received("session/cancel")).toHaveLength(2);
  });
});

describe("background tasks", () => {
  test("a process that a turn started keeps the session from parking, and the agent's own helper does not", async () => {
    const helper: ScriptedAgentOptions = { newSession: [{ grandchild: "plain" }] };
    const { run, start, prompt, status, until, killDaemon, grandchildren, outlastParking } = setUp(helper);
    await run(prompt([{ grandchild: "plain" }], "--park-after", "0.1s"));
    const pid = grandchildren()[1];
    await killDaemon();
    await outlastParking();
    expect(await status()).toMatchObject({ state: "idle", backgroundTasks: [{ kind: "process", pid }] });
    expect((await run(["ls"])).stdout).toContain("idle, 1 background task");
    expect((await run(["status", "s"])).stdout).toMatch(new RegExp(`^background .*\\(pid ${pid}\\)$`, "m"));
    expect(await run(["wait", "s"])).toMatchObject({ code: 0, stderr: expect.stringContaining(`(pid ${pid})`) });
    expect((await run(["wait", "s", "--background", "--timeout", "1"])).stderr).toContain("wait --background s");

    const wait = start(["wait", "s", "--background"]);
    process.kill(pid, "SIGKILL");
    expect(await wait.done).toEqual({ code: 0, stdout: "s: done\n", stderr: "" });
    await until({ state: "parked" });
  });

  test("a program with a server's name is work unless it reads from a pipe", async () => {
    const { run, json, root } = setUp();
    const named = join(root, "mcp-server-files");
    symlinkSync(realpathSync("/bin/sleep"), named);
    const script = `true | ${named} 602 & ${named} 603 </dev/null & sleep 604 &`;
    await run(["prompt", "-s", "s", "--agent", "shell", script]);
    // Only Linux shows what a process reads from.
    const unproved = process.platform === "linux" ? [] : [`${named} 602`];
    const titles = async () => (await json(["status", "s"]))[0].backgroundTasks?.map(({ title }) => title).sort();
    await expect.poll(titles, POLL).toEqual([...unproved, `${named} 603`, "sleep 604"]);
  });

  test("an MCP server that starts only in a turn is not work", async () => {
    const { run, prompt, agent, write, status, grandchildren } = setUp();
    const server = { command: agent.command, args: [...agent.args, "plain"] };
    const config = write("mcp.json", { mcpServers: { server } });
    await run(prompt([{ grandchild: "plain" }, { grandchild: "stubborn" }], "--mcp-config", config));
    expect((await status()).backgroundTasks).toMatchObject([{ pid: grandchildren()[1] }]);
  });

  test("an open tool and an announced task last across turns and daemons, and apps get only valid updates", async () => {
    const { run, json, prompt, agent, status, until, killDaemon, outlastParking } = setUp();
    const task = (sessionUpdate: string, more: object) => ({ update: { sessionUpdate, asyncTaskId: "t", ...more } });
    const begin = [tool("build", "in_progress"), task("async_task_spawned", { name: "Watch" })];
    const end = [toolEnd("build"), task("async_task_state_update", { state: "completed" })];
    await run(prompt([...begin, RESPOND, { gate: "g" }, ...end], "--park-after", "0.1s"));
    await run(prompt([]));
    await killDaemon();
    await outlastParking();
    expect(await status()).toMatchObject({
      state: "idle",
      backgroundTasks: [
        { kind: "announced", title: "Watch" },
        { kind: "tool", title: "Run build" },
      ],
    });
    agent.open("g");
    await until({ state: "parked" });
    const logged = (await json(["log", "s"])).filter(({ type }) => type !== "turn_started");
    expect(JSON.stringify(logged)).not.toContain("async_task");
  });

  test("a tool that was denied, or whose turn was cancelled, is not work", async () => {
    const { run, prompt, until } = setUp();
    await run(prompt([tool("a", "in_progress"), { stop: "cancelled" }]));
    const denied = [tool("b", "pending"), { permission: { toolCallId: "b" } }];
    await run(prompt(denied, "--approve", "none", "--park-after", "0.1s"));
    await until({ state: "parked" });
  });
});

test("a question stays open when its turn ends by itself, and holds back parking but no prompt", async () => {
  const { run, prompt, agent, status, killDaemon, outlastParking } = setUp();
  await run(prompt([{ permission: { id: "q" }, answer: "unawaited" }], "--park-after", "0.1s"));
  await killDaemon();
  await outlastParking();
  expect(await status()).toMatchObject({ state: "idle", permissions: [{}] });

  await run(prompt([{ gate: "g" }], "--no-wait"));
  await agent.reached("g");
  await run(["deny", "s"]);
  const answer = await agent.waitFor((each) => each.type === "received" && each.message.id === "q");
  expect(answer).toMatchObject({ message: { result: { outcome: { optionId: "reject" } } } });
  agent.open("g");
  // The denial was not this turn's.
  expect(await run(["wait", "s"])).toMatchObject({ code: 0, stdout: "s: done\n" });
});

test("a tool that starts only after its turn has ended is still a task after the next turn", async () => {
  const { run, prompt, agent, status } = setUp();
  const starts = { update: { sessionUpdate: "tool_call_update", toolCallId: "build", status: "in_progress" } };
  await run(prompt([tool("build", "pending"), RESPOND, { gate: "start" }, starts, { gate: "started" }]));
  agent.open("start");
  await agent.reached("started");
  await run(prompt([]));
  expect(JSON.stringify(await status())).toContain("Run build");
});

test("a turn that its agent calls done after a cancel was cancelled", async () => {
  const { run, json, prompt, agent } = setUp();
  await run(prompt([{ ignoreCancel: true }, { gate: "end" }], "--no-wait"));
  await agent.reached("end");
  await run(["cancel", "s"]);
  agent.open("end");
  expect((await json(["wait", "s"]))[0].outcome).toMatchObject({ stopReason: "cancelled" });
});
