import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { agentScript, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { CLI } from "../cli/sandbox.js";
import { pathsOf, scratchDirectory, scratchRepository, snapshotBytes } from "./repository.js";
import { all, olderRig, rig } from "./rig.js";

const COMMIT = "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm one";
const lastChanges = async (client, session) => (await client.sessionStatus(session)).lastTurn.outcome.changes;
const patchOf = async (diff) => Buffer.concat(await all(diff.patch()));

test("each queued turn has its own changes, and a diff applies after a close and in a backup, until rm", async () => {
  const { client, daemon } = await rig();
  const { cwd, write } = scratchRepository();
  const session = await client.open({ cwd });
  expect(await client.diff(session)).toMatchObject({ status: "known", totalFiles: 0 });
  const prompts = ["printf 'a\\n\\377\\n' > text", `head -c 900000 /dev/urandom > big; rm kept; ${COMMIT}`, "true"];
  const results = await Promise.all(prompts.map((text) => session.prompt(text).result));
  expect(results.map(({ changes }) => changes)).toMatchObject([
    { turn: 1, files: [{ path: "text", status: "added", added: 2 }], shared: false, madeCommits: false },
    { turn: 2, files: [{ path: "big", binary: true }, { status: "deleted" }], removed: 1, madeCommits: true },
    { turn: 3, status: "known", totalFiles: 0 },
  ]);
  write("between");
  await session.prompt("echo b >> text").result;
  await client.closeSession(session);
  expect(pathsOf(await client.diff(session, { turn: 4 }))).toEqual(["text"]);
  expect(await client.diff(session, { turn: 5 })).toMatchObject({ cause: "unknown_turn" });

  const pages = await all((await client.diff(session)).patch());
  expect(pages.length).toBeGreaterThan(1);
  const other = scratchRepository();
  execFileSync("git", ["apply"], { cwd: other.cwd, input: Buffer.concat(pages) });
  for (const name of ["text", "big"])
    expect(readFileSync(join(other.cwd, name)).equals(readFileSync(join(cwd, name)))).toBe(true);
  expect(["kept", "between"].filter((name) => existsSync(join(other.cwd, name)))).toEqual([]);

  const home = join(scratchDirectory(), "copy");
  execFileSync(process.execPath, [CLI, "--home", daemon.home, "backup", home]);
  expect(snapshotBytes(daemon.home)).toBeGreaterThan(900_000);
  await client.removeSession(session);
  await expect.poll(() => snapshotBytes(daemon.home), { timeout: 60_000 }).toBeLessThan(100_000);
  await using _copy = await startTestDaemon({ home });
  await using reader = await connect({ home });
  expect((await patchOf(await reader.diff(session))).equals(Buffer.concat(pages))).toBe(true);
  await reader.prune({ olderThanMs: 0 });
  expect(snapshotBytes(home)).toBeLessThan(100_000);
});

test("a turn has its changes while it runs, and however it ends", async () => {
  const { client, agent } = await rig({ steering: true });
  const { cwd, write } = scratchRepository();
  const session = await client.open({ cwd, agent });
  const endings = {
    steer: [[], () => session.steer("more").then(() => agent.open("steer"))],
    error: [[{ error: { code: -32603 } }], () => agent.open("error")],
    cancel: [[], () => client.cancelTurn(session)],
    exit: [[{ exit: 1 }], () => agent.open("exit")],
    close: [[], () => client.closeSession(session)],
  };
  for (const [index, [gate, [steps, end]]] of Object.entries(endings).entries()) {
    if (gate === "close") await client.restartSession(session, { fresh: true });
    const turn = (await client.attach(session)).prompt(agentScript([{ gate }, ...steps]));
    await agent.reached(gate);
    write(gate);
    const running = await client.diff(session, { turn: index + 1 });
    expect(running).toMatchObject({ running: true, files: [{ path: gate }] });
    write(gate, "later\ntext\n");
    await end();
    await turn.result.catch(() => {});
    expect(await lastChanges(client, session)).toMatchObject({ turn: index + 1, files: [{ path: gate, added: 2 }] });
    expect(String(await patchOf(running))).toContain(`+${gate}\n`);
  }
});

test("turns that overlap in one tree are both shared, through a killed daemon", async () => {
  const { client, agent, daemon } = await rig();
  const { cwd, write } = scratchRepository();
  const [first, second] = [await client.open({ cwd, agent }), await client.open({ cwd })];
  const apart = await client.open({ cwd: scratchRepository().cwd });
  const turn = first.prompt(agentScript([{ gate: "long" }]));
  await agent.reached("long");
  expect((await second.prompt("touch theirs").result).changes).toMatchObject({ shared: true });
  expect((await apart.prompt("true").result).changes).toMatchObject({ shared: false });
  const home = join(scratchDirectory(), "copy");
  execFileSync(process.execPath, [CLI, "--home", daemon.home, "backup", home]);
  await using _copy = await startTestDaemon({ home });
  await using reader = await connect({ home });
  expect((await reader.waitForIdle(first)).lastTurn.outcome.changes).toMatchObject({ status: "unknown" });
  await daemon.kill();
  write("ours");
  agent.open("long");
  expect((await turn.result).changes).toMatchObject({ shared: true, totalFiles: 2 });
  expect((await second.prompt("true").result).changes).toMatchObject({ turn: 2, shared: false });
});

test("outside git, with snapshots off and with no git, a turn has no changes and diff says why", async () => {
  await using daemon = await startTestDaemon({ env: { PATH: scratchDirectory() } });
  await using client = await connect({ home: daemon.home });
  const { cwd } = scratchRepository();
  const cases = {
    not_a_repository: { cwd: scratchDirectory() },
    snapshots_off: { cwd, snapshots: false },
    no_git: { cwd },
  };
  for (const [cause, options] of Object.entries(cases)) {
    const session = await client.open(options);
    expect(await session.prompt("true").result).not.toHaveProperty("changes");
    expect(await client.diff(session)).toMatchObject({ status: "unknown", cause });
  }
});

/** A git that fails while the file `fail` exists, and waits while `hang` does. */
function unreliableGit() {
  const bin = scratchDirectory();
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const script = `#!/bin/sh
[ -e '${bin}/fail' ] && echo broken >&2 && exit 128
while [ -e '${bin}/hang' ]; do : > '${bin}/hanging'; sleep 0.05; done
exec '${git}' "$@"
`;
  writeFileSync(join(bin, "git"), script, { mode: 0o755 });
  return { PATH: `${bin}:${process.env.PATH}`, at: (name: string) => join(bin, name) };
}

test("a cancel and a close do not wait for the first snapshot, and one that fails does not fail the turn", async () => {
  const { PATH, at } = unreliableGit();
  await using agent = scriptedAgent();
  await using daemon = await startTestDaemon({ env: { PATH } });
  await using client = await connect({ home: daemon.home });
  const session = await client.open({ cwd: scratchRepository().cwd, agent });
  writeFileSync(at("fail"), "");
  expect(await session.prompt("one").result).toMatchObject({
    stopReason: "end_turn",
    changes: { turn: 1, status: "unknown", cause: "failed", detail: expect.stringContaining("broken") },
  });
  rmSync(at("fail"));
  writeFileSync(at("hang"), "");
  const [cancelled, closed] = [session.prompt("two"), session.prompt("three")];
  await closed.admission;
  await expect.poll(() => existsSync(at("hanging")), { timeout: 60_000 }).toBe(true);
  await client.cancelTurn(session);
  expect(await cancelled.result).toMatchObject({ stopReason: "cancelled", delivered: false });
  await client.closeSession(session);
  await expect(closed.result).rejects.toMatchObject({ code: "session_closed", mayHaveBeenDelivered: false });
  rmSync(at("hang"));
});

test("a snapshot that misses its deadline leaves the changes unknown", async () => {
  const { PATH, at } = unreliableGit();
  await using daemon = await startTestDaemon({ env: { PATH, HOLDFAST_SNAPSHOT_TIMEOUT_MS: "50" } });
  await using client = await connect({ home: daemon.home });
  const session = await client.open({ cwd: scratchRepository().cwd });
  writeFileSync(at("hang"), "");
  expect(await session.prompt("true").result).toMatchObject({
    stopReason: "end_turn",
    changes: { cause: "timed_out" },
  });
  expect(await client.diff(session)).toMatchObject({ cause: "timed_out" });
  rmSync(at("hang"));
});

test("a daemon without turn_changes_v1 is asked for no diff and no snapshots", async () => {
  const { older, relay } = await olderRig(["turn_changes_v1"]);
  const session = await older.open({ snapshots: false });
  await expect(older.diff(session)).rejects.toMatchObject({ code: "capability_unavailable" });
  await expect(older.open({ snapshots: true })).rejects.toMatchObject({ name: "CapabilityError" });
  expect(relay.commands).not.toContain("get_diff");
});
