import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { isRunning, PROGRAM, scratchDirectory, startAgent, startShell } from "./client.js";

const which = (name) => execFileSync("/bin/sh", ["-c", `command -v ${name} || :`], { encoding: "utf8" }).trim();
const isBash3 = execFileSync("bash", ["-c", "echo $BASH_VERSINFO"], { encoding: "utf8" }) === "3\n";
const withoutBash = mkdtempSync(join(tmpdir(), "holdfast-test-"));
for (const tool of ["cat", "head", "mkfifo", "ps", "sh", "sleep", "tr", "yes"]) {
  symlinkSync(which(tool), join(withoutBash, tool));
}
afterAll(() => rmSync(withoutBash, { recursive: true }));

const BASH = { PATH: process.env.PATH };
const done = (output, exitCode = 0) => ({ output, exitCode, stopReason: "end_turn" });

const AWKWARD_COMMANDS = [
  "echo 'open",
  'echo "open',
  "echo $(open",
  "echo `open",
  "if true; then",
  "f() {",
  ")",
  "echo \\",
  "cat <<END\nopen",
  "cat",
  "read line",
  "cat /dev/tty",
  "exec >/dev/null 2>&1",
  "exec <&- >&- 2>&-",
  "exec 3>/dev/null 9>/dev/null",
  "set -e",
  "set -u; echo $UNSET",
  "set +u",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  "echo ${UNSET?}",
  "readonly R=1; R=2",
  ". ./missing",
  "return 3",
  "break",
  "-x",
  "kill -s INT $$",
  "PS1=one PS2=two PROMPT_COMMAND='printf hook' IFS=0123456789",
  "printf() { :; }; alias eval=false trap=false set=false; PATH=",
];

const ENDLESS_COMMANDS = [
  "echo go; sleep 100",
  "echo go; sleep 100 | cat | cat",
  "echo go; while :; do :; done",
  "while :; do echo go; done",
  "yes go",
  "echo go; while :; do sleep 1; done",
  "f() { echo go; while :; do :; done; }; g() { f; echo after; }; g",
  "(echo go; while :; do :; done)",
  "echo go; x=$(sleep 100)",
  "echo go; sleep 100 & wait",
  "mkfifo never; echo go; read line <never",
  "set -e; echo go; sleep 100",
  `sh -c 'trap "" INT TERM; echo go; sleep 100'`,
  `sh -c 'trap "exit 0" INT; echo go; while :; do :; done'`,
  "trap '' INT TERM; echo go; sleep 100",
  "trap '' INT TERM; echo go; while :; do :; done",
  ...(isBash3
    ? []
    : ["trap : INT; f() { echo go; while :; do sleep 1; done; }; g() { while :; do f; echo after; done; }; g"]),
];

describe.each([
  ["bash", BASH],
  ["sh", { PATH: withoutBash }],
])("with %s", (name, env) => {
  async function startWithState() {
    const shell = await startShell(env);
    await shell.run("KEPT=42");
    return Object.assign(shell, {
      expectState: async () => expect(await shell.run("echo $KEPT")).toEqual(done("42\n")),
    });
  }

  test("keeps the directory, variables, functions and $? between commands", async () => {
    const shell = await startShell(env);
    expect(await shell.run("echo $0; pwd")).toEqual(done(`${name}\n${shell.cwd}\n`));
    expect(await shell.run("cd /; X=42; f() { echo f$1; }; set -- a; (exit 7)")).toEqual(done("", 7));
    expect(await shell.run("echo $? $X; pwd; f $1")).toEqual(done("7 42\n/\nfa\n"));
  });

  test("reports a command as a tool call, and a failed one as a completed turn", async () => {
    const shell = await startShell(env);
    expect(await shell.run("true\nfalse")).toEqual(done("", 1));
    const [{ toolCallId }] = shell.updates;
    expect(shell.updates).toEqual([
      {
        sessionUpdate: "tool_call",
        toolCallId,
        title: "true…",
        kind: "execute",
        status: "in_progress",
        rawInput: { command: "true\nfalse" },
      },
      { sessionUpdate: "tool_call_update", toolCallId, status: "failed", rawOutput: { exitCode: 1 } },
    ]);
    expect(await shell.run("")).toMatchObject({ output: "", stopReason: "end_turn" });
    await shell.run("true");
    expect(shell.updates[1].status).toBe("completed");
  });

  test("gives stdout and stderr exactly, and in order", async () => {
    const shell = await startShell(env);
    expect(await shell.run("printf a; printf b >&2; printf c >/dev/stderr; printf d >/dev/stdout")).toEqual(
      done("abcd"),
    );
    const text = '\ufeff é 😀 \u2028 \t \x01 \x04 \x7f \r ! !! $X `x` "\n\n';
    expect(await shell.run(`printf %s '${text}'`)).toEqual(done(text));
    expect(await shell.run("printf 'a\\0b\\377c\\342\\202'")).toEqual(done("a\0b\ufffdc\ufffd"));
    expect(await shell.run("printf ok")).toEqual(done("ok"));
  });

  test("streams output as it comes, with a character split across reads", async () => {
    const shell = await startShell(env);
    await shell.run("mkfifo gate");
    const turn = shell.run("printf 'first\\342\\202'; cat gate; printf '\\254'");
    await shell.untilOutput("first");
    writeFileSync(join(shell.cwd, "gate"), "");
    expect(await turn).toEqual(done("first€"));
  });

  test("carries a huge output and a huge command whole", async () => {
    const shell = await startShell(env);
    const { output } = await shell.run("yes €€€ | head -n 2000000");
    expect(output === "€€€\n".repeat(2_000_000)).toBe(true);
    const long = "x'y\n".repeat(50_000);
    expect((await shell.run(`cat <<'END'\n${long}END`)).output === long).toBe(true);
  });

  test("goes on after each command that could hang or end it", async () => {
    const shell = await startWithState();
    for (const command of AWKWARD_COMMANDS) {
      expect((await shell.run(command)).stopReason, command).toBe("end_turn");
      expect(await shell.run('if true; then echo "$KEPT"; fi; false'), command).toEqual(done("42\n", 1));
    }
  });

  test("shows a syntax error, and traces nothing of its own", async () => {
    const shell = await startShell(env);
    expect(await shell.run("echo 'open")).toMatchObject({ output: expect.stringMatching(/EOF|Unterminated/) });
    expect(shell.updates[1].status).toBe("failed");
    await shell.run("set -x");
    expect((await shell.run("false")).output).toMatch(/^\++ false\n$/);
  });

  test("ends a turn while a background job keeps the output open, and passes on what it says later", async () => {
    const shell = await startShell(env);
    expect(await shell.run("mkfifo gate; cat gate & echo now")).toEqual(done("now\n"));
    writeFileSync(join(shell.cwd, "gate"), "later");
    await shell.untilOutput("later");
    expect(await shell.run("wait; echo next")).toEqual(done("next\n"));
    expect((await shell.run("yes & echo flood")).stopReason).toBe("end_turn");
  });

  test("cancels each kind of command, runs no more of it, and keeps its state", async () => {
    const shell = await startWithState();
    for (const command of ENDLESS_COMMANDS) {
      const turn = shell.run(`${command}; echo after`);
      await shell.untilOutput("go");
      shell.cancel();
      const { output, ...rest } = await turn;
      expect(rest, command).toEqual({ exitCode: 130, stopReason: "cancelled" });
      expect(output.includes("after"), command).toBe(false);
      await shell.expectState();
    }
  });

  test("takes a cancel at any moment, and lets none reach the next command", async () => {
    const shell = await startWithState();
    for (let round = 0; round < 30; round++) {
      const turn = shell.run(round % 2 ? "while :; do :; done" : "true");
      for (let trip = 0; trip < round % 5; trip++) await shell.request("unknown", {});
      shell.cancel();
      await turn;
      await shell.expectState();
    }
  });

  test("a cancel ends the command's orphans, and spares earlier background jobs", async () => {
    const shell = await startShell(env);
    const job = Number((await shell.run("sleep 100 & echo $!")).output);
    const turn = shell.run(`sh -c 'sh -c "trap \\"\\" INT TERM; echo \\$\\$ go; exec sleep 100" & wait'`);
    await shell.untilOutput("go");
    shell.cancel();
    const orphan = Number.parseInt((await turn).output, 10);
    expect([isRunning(job), orphan > 0, isRunning(orphan)]).toEqual([true, true, false]);
  });

  test.each([
    ["printf bye; exit 3", 3],
    ["sleep 100 & exec sh -c 'printf bye; exit 4'", 4],
    ["printf bye; kill -s KILL $$", 137],
  ])("ends with its shell after %j", async (command, exitCode) => {
    const shell = await startShell(env);
    expect(await shell.run(command)).toEqual({ ...done("bye", exitCode), shellExited: true });
    expect(await shell.exited).toEqual([exitCode, null]);
    expect(shell.stderr).toContain(`status ${exitCode}`);
  });

  test.each([
    ["EOF", (child) => child.stdin.end()],
    ["SIGTERM", (child) => child.kill()],
  ])("keeps all in its process group, and leaves nothing after %s", async (_, end) => {
    const shell = await startShell(env);
    const turn = shell.run(`trap '' HUP TERM; echo $$; sleep 100 & echo $!; (sleep 100 & echo $!)
      sh -c 'echo $$; echo go; exec sleep 100'`);
    await shell.untilOutput("go");
    const pids = shell.output.match(/\d+/g);
    const groups = execFileSync("ps", ["-o", "pgid=", "-p", pids.join()], { encoding: "utf8" }).match(/\d+/g);
    expect(groups).toEqual(Array(4).fill(String(shell.child.pid)));
    end(shell.child);
    expect(await turn).toMatchObject({ exited: true });
    expect(pids.filter(isRunning)).toEqual([]);
  });

  test("reads no start-up file, writes no history, and passes the environment on", async () => {
    const home = scratchDirectory();
    const files = [".bash_history", ".bash_profile", ".bashrc", ".profile"];
    const text = "READ=yes\n".repeat(600);
    for (const file of files) writeFileSync(join(home, file), text);
    const ENV = join(home, ".profile");
    const shell = await startShell({ ...env, HOME: home, ENV, PROMPT_COMMAND: "READ=yes", TMPDIR: "/missing" });
    expect(await shell.run(`echo "[$READ]"; sh -c 'echo $ENV'`)).toEqual(done(`[]\n${ENV}\n`));
    await shell.run("exit");
    await shell.exited;
    expect(readdirSync(home).sort()).toEqual(files);
    expect(readFileSync(join(home, ".bash_history"), "utf8")).toBe(text);
  });
});

test("under set -e, a failure ends the command and not bash", async () => {
  const shell = await startShell(BASH);
  expect(await shell.run("declare X=42; set -e; f() { sh -c 'exit 5'; echo no; }; f; echo no")).toEqual(done("", 5));
  expect(await shell.run("set -e; (false; echo no) || echo caught; x=$(false; echo ok) || :; echo end")).toMatchObject({
    exitCode: 0,
  });
  expect(await shell.run("false; echo $X")).toEqual(done("42\n"));
});

test("holds a command back while the client does not read", async () => {
  const shell = await startShell(BASH);
  shell.child.stdout.pause();
  // The watcher gives a writer that nothing holds back all the time that it needs.
  const turn = shell.run("(sleep 1; [ -e end ] || : >held; : >seen) & yes | head -c 20000000; : >end; wait");
  await expect.poll(() => existsSync(join(shell.cwd, "seen")), { timeout: 60_000 }).toBe(true);
  expect(existsSync(join(shell.cwd, "held"))).toBe(true);
  shell.child.stdout.resume();
  expect((await turn).output.length).toBe(20_000_000);
});

test("output flows on a system that never reports the pipe as readable, as macOS may not", async () => {
  const preload = fileURLToPath(new URL("unreported-fifo.cjs", import.meta.url));
  const shell = await startShell(BASH, { command: [process.execPath, "--require", preload, PROGRAM] });
  const text = Array.from({ length: 300_000 }, (_, index) => `${index}é\n`).join("");
  writeFileSync(join(shell.cwd, "text"), text);
  const { output } = await shell.run("mkfifo gate; echo first >&2; cat text; echo last >&2");
  expect(output === `first\n${text}last\n`).toBe(true);
  await shell.run("(cat gate text; echo late) &");
  writeFileSync(join(shell.cwd, "gate"), "");
  await shell.untilOutput("late");
  expect(shell.output === `${text}late\n`).toBe(true);
  const endless = shell.run("yes go");
  await shell.untilOutput("go");
  shell.cancel();
  expect((await endless).stopReason).toBe("cancelled");
});

test("a cancel ends a program that took the shell's place, and the agent with it", async () => {
  const shell = await startShell(BASH);
  const turn = shell.run("exec sh -c 'echo go; exec sleep 100'");
  await shell.untilOutput("go");
  shell.cancel();
  expect(await turn).toMatchObject({ stopReason: "cancelled", shellExited: true });
  await shell.exited;
});

test("leaves no child when it shares its client's process group", async () => {
  const shell = await startShell(BASH, { detached: false });
  const pids = (await shell.run("sleep 100 & echo $$ $!")).output.match(/\d+/g);
  shell.child.stdin.end();
  expect(await shell.exited).toEqual([0, null]);
  expect(pids.map(isRunning)).toEqual([false, false]);
});

test.skipIf(!which("python3"))("keeps commands away from a terminal that the agent has", async () => {
  const underTerminal = `import fcntl, os, sys, termios
master, slave = os.openpty()
fcntl.ioctl(slave, termios.TIOCSCTTY, 0)
for fd in master, slave: os.set_inheritable(fd, True)
os.execv(sys.argv[1], sys.argv[1:])`;
  const shell = await startShell(BASH, { command: ["python3", "-c", underTerminal, process.execPath, PROGRAM] });
  expect(await shell.run("cat /dev/tty")).toMatchObject({ exitCode: 1, stopReason: "end_turn" });
});

test("takes a link as one word", async () => {
  const shell = await startShell(BASH);
  const path = join(shell.cwd, "it's $(a) file");
  writeFileSync(path, "text");
  const link = { type: "resource_link", name: "file", uri: pathToFileURL(path).href };
  expect(await shell.run([{ type: "text", text: "cat " }, link])).toEqual(done("text"));
});

test("refuses what it cannot run, and goes on", async () => {
  const shell = await startShell(BASH);
  expect((await shell.run("X=ran; echo \0")).error.message).toContain("NUL");
  expect((await shell.run([{ type: "image", data: "", mimeType: "image/png" }])).error.message).toContain("image");
  const refusal = async (method, params) => (await shell.request(method, params)).error.message;
  expect(await refusal("session/prompt", { sessionId: "other", prompt: [] })).toContain("no such session");
  expect(await refusal("session/new", { cwd: "/", mcpServers: [] })).toContain("already");
  const turn = shell.run("echo go$X; sleep 100");
  await shell.untilOutput("go");
  expect(await refusal("session/prompt", { sessionId: shell.sessionId, prompt: [] })).toContain("still running");
  shell.cancel();
  expect((await turn).output.trim()).toBe("go");
});

test("offers no restore, and names a missing directory", async () => {
  const agent = startAgent(BASH);
  const { result } = await agent.request("initialize", { protocolVersion: 1 });
  expect(result).toEqual({ protocolVersion: 1, agentCapabilities: {} });
  const cwd = join(scratchDirectory(), "missing");
  expect((await agent.request("session/new", { cwd, mcpServers: [] })).error.message).toContain(cwd);
  mkdirSync(cwd);
  expect((await agent.request("session/new", { cwd, mcpServers: [] })).result.sessionId).toBeTypeOf("string");
});
