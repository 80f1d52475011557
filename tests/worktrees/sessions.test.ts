import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { backUpHome, startDaemon } from "@holdfast/daemon";
import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { all, olderRig, rig, textOf } from "../api/rig.js";
import { checkout } from "./checkout.js";

const PATIENT = { timeout: 30_000 };
const eventsOf = async (client, session, type) =>
  (await all(client.readLog(session))).flatMap(({ event }) => (event.type === type ? [event] : []));
const outputOf = async (client, session) =>
  (await eventsOf(client, session, "setup_output")).map(({ text }) => text).join("");
const codeOf = (promise) =>
  promise.then(
    () => "done",
    ({ code }) => code,
  );

/** A set-up that writes its child's pid to a file, and never ends. */
function endlessSetup({ scratch }) {
  const file = join(scratch, "pid");
  const started = async () => {
    await expect.poll(() => existsSync(file) && readFileSync(file, "utf8").endsWith("\n"), PATIENT).toBe(true);
    return Number(readFileSync(file, "utf8"));
  };
  return { setup: `sleep 600 & echo $! >>'${file}'; wait`, started };
}

test("a session works in its own worktree, which is set up once, merged and discarded", async () => {
  const { newClient } = await rig();
  const client = await newClient({ env: { PATH: process.env.PATH, WHO: "client" } });
  const repo = checkout();
  writeFileSync(join(repo.root, ".env"), "secret");
  const worktree = { copy: [".env"], setup: 'echo "$WHO $(cat .env)"; echo warned >&2' };
  const options = { name: "--fix ../it", cwd: repo.root, approve: "all", worktree } as const;
  const [session, twin] = await Promise.all([client.open(options), client.open(options)]);
  expect(twin.worktree).toEqual(session.worktree);
  const { path, branch } = session.worktree;
  expect(session.worktree).toMatchObject({ origin: repo.root, base: repo.git("rev-parse", "HEAD"), state: "ready" });
  expect(await outputOf(client, session)).toBe("client secret\nwarned\n");
  expect(await textOf(session.prompt("echo task >shared; pwd"))).toContain(path);
  expect(repo.read("shared")).toBe("base\n");

  expect(await client.discard(session)).toMatchObject({ status: "refused", cause: "unmerged", files: ["shared"] });
  expect((await client.sessionStatus(session)).state).toBe("idle");
  writeFileSync(join(repo.root, "shared"), "mine\n");
  expect(await client.merge(session)).toMatchObject({ status: "refused", cause: "in_the_way", files: ["shared"] });
  repo.git("commit", "-qam", "Mine");
  expect(await client.merge(session)).toMatchObject({ status: "refused", cause: "conflict", files: ["shared"] });
  repo.git("reset", "-q", "--hard", "HEAD~");
  expect(await client.merge(session, { dryRun: true })).toMatchObject({ status: "merged", files: ["shared"] });
  expect(repo.read("shared")).toBe("base\n");
  expect(await client.merge(session)).toMatchObject({ status: "merged", files: ["shared"] });
  expect([repo.read("shared"), repo.git("ls-files")]).toEqual(["task\n", "shared"]);

  expect(await client.discard(session)).toMatchObject({ status: "discarded", path, branch });
  expect([existsSync(path), repo.branches()]).toEqual([false, ["main"]]);
  expect(await client.sessionStatus(session)).toMatchObject({ state: "closed", worktree: { state: "removed" } });
  expect(await codeOf(client.merge(session))).toBe("no_worktree");
});

test("a worktree that cannot be made leaves nothing, and an older daemon is sent nothing", async () => {
  const { client, older, daemon } = await olderRig(["worktrees_v1"]);
  const repo = checkout();
  const open = (options, on = client) => codeOf(on.open({ name: "task", cwd: repo.root, worktree: true, ...options }));
  expect(await open({}, older)).toBe("capability_unavailable");
  expect(await open({ cwd: repo.scratch })).toBe("worktree_needs_git");
  expect(await open({ worktree: { base: "--help" } })).toBe("unknown_base");
  writeFileSync(join(repo.root, ".git/info/attributes"), "* filter=broken\n");
  repo.git("config", "filter.broken.smudge", "false");
  repo.git("config", "filter.broken.required", "true");
  expect(await open({})).toBe("worktree_failed");
  expect([await client.listSessions(), repo.branches()]).toEqual([[], ["main"]]);
  expect(readdirSync(join(daemon.home, "worktrees"))).toEqual([]);
  repo.git("config", "filter.broken.required", "false");
  expect(await open({})).toBe("done");
  await client.open({ name: "plain", cwd: repo.root });
  expect(await open({ name: "plain" })).toBe("worktree_mismatch");
});

test("a set-up that fails or is cut short is said and ended, and no prompt runs until one succeeds", async () => {
  const { client, daemon } = await rig();
  const repo = checkout();
  const open = (setup, name = "task") => codeOf(client.open({ name, cwd: repo.root, worktree: { setup } }));
  const prompt = async () => codeOf((await client.attach("task")).prompt("true").result);
  expect(await open("yes | head -c 3000000; echo last words; exit 3")).toBe("worktree_setup_failed");
  const output = await outputOf(client, "task");
  expect(output.length).toBeLessThan(1_500_000);
  expect(output.slice(-70_000)).toMatch(/left out.*last words\n$/s);
  expect(await prompt()).toBe("worktree_setup_failed");

  const endless = endlessSetup(repo);
  const opening = open(endless.setup);
  const pid = await endless.started();
  expect(await prompt()).toBe("worktree_not_ready");
  await daemon.kill();
  expect(await opening).toBe("worktree_setup_failed");
  await expect.poll(() => isProcessRunning(pid), PATIENT).toBe(false);
  expect([await open("true"), await prompt()]).toEqual(["done", "done"]);
  expect((await eventsOf(client, "task", "setup_ended")).map(({ outcome }) => outcome)).toMatchObject([
    { status: "failed", exitCode: 3 },
    { status: "interrupted" },
    { status: "succeeded" },
  ]);

  const second = endlessSetup(checkout());
  const discarded = open(second.setup, "second");
  const secondPid = await second.started();
  expect((await client.discard("second")).status).toBe("discarded");
  expect([await discarded, isProcessRunning(secondPid)]).toEqual(["session_closed", false]);
});

test("a turn in the checkout stops a merge, and is named to a session that opens there", async () => {
  const { client, agent } = await rig();
  const { root } = checkout();
  const task = await client.open({ cwd: root, worktree: true });
  const first = await client.open({ name: "first", cwd: root, agent: { command: agent.command, args: agent.args } });
  const turn = first.prompt(agentScript([{ gate: "working" }]));
  await agent.reached("working");
  mkdirSync(join(root, "inner"));
  expect([first.busyPeer, (await client.open({ cwd: join(root, "inner") })).busyPeer]).toEqual([undefined, "first"]);
  expect(await codeOf(client.merge(task))).toBe("worktree_busy");
  agent.open("working");
  await turn.result;
  expect((await client.merge(task)).status).toBe("up_to_date");
});

test("close, rm and prune keep work that is not merged, and a worktree that another session uses", async () => {
  const { client } = await rig();
  const repo = checkout();
  const paths = {};
  for (const name of ["unmerged", "used", "clean"]) {
    const session = await client.open({ name, cwd: repo.root, worktree: true, owned: name === "unmerged" });
    paths[name] = session.worktree.path;
    if (name === "unmerged") writeFileSync(join(paths[name], "work"), "work");
    await session.close();
  }
  const successor = await client.open({ name: "successor", cwd: paths.used });
  expect(await codeOf(client.removeSession("unmerged"))).toBe("worktree_unmerged");
  expect(await codeOf(client.removeSession("used"))).toBe("worktree_in_use");
  expect(await client.discard("used", { force: true })).toMatchObject({ status: "refused", cause: "in_use" });
  for (const dryRun of [true, false]) {
    expect(await client.prune({ olderThanMs: 0, dryRun })).toMatchObject({
      sessions: [{ name: "clean" }],
      kept: [{ name: "unmerged", path: paths.unmerged }, { name: "used" }],
    });
    expect(Object.values(paths).map(existsSync)).toEqual([true, true, dryRun]);
  }
  await successor.close();
  await client.removeSession("used");
  expect(await client.discard("unmerged", { force: true })).toMatchObject({ status: "discarded", files: ["work"] });
  expect([Object.values(paths).filter(existsSync), repo.branches()]).toEqual([[], ["main"]]);
});

test("a discard keeps what is written while the session's processes stop", async () => {
  const { client } = await rig();
  const repo = checkout();
  const session = await client.open({ cwd: repo.root, approve: "all", worktree: true });
  const ready = join(repo.scratch, "ready");
  execFileSync("mkfifo", [ready]);
  const script = `trap "echo late >late; exit" TERM; sleep 600 & echo >${ready}; wait`;
  await session.prompt(`sh -c '${script}' >/dev/null 2>&1 & cat ${ready}`).result;
  expect(await client.discard(session)).toMatchObject({ status: "refused", cause: "unmerged", files: ["late"] });
});

test("a copied home leaves the original's worktrees alone", async () => {
  const { client, daemon } = await rig();
  const repo = checkout();
  const { worktree } = await client.open({ name: "ready", cwd: repo.root, worktree: true });
  const { setup, started } = endlessSetup(repo);
  const opening = codeOf(client.open({ name: "pending", cwd: repo.root, worktree: { setup } }));
  const pid = await started();
  const home = join(repo.scratch, "copy");
  await backUpHome(daemon.home, home);
  const copy = await startDaemon({ home });
  const other = await connect({ home });
  onTestFinished(() => other.dispose().then(() => copy.stop()));
  await expect.poll(async () => (await other.sessionStatus("pending")).worktree.state, PATIENT).toBe("interrupted");
  expect(await codeOf(other.merge("ready"))).toBe("worktree_elsewhere");
  expect(await codeOf(other.discard("ready", { force: true }))).toBe("worktree_elsewhere");
  await other.removeSession("ready");
  expect([existsSync(worktree.path), isProcessRunning(pid)]).toEqual([true, true]);
  await client.closeSession("pending");
  await opening;
});
