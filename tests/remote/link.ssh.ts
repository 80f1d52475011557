import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CTRL_D, terminals } from "../cli/pty.js";
import { CLI, DEFAULT_SHELL_NOTE } from "../cli/sandbox.js";
import { overSsh } from "./sshd.js";

const PROMPT = ["--host", "box", "prompt", "-s", "s"];
const numbers = (count: number) => Array.from({ length: count }, (_, index) => `${index + 1}\n`).join("");

test("the agent has the login's environment and directory, and none of the client's", async () => {
  const { near, far } = await overSsh();
  const ask = 'echo "$SIDE/$NEAR_ONLY/$LC_PAPER/$SSH_CONNECTION" | cut -d" " -f1; pwd';
  expect(await near.run([...PROMPT, ask], { env: { LC_PAPER: "C" } })).toEqual({
    code: 0,
    stdout: `far///127.0.0.1\n${far.project}\n`,
    stderr: DEFAULT_SHELL_NOTE,
  });
});

test("a turn survives a cut link, and shows once what it wrote meanwhile", async () => {
  const { near, far, network } = await overSsh();
  const { wait, open } = far.gate();
  const turn = near.start([...PROMPT, `echo ran >> count; seq 1000; ${wait}; seq 1001 50000`]);
  await turn.until("1000\n");
  network.down = true;
  network.cut();
  await turn.until("Lost the link to box", "stderr");
  await open();
  await far.start(["log", "s", "--follow"]).until("50000\n");
  network.down = false;
  expect(await turn.done).toMatchObject({ code: 0, stdout: numbers(50_000) });
  expect(readFileSync(join(far.project, "count"), "utf8")).toBe("ran\n");
});

test("a chat on a terminal and a followed log both survive a cut link", async () => {
  const { near, far, network } = await overSsh();
  const { wait, open } = far.gate();
  await far.run(["open", "s"]);
  const follower = near.start(["--host", "box", "log", "s", "--follow"]);
  const chat = terminals(undefined, near).terminal(["--host", "box", "attach", "s"]);
  await chat.until("Ctrl-D leaves");
  chat.type(`echo $SIDE/$NEAR_ONLY; ${wait}; echo two\r`);
  await Promise.all([chat.until("\nfar/\n"), follower.until("far/\n")]);
  network.down = true;
  network.cut();
  await chat.until("Lost the link to box");
  await open();
  network.down = false;
  await chat.until(/\ntwo\n.*leaves\n❯$/s);
  chat.type(CTRL_D);
  expect([await chat.done, chat.screen().match(/^(far\/|two)$/gm)]).toEqual([0, ["far/", "two"]]);
  await far.run(["close", "s"]);
  expect(await follower.done).toMatchObject({ code: 0, stdout: "far/\ntwo\n" });
});

test("a turn survives a link that falls silent", async () => {
  const { near, far, network } = await overSsh();
  const { wait, open } = far.gate();
  const turn = near.start([...PROMPT, `echo one; ${wait}; echo two`]);
  await turn.until("one");
  network.silence();
  await open();
  expect(await turn.done).toMatchObject({ code: 0, stdout: "one\ntwo\n" });
});

test("Ctrl-C, which reaches ssh too, cancels the turn over the same link", async () => {
  const { near, far, network } = await overSsh();
  const args = [CLI, ...PROMPT, `echo begun; ${far.gate().wait}`];
  const cli = spawn(process.execPath, args, { env: near.env, detached: true });
  onTestFinished(() => void cli.kill("SIGKILL"));
  await once(cli.stdout, "data");
  network.down = true;
  process.kill(-(cli.pid as number), "SIGINT");
  expect(await once(cli, "exit")).toEqual([130, null]);
  await expect.poll(() => far.json(["status", "s"]), { timeout: 30_000 }).toMatchObject([{ state: "idle" }]);
});

test("a refused key and a missing program are named, and hide no other host", async () => {
  const { near, far } = await overSsh();
  await far.run(["open", "there"]);
  expect(await near.run(["ls", "--host", "stranger,box"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/\nbox +there /),
    stderr: expect.stringMatching(/stranger.*Permission denied/s),
  });
  expect(await near.run(["ls", "--host", "box", "--remote-bin", "absent"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/absent.*not found.*--remote-bin/s),
  });
});
