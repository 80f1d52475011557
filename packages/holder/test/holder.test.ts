import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import {
  connectHolder,
  endProcessGroup,
  MAX_LINE_BYTES,
  MAX_UNACKNOWLEDGED_BYTES,
  MAX_UNREAD_INPUT_BYTES,
  STDERR_TAIL_BYTES,
  spawnHolder,
  tryLock,
} from "@holdfast/holder";
import { describe, expect, onTestFinished, test } from "vitest";
import { inertHolder, isRunning, linkTo, running, scratch, shell, until } from "./support.js";

const MIB = 1024 * 1024;

describe("starting", () => {
  test("a holder is inert, private and leased, and leaves once its exit is acknowledged", async () => {
    const holder = await inertHolder();
    expect(statSync(holder.socketPath).mode & 0o777).toBe(0o600);
    expect(tryLock(holder.leasePath)).toBeUndefined();
    const { link, records, find, isClosed } = await linkTo(holder);
    expect(link).toMatchObject({ holder: holder.identity, started: false, lastInput: 0, lastOutput: 0 });

    link.start(shell("echo out; echo err >&2; exit 3"));
    link.start(shell("echo again"));
    await find("exit");
    expect(records).toEqual([
      { kind: "started", number: 1, agent: expect.objectContaining({ bootId: holder.identity.bootId }) },
      { kind: "lines", number: 2, count: 1, bytes: Buffer.from("out\n") },
      { kind: "exit", number: 3, code: 3, signal: null, stderrTail: "err\n" },
    ]);
    link.acknowledge(2);
    expect(await link.stderrTail()).toBe("err\n");
    link.acknowledge(3);
    await until(isClosed);
    expect(existsSync(holder.socketPath)).toBe(false);
    expect(tryLock(holder.leasePath)).toBeDefined();
    await expect(link.stderrTail()).rejects.toThrow(/closed/);
  });

  test("the agent is found on its own PATH, and gets only its own environment", async () => {
    const holder = await inertHolder();
    const script = '#!/bin/sh\necho "$1|$A|$HOME|$(umask)"\n';
    writeFileSync(join(holder.home, "agent"), script, { mode: 0o755 });
    const { link, find, text } = await linkTo(holder);
    link.start({ command: "agent", args: ["a b"], cwd: "/", env: { PATH: holder.home, A: "1" } });
    await find("exit");
    expect(text()).toBe(`a b|1||${execFileSync("sh", ["-c", "umask"])}`);
  });

  test.each([
    ["a missing program", { command: "no-such-agent" }, "ENOENT", "no-such-agent"],
    ["a program that is not executable", { command: "/etc/passwd" }, "EACCES", "/etc/passwd"],
    ["a missing directory", { cwd: "/no/such/directory" }, "ECWD", "/no/such/directory"],
    ["a file for a directory", { cwd: "/bin/sh" }, "ECWD", "/bin/sh"],
    ["a NUL in the environment", { env: { KEY: "secret\0" } }, "ERR_INVALID_ARG_VALUE", "sh"],
  ])("%s is the first and last record", async (_, change, code, named) => {
    const { link, find } = await linkTo(await inertHolder());
    link.start({ ...shell("true"), ...change });
    const exit = await find("exit");
    expect(exit).toMatchObject({ number: 1, startError: { code, message: expect.stringContaining(named) } });
    expect(JSON.stringify(exit)).not.toContain("secret");
  });

  test("a second holder fails on the lease, and leaves the first's socket alone", async () => {
    const holder = await inertHolder();
    await expect(spawnHolder({ ...holder, incarnation: "two" })).rejects.toThrow(/holds the session's lease/);
    expect((await linkTo(holder)).link.holder).toEqual(holder.identity);
  });

  test("a killed holder's socket is replaced", async () => {
    const first = await inertHolder();
    process.kill(first.identity.pid, "SIGKILL");
    const second = await inertHolder({ ...first, incarnation: "two" });
    expect((await linkTo(second)).link.holder).toEqual(second.identity);
  });

  test("an unusable path is the cause", async () => {
    const place = scratch();
    await expect(spawnHolder({ ...place, leasePath: join(place.home, "no/lease") })).rejects.toThrow(/ENOENT/);
    await expect(spawnHolder({ ...place, socketPath: join(place.home, "s".repeat(99)) })).rejects.toThrow(/longer/);
  });

  test("an inert holder goes with its spawner, and a started one stays", async () => {
    const [inert, started] = [scratch(), scratch()];
    const spawner = `
      import { connectHolder, spawnHolder } from "@holdfast/holder";
      const [inert, started, agent] = JSON.parse(process.argv[1]);
      console.log(JSON.stringify([await spawnHolder(inert), await spawnHolder(started)]));
      const options = { epoch: 1, acknowledged: 0, timeoutMs: 60000, onRecord: () => link.close(), onClose() {} };
      const link = await connectHolder({ ...started, ...options });
      link.start(agent);`;
    const args = ["--input-type=module", "-e", spawner, JSON.stringify([inert, started, shell("cat")])];
    const [gone, kept] = JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname }).toString());
    onTestFinished(() => endProcessGroup(kept, 5_000));
    await until(() => !isRunning(gone.pid));
    const { link, text } = await linkTo(started);
    link.send(1, "still here");
    expect(await until(text)).toBe("still here\n");
  });
});

describe("links", () => {
  test("a new daemon gets what was not acknowledged, and its repeated lines are dropped", async () => {
    const first = await running("printf 'a\\nb\\nc\\n'; cat");
    first.link.send(1, "d");
    await until(() => first.text().endsWith("d\n"));

    const second = await linkTo(first.holder, { epoch: 2, acknowledged: 3 });
    expect(second.link).toMatchObject({ started: true, lastInput: 1, lastOutput: 5 });
    first.link.send(2, "from the old daemon");
    await until(first.isClosed);
    second.link.send(1, "d");
    second.link.send(2, "e");
    await until(() => second.text().endsWith("e\n"));
    expect(second.text()).toBe("c\nd\ne\n");
    expect(second.records.at(-1)?.number).toBe(6);
  });

  test("a lower epoch, another incarnation and garbage are refused, and the link stays", async () => {
    const { holder, link, text } = await running("cat");
    await expect(linkTo(holder, { epoch: 0 })).rejects.toMatchObject({ code: "stale_epoch" });
    await expect(linkTo(holder, { epoch: 9, incarnation: "two" })).rejects.toMatchObject({ code: "wrong_incarnation" });
    for (const garbage of ["not the holder's wire at all\n", `\x01${"\0".repeat(13)}\x01{`]) {
      const stranger = connect(holder.socketPath).resume();
      stranger.write(garbage);
      await once(stranger, "close");
    }
    link.send(1, "ok");
    expect(await until(text)).toBe("ok\n");
    expect((await linkTo(holder, { epoch: 1 })).link.lastInput).toBe(1);
  });

  test("no listener and a silent holder are told apart", async () => {
    await expect(linkTo(scratch())).rejects.toMatchObject({ code: "ENOENT" });
    const holder = await inertHolder();
    process.kill(holder.identity.pid, "SIGSTOP");
    await expect(linkTo(holder, { timeoutMs: 20 })).rejects.toMatchObject({ code: "no_greeting" });
    const retry = linkTo(holder);
    process.kill(holder.identity.pid, "SIGCONT");
    expect(await (await retry).link.stderrTail()).toBe("");
  });

  test("no handler runs before the caller has the link, and a hello can acknowledge the exit", async () => {
    const { holder, find } = await running("echo a");
    const exit = await find("exit");
    for (const [acknowledged, last] of [
      [0, "exit"],
      [exit.number, "closed"],
    ] as const) {
      const seen: string[] = [];
      const handlers = { onRecord: ({ kind }) => seen.push(kind), onClose: () => seen.push("closed") };
      const link = await connectHolder({ ...holder, epoch: 1, acknowledged, timeoutMs: 60_000, ...handlers });
      expect(seen).toEqual([]);
      await until(() => seen.at(-1) === last);
      link.close();
    }
    await until(() => !isRunning(holder.identity.pid));
  });

  test("close flushes what was sent, and calls no handler", async () => {
    const { holder, link, isClosed, records } = await running("head -n 1 | wc -c > part; mv part count");
    link.send(1, "x".repeat(4 * MIB));
    link.close();
    await until(() => existsSync(join(holder.home, "count")));
    expect(Number(readFileSync(join(holder.home, "count")))).toBe(4 * MIB + 1);
    expect([isClosed(), records.length]).toEqual([false, 1]);
  });

  test("the released wire, byte for byte", async () => {
    const holder = await inertHolder();
    const frame = (head: string, payload = "") =>
      Buffer.concat([Buffer.from(head + payload.length.toString(16).padStart(8, "0"), "hex"), Buffer.from(payload)]);
    const sent = Buffer.concat([
      frame("0100000000000000000000", '{"capabilities":["future"],"incarnation":"one","epoch":1}'),
      frame("3f00000000000000000000", "a frame of the future"),
      frame("0200000000000000000000", JSON.stringify(shell("cat"))),
      frame("0300000000000100000001", "hi\n"),
    ]);
    let received = Buffer.alloc(0);
    const socket = connect(holder.socketPath).on("data", (chunk) => {
      received = Buffer.concat([received, chunk]);
    });
    for (const byte of sent) await new Promise((resolve) => socket.write(Buffer.of(byte), resolve));
    await until(() => received.includes(frame("4400000000000200000001", "hi\n")));
    const greeting = { capabilities: ["umask"], holder: holder.identity, started: false, lastInput: 0, lastOutput: 0 };
    expect(received.indexOf(frame("4100000000000000000000", JSON.stringify(greeting)))).toBe(0);
    expect(received.includes(Buffer.from("4300000000000100000000", "hex"))).toBe(true);

    socket.write(frame("0600000000000000000000"));
    await until(() => received.includes(frame("4600000000000000000000")));
    socket.write(frame("0500000000000000000000", '{"graceMs":0}'));
    await until(() => received.includes(Buffer.from("4500000000000300000000", "hex")));
    socket.write(frame("0400000000000300000000"));
    await once(socket, "close");
  });
});

describe("output", () => {
  test("only byte 0x0A ends a line, and an unfinished last line arrives", async () => {
    const { find, bytes } = await running(String.raw`printf 'a\342\200\250b\r\377\000\n\nlast'`);
    expect((await find("exit")).number).toBe(5);
    expect(bytes().toString("latin1")).toBe("a\xe2\x80\xa8b\r\xff\0\n\nlast\n");
  });

  test("lines written with no daemon there arrive whole, numbered and in order", async () => {
    const first = await running("read go; i=0; while [ $i -lt 30000 ]; do i=$((i+1)); echo $i; done");
    first.link.send(1, "go");
    first.link.close();
    await until(() => !isRunning(first.agent.pid));
    const { find, records, text } = await linkTo(first.holder, { acknowledged: 1 });
    expect((await find("exit")).number).toBe(30_002);
    expect(text()).toBe(Array.from({ length: 30_000 }, (_, index) => `${index + 1}\n`).join(""));
    for (const record of records.filter((each) => each.kind === "lines")) {
      const lines = record.bytes.toString().trimEnd().split("\n");
      expect([lines.length, Number(lines.at(-1)) + 1]).toEqual([record.count, record.number]);
    }
  });

  test("a line at the limit passes", async () => {
    const { find, byteCount } = await running(`head -c ${MAX_LINE_BYTES} /dev/zero; echo; echo after`);
    expect(await find("exit")).toEqual({ kind: "exit", number: 4, code: 0, signal: null, stderrTail: "" });
    expect(byteCount()).toBe(MAX_LINE_BYTES + "\nafter\n".length);
  });

  test.each([
    ["one byte past the limit", `head -c ${MAX_LINE_BYTES + 1} /dev/zero; echo; echo after; sleep 600`],
    ["with no end", "trap '' TERM; cat /dev/zero"],
  ])("a line %s ends the agent", async (_, script) => {
    const { find, text, agent } = await running(`echo before; ${script}`);
    expect(await find("exit")).toMatchObject({ number: 3, lineTooLong: true });
    expect(text()).toBe("before\n");
    expect(isRunning(agent.pid)).toBe(false);
  });

  test("a full backlog holds the agent back until it is acknowledged", async () => {
    const { link, records, byteCount } = await running(`yes ${"x".repeat(999)}`);
    await until(() => byteCount() >= MAX_UNACKNOWLEDGED_BYTES - 1000);
    for (let roundTrip = 0; roundTrip < 200; roundTrip++) await link.stderrTail();
    expect(byteCount()).toBeLessThan(MAX_UNACKNOWLEDGED_BYTES + MIB);
    link.acknowledge(10_000);
    await until(() => byteCount() > MAX_UNACKNOWLEDGED_BYTES + 9 * MIB);
    expect(records.at(-1)?.kind).toBe("lines");
  });

  test("what an agent wrote behind a full backlog is drained at its exit", async () => {
    const fill = `yes ${"x".repeat(1023)} | head -c ${MAX_UNACKNOWLEDGED_BYTES}`;
    const { link, find, byteCount, records } = await running(`${fill}; read go; echo a; echo b; printf last`);
    await until(() => byteCount() === MAX_UNACKNOWLEDGED_BYTES);
    link.send(1, "go");
    await find("exit");
    expect(byteCount()).toBe(MAX_UNACKNOWLEDGED_BYTES + "a\nb\nlast\n".length);
    expect(records.at(-2)).toMatchObject({ kind: "lines" });
  });

  test("stderr is drained with no daemon there, into a tail of whole characters", async () => {
    const flood = `head -c ${200 * MIB} /dev/zero; yes € | head -n 5000 | tr -d '\\n'; printf end`;
    const first = await running(`read go; { ${flood}; } >&2`);
    first.link.send(1, "go");
    first.link.close();
    await until(() => !isRunning(first.agent.pid));
    const { stderrTail } = await (await linkTo(first.holder)).find("exit");
    expect(stderrTail).toBe(`${"€".repeat(Math.floor((STDERR_TAIL_BYTES - 3) / 3))}end`);
  });
});

describe("ending", () => {
  test("an agent's exit ends the rest of its group", async () => {
    const { find, text } = await running("trap '' TERM; sleep 600 & echo $!; exit 1");
    expect(await find("exit")).toMatchObject({ code: 1 });
    expect(isRunning(Number(text()))).toBe(false);
  });

  test.each(["sleep 600", "yes"])("the exit is recorded while `%s`, outside the group, holds stdout", async (line) => {
    const holder = await inertHolder();
    const { link, find, bytes } = await linkTo(holder);
    const script = `
      const fs = require("node:fs");
      fs.writeSync(1, "last words\\n");
      const stray = require("node:child_process").spawn("sh", ["-c", "exec ${line}"], { detached: true, stdio: "inherit" });
      fs.writeFileSync("stray", String(stray.pid));
      process.exit(7);`;
    link.start({ ...shell("", holder.home), command: process.execPath, args: ["-e", script] });
    const exit = await find("exit");
    // `yes` dies by itself, of the closed pipe.
    if (line !== "yes") process.kill(Number(readFileSync(join(holder.home, "stray"))), "SIGKILL");
    expect(exit.code).toBe(7);
    expect(bytes().indexOf("last words\n")).toBe(0);
  });

  test("stop closes stdin, and waits for an agent that takes its time", async () => {
    const { link, find, text } = await running("trap '' TERM; echo ready; cat; echo bye");
    await until(text);
    link.stop(600_000);
    expect(await find("exit")).toMatchObject({ code: 0 });
    expect(text()).toBe("ready\nbye\n");
  });

  test("a second stop shortens the grace of a group that ignores the first", async () => {
    const { link, find, text } = await running("trap '' TERM; sleep 600 & echo $!; wait");
    const member = Number(await until(text));
    link.stop(600_000);
    link.stop(0);
    expect(await find("exit")).toMatchObject({ code: null, signal: "SIGKILL" });
    expect(isRunning(member)).toBe(false);
  });

  test("a stopped inert holder makes an exit record, and never starts", async () => {
    const { link, records } = await linkTo(await inertHolder());
    link.stop(0);
    link.start(shell("cat"));
    link.stop(0);
    await link.stderrTail();
    expect(records).toEqual([{ kind: "exit", number: 1, code: null, signal: null, stderrTail: "" }]);
  });

  test("an agent that leaves too much input unread is ended", async () => {
    const { link, find } = await running("sleep 600");
    const line = "x".repeat(MAX_UNREAD_INPUT_BYTES / 8);
    for (let number = 1; number <= 10; number++) link.send(number, line);
    expect((await find("exit")).stderrTail).toContain("stopped reading");
  });

  test("a holder that gets SIGTERM takes its agent along", async () => {
    const { holder, agent } = await running("sleep 600");
    await endProcessGroup(holder.identity, 600_000);
    expect(isRunning(agent.pid)).toBe(false);
  });

  test("a holder whose home is deleted ends its agent and exits", async () => {
    const { holder, agent, link } = await running("sleep 600");
    link.close();
    rmSync(holder.home, { recursive: true });
    await until(() => !isRunning(holder.identity.pid));
    expect(isRunning(agent.pid)).toBe(false);
  });
});
