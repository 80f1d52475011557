import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BridgeOptions, connect } from "@holdfast/agent-connection";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { textOf } from "../api/rig.js";
import { testAgent } from "../cli/with-agent.js";
import { farMachine } from "./machines.js";

async function reach(far: ReturnType<typeof farMachine>, options?: Partial<BridgeOptions>) {
  const bridge = { command: [far.login, "holdfast bridge"] as const, onStderr: () => {}, ...options };
  const client = await connect({ bridge, env: { PATH: process.env.PATH, SIDE: "near", NEAR_ONLY: "secret" } });
  onTestFinished(() => client.dispose());
  return client;
}

/** Calls `act` once, when the text so far has `word`. */
function when(word: string, act: () => unknown) {
  let done = false;
  return (text: string) => {
    if (done || !text.includes(word)) return;
    done = true;
    return act();
  };
}

test("an agent gets the far side's environment and directory, at a restart too", async () => {
  const far = farMachine();
  const client = await reach(far);
  const ask = 'echo "$SIDE/$NEAR_ONLY/$NAMED"; pwd';
  const session = await client.open({ env: { NAMED: "sent" } });
  expect(await textOf(session.prompt(ask))).toBe(`far//sent\n${far.project}\n`);
  process.kill((await client.sessionStatus(session)).agentPid as number, "SIGKILL");
  await expect.poll(async () => (await client.sessionStatus(session)).state, { timeout: 60_000 }).toBe("lost");
  await client.restartSession(session, { fresh: true });
  expect(await textOf((await client.attach(session)).prompt(ask))).toBe(`far//\n${far.project}\n`);

  mkdirSync(join(far.project, "sub"));
  for (const cwd of ["sub", "~/project/sub"]) {
    expect((await client.sessionStatus(await client.open({ cwd }))).cwd).toBe(join(far.project, "sub"));
  }
});

test("a stream that loses its link again and again has no gap or repeat", async () => {
  const agent = testAgent();
  const far = farMachine();
  const session = await (await reach(far)).open({ agent: { command: agent.command, args: [...agent.args] } });
  const steps = [0, 1, 2].flatMap((part) => [{ stream: 2000, from: part * 2000 }, { gate: `g${part}` }]);
  const cuts = [0, 1, 2].map((part) =>
    when(numberedText(1, part * 2000), () => {
      expect(far.signalLinks("SIGKILL")).not.toEqual([]);
      agent.open(`g${part}`);
    }),
  );
  const text = await textOf(session.prompt(agentScript(steps)), (text) => cuts.map((cut) => cut(text)));
  expect(text).toBe(numberedText(6000));
  expect(agent.prompts()).toHaveLength(1);
});

test("a link that dies in silence is noticed, and the turn resumes", async () => {
  const far = farMachine();
  const { wait, open } = far.gate();
  const session = await (await reach(far, { keepAliveMs: 500 })).open();
  const freeze = when("one", () => {
    const frozen = far.signalLinks("SIGSTOP");
    onTestFinished(() => frozen.forEach((pid) => void process.kill(pid, "SIGKILL")));
    return open();
  });
  expect(await textOf(session.prompt(`echo one; ${wait}; echo two`), freeze)).toBe("one\ntwo\n");
});

test("a prompt whose answer is lost with the link runs once", async () => {
  const far = farMachine();
  const lost = join(far.root, "lost");
  const link = fileURLToPath(new URL("lossy-link.mjs", import.meta.url));
  const client = await reach(far, {
    command: [process.execPath, link, "echo ran", lost, far.login, "holdfast bridge"],
  });
  const session = await client.open();
  expect(await textOf(session.prompt("echo ran >> count; cat count"))).toBe("ran\n");
  await client.waitForIdle(session);
  expect(existsSync(lost)).toBe(true);
  expect(readFileSync(join(far.project, "count"), "utf8")).toBe("ran\n");
});

test("a turn outlives the far daemon, which the next bridge starts again", async () => {
  const far = farMachine();
  const { wait, open } = far.gate();
  const client = await reach(far);
  const { pid } = await client.daemonStatus();
  const kill = when("one", () => process.kill(pid, "SIGKILL") && open());
  expect(await textOf((await client.open()).prompt(`echo one; ${wait}; echo two`), kill)).toBe("one\ntwo\n");
});

test("a link that stays down fails the turn, which goes on over there", async () => {
  const far = farMachine();
  const { wait, open } = far.gate();
  const session = await (await reach(far, { reconnectTimeoutMs: 500 })).open({ name: "s" });
  const cut = when("one", () => {
    far.onLogin("exit 255");
    far.signalLinks("SIGKILL");
  });
  await expect(textOf(session.prompt(`echo one; ${wait}; echo two`), cut)).rejects.toMatchObject({
    code: "recovery_failed",
    mayHaveBeenDelivered: true,
  });
  await open();
  await far.start(["log", "s", "--follow"]).until("one\ntwo\n");
});

test("a first failure has a code, and its words go to onStderr and not into the error", async () => {
  const far = farMachine();
  await expect(reach(far, { command: [far.login, "holdfast bridge --no-start"] })).rejects.toMatchObject({
    code: "daemon_not_running",
  });
  await expect(reach(far, { command: [join(far.root, "absent")] })).rejects.toMatchObject({ code: "bridge_failed" });
  await expect(reach(far, { keepAliveMs: 0 })).rejects.toMatchObject({ code: "invalid_bridge" });

  const words: string[] = [];
  far.onLogin("echo closed for repairs; exit 1");
  const error = await reach(far, { onStderr: (text) => void words.push(text) }).catch((error) => error);
  expect(error).toMatchObject({ code: "bridge_failed", message: expect.not.stringContaining("repairs") });
  expect(words.join("")).toBe("closed for repairs\n");
});
