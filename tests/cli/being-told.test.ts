import { cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { agentScript } from "@holdfast/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { olderRig } from "../api/rig.js";
import { configured } from "./configured.js";
import { CTRL_D, terminals } from "./pty.js";
import { CLI, jsonLines } from "./sandbox.js";

const read = (path: string) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const eventually = <Value>(get: () => Value) => expect.poll(get, { timeout: 30_000 });

async function clientOf({ home, env }: { home: string; env: Record<string, string> }) {
  const client = await connect({ home, env, bin: [process.execPath, CLI], start: true });
  onTestFinished(() => client.dispose());
  return client;
}

test("wait --question returns at a question, and wait --any at the first session to rest", async () => {
  const box = configured();
  const client = await clientOf(box);
  const open = (name: string) => client.open({ name, cwd: box.project, agent: box.program });
  await open("resting");
  const slow = (await open("slow")).prompt(agentScript([{ wait: "cancel" }]));
  const asking = (await open("asking")).prompt(agentScript([{ permission: { title: "Push" } }, { wait: "cancel" }]));
  await Promise.all([slow.admission, asking.admission]);

  const asked = await box.run(["--json", "wait", "--question", "slow", "asking"]);
  const { requestId } = (await client.sessionStatus("asking")).permissions[0];
  expect([asked.code, jsonLines(asked.stdout)]).toMatchObject([0, [{ session: "asking", question: { requestId } }]]);

  const any = box.start(["wait", "--any"]);
  await any.until(`holdfast approve asking ${requestId}`, "stderr");
  await client.cancelTurn("slow");
  const ended = await any.done;
  expect(ended.stdout).toMatch(/^slow: .*cancelled.*\n$/);
  expect(ended.code).toBe((await box.run(["wait", "slow"])).code);
  expect(ended.code).not.toBe(0);
});

test("the chat rings at a question and a turn's end, and gives the title back", async () => {
  const { agent, terminal } = terminals();
  const chat = terminal(["attach", "s", "--agent", agent.commandLine]);
  const seen = { bells: 0, titles: [] as string[] };
  chat.emulator.onBell(() => seen.bells++);
  chat.emulator.onTitleChange((title) => seen.titles.push(title));
  await chat.until(/Ctrl-D leaves\n❯$/);
  chat.type(`${agentScript([{ say: "\x07\x1b]2;theirs\x07" }, { permission: { title: "Push" } }])}\r`);
  await chat.until("Allow Push?");
  expect([seen.bells, seen.titles.at(-1)]).toEqual([1, "s: needs an answer - holdfast"]);
  chat.type("y\r");
  await eventually(() => seen.bells).toBe(2);
  chat.type(CTRL_D);
  await chat.done;
  expect(seen.titles).not.toContain("theirs");
  expect(chat.bytes().match(/\[2[23];2t/g)).toEqual(["[22;2t", "[23;2t"]);
});

test("the config's notify command gets a question, a turn's end and a loss, and its failure is one line", async () => {
  const box = configured();
  const notify = "cat >> told; env > env; printf 'no\\nluck'; exit 3";
  const file = box.write("project/.holdfast.jsonc", { defaults: { notify }, agents: { mine: box.program } });
  expect((await box.run(["trust"])).stdout).toContain(`notify command: ${notify}`);
  const steps = agentScript([{ permission: { title: "Push" } }]);
  await box.run(["open", "s", "--agent", "mine"], { env: { SECRET: "kept" } });
  const client = await clientOf(box);
  const named = await client.open({ agent: "mine", cwd: box.project });
  expect((await client.sessionStatus(named)).notify).toEqual({ command: notify, cwd: dirname(file) });

  const turn = (await client.attach("s")).prompt(steps);
  const told = () => jsonLines(read(join(box.project, "told")));
  await eventually(told).toHaveLength(1);
  await client.answerPermission("s", told()[0].requestId, "allow");
  expect((await turn.result).stopReason).toBe("end_turn");
  process.kill((await client.sessionStatus("s")).agentPid as number, "SIGKILL");
  const failures = () => read(join(box.home, "daemon.log")).match(/notify.*status 3: "no\\nluck"$/gm) ?? [];
  await eventually(failures).toHaveLength(3);
  expect(told()).toMatchObject([
    { type: "question_opened", session: { name: "s" } },
    { type: "turn_ended", outcome: { status: "completed" } },
    { type: "state_changed", state: "lost" },
  ]);
  expect(read(join(box.project, "env"))).toContain(`HOLDFAST_HOME=${box.home}`);
  expect(read(join(box.project, "env"))).not.toContain("SECRET");
});

test("a notification that a killed daemon cut short runs once more, and never in a copy of the home", async () => {
  const box = configured();
  const notify = { command: `cat >> told; ${box.gate().wait}`, cwd: box.root };
  const told = () => jsonLines(read(join(box.root, "told")));
  const first = await clientOf(box);
  await (await first.open({ name: "s", cwd: box.project, notify })).prompt("true").result;
  await first.closeSession("s");
  await first.dispose();
  const kill = async () => {
    const { pid } = JSON.parse(read(join(box.home, "run", "daemon.json")));
    process.kill(pid, "SIGKILL");
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 30_000);
  };
  await eventually(told).toHaveLength(1);
  await kill();

  const copy = join(box.root, "copy");
  cpSync(box.home, copy, { recursive: true, filter: (path) => !statSync(path).isSocket() });
  const [status] = await box.json(["status", "s", "--home", copy]);
  try {
    await eventually(() => read(join(copy, "daemon.log"))).toContain("this home is a copy");
  } finally {
    await box.run(["daemon", "stop", "--home", copy]);
  }
  expect([status.name, status.notify, told().length]).toEqual(["s", undefined, 1]);

  await box.run(["daemon", "start"]);
  await eventually(told).toEqual([told()[0], told()[0]]);
  await kill();
  await box.run(["daemon", "start"]);
  await eventually(() => read(join(box.home, "daemon.log"))).toContain("is not run again");
  expect(told()).toHaveLength(2);
});

test("a daemon without notify_command_v1 is refused the option, and is not sent the default", async () => {
  const { older, daemon } = await olderRig(["notify_command_v1"]);
  const notify = { command: "true", cwd: daemon.home };
  await expect(older.open({ notify })).rejects.toMatchObject({ capabilities: ["notify_command_v1"] });
  const session = await older.open({ notify: { ...notify, ifOffered: true } });
  expect((await older.sessionStatus(session)).notify).toBeUndefined();
});
