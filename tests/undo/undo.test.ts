import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { prepareTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { all, olderRig, textOf } from "../api/rig.js";
import { brief, repository, scratch, undoRig } from "./rig.js";

const OVER_SIZE = 11 * 1024 * 1024;

test("an undo refuses files that changed since, and what force replaces comes back", async () => {
  const { open, client } = await undoRig();
  const repo = repository({ a: "old", b: "old" });
  const { turn, undo, route } = await open(repo.root);
  await turn(() => {
    for (const path of ["a", "b", "new/c"]) repo.write(path, "agent");
    repo.git("commit", "-am", "by the agent");
  });
  await turn(() => {});
  repo.write("a", "user");
  repo.write("new/mine", "user");
  repo.git("add", "a");
  repo.write(".git/index.lock", "");
  const edited = repo.read();
  expect(brief(await undo())).toEqual({ status: "refused", changed_since: ["a"] });
  expect(await undo({ force: true, dryRun: true })).toMatchObject({ status: "ready", turn: 1, totalFiles: 3 });
  expect(brief(await undo({ redo: true }))).toEqual({ status: "refused", nothing_to_redo: [] });
  expect(brief(await undo({ turn: 3 }))).toEqual({ status: "refused", unknown_turn: [] });
  expect(repo.read()).toEqual(edited);

  const result = await undo({ force: true });
  expect(result).toMatchObject({ status: "done", turn: 1, commitsRemain: true });
  expect(repo.read()).toEqual({ ...edited, a: "644 old", b: "644 old", "new/c": undefined });
  expect((await all(client.readLog(route))).at(-1).event).toEqual({ type: "turn_undone", ...result });
  expect(brief(await undo())).toEqual({ status: "refused", nothing_to_undo: [] });

  await client.closeSession(route);
  repo.write("b", "later");
  expect(brief(await undo({ redo: true }))).toEqual({ status: "refused", changed_since: ["b"] });
  await undo({ redo: true, force: true });
  expect(repo.read()).toEqual(edited);
  await undo({ force: true });
  expect([repo.text("a"), repo.text("b")]).toEqual(["old", "later"]);
});

test("not even force replaces what is not saved, or follows a link", async () => {
  const { open } = await undoRig();
  const repo = repository({ hidden: "old", grows: "old", big: "old", dir: "old", "out/f": "old", plain: "old" });
  const outside = scratch();
  const { turn, undo } = await open(repo.root);
  await turn(() => {
    for (const path of ["dir", "out", "hidden"]) repo.remove(path);
    for (const path of ["dir/inner", "grows", "plain"]) repo.write(path, "agent");
    fs.truncateSync(repo.at("big"), OVER_SIZE);
  });
  repo.git("rm", "--cached", "hidden");
  repo.write(".gitignore", "hidden\n");
  repo.write("hidden", "secret");
  repo.write("dir/mine", "user");
  fs.truncateSync(repo.at("grows"), OVER_SIZE);
  fs.symlinkSync(outside, repo.at("out"));

  const { obstacles, status } = await undo();
  expect(status).toBe("refused");
  expect(obstacles.map(({ cause, paths }) => [cause, paths.sort()])).toEqual([
    ["not_restorable", ["big"]],
    ["in_the_way", ["dir", "grows", "hidden", "out/f"]],
  ]);
  expect(repo.text("plain")).toBe("agent");
  expect((await undo({ force: true })).files).toEqual([
    { path: "dir/inner", action: "removed" },
    { path: "plain", action: "restored" },
  ]);
  expect(["hidden", "dir/mine", "plain"].map(repo.text)).toEqual(["secret", "user", "old"]);
  expect(["big", "grows"].map((path) => fs.statSync(repo.at(path)).size)).toEqual([OVER_SIZE, OVER_SIZE]);
  expect(fs.readdirSync(outside)).toEqual([]);
});

test("a turn that made a repository or deleted a submodule cannot be undone exactly", async () => {
  const { open } = await undoRig();
  const repo = repository();
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", repository({ inner: "old" }).root, "sub");
  const { turn, undo } = await open(repo.root);
  await turn(() => {
    repo.git("clone", "sub", "clone");
    repo.remove("sub");
  });
  expect(brief(await undo())).toEqual({ status: "refused", not_restorable: ["clone/.git", "sub/.git"] });
  await undo({ force: true });
  expect([repo.text("sub/inner"), fs.readdirSync(repo.at("clone"))]).toEqual(["old", [".git"]]);
});

test("an undo is refused while a turn runs in the tree, for a shared turn, and without snapshots", async () => {
  const { open } = await undoRig();
  const repo = repository({ a: "old" });
  const [one, other] = [await open(repo.root), await open(repo.root, { name: "other" })];
  await other.turn(async () => {
    await one.turn(() => repo.write("a", "agent"));
    expect(brief(await one.undo({ force: true }))).toEqual({ status: "refused", turn_running: [] });
  });
  expect(brief(await one.undo())).toEqual({ status: "refused", shared: [] });
  expect(brief(await one.undo({ force: true }))).toEqual({ status: "done", shared: [] });
  expect(repo.text("a")).toBe("old");

  const unrecorded = await open(repo.root, { name: "other", snapshots: false });
  await unrecorded.turn(() => repo.write("a", "unseen"));
  expect(brief(await unrecorded.undo({ force: true }))).toEqual({ status: "refused", changes_unknown: [] });
  expect(brief(await (await open(scratch())).undo())).toEqual({ status: "refused", not_recorded: [] });
});

test("the agent is told once, apart from the user's text, and a shell runs none of it", async () => {
  const { open, agent } = await undoRig();
  const repo = repository();
  const { session, turn, undo } = await open(repo.root);
  await turn(() => repo.write("a\nb", "agent"));
  await undo();
  await undo({ redo: true });
  await undo();
  for (const text of ["/compact", "next"]) await session.prompt(text).result;
  await undo({ redo: true });
  await undo({ turn: 1 });
  await session.prompt("last").result;
  const prompts = agent
    .records()
    .flatMap(({ message }) => (message?.method === "session/prompt" ? [message.params.prompt] : []));
  const text = expect.stringMatching(/^A notice.*\n.*took back .* turn 1 .*\n- "a\\nb"\nPaths are/);
  expect(prompts.slice(1)).toEqual([
    [{ type: "text", text: "/compact" }],
    [
      { type: "text", text, _meta: { "holdfast/context": true } },
      { type: "text", text: "next" },
    ],
    [{ type: "text", text: "last" }],
  ]);

  fs.mkdirSync(repo.at("empty"));
  const shell = await open(join(repo.root, "empty"), { agent: undefined });
  await shell.session.prompt("touch '$(echo ran)'").result;
  expect(await shell.undo()).toMatchObject({ status: "done", totalFiles: 1 });
  expect(await textOf(shell.session.prompt("ls -a | wc -l | tr -d ' '"))).toBe("2\n");
});

test("the next daemon finishes an undo but for what was written meanwhile, and a copied home does not", async () => {
  const { open, daemon } = await undoRig();
  const repo = repository({ a: "old", b: "old" });
  const { turn, crashInUndo, resend } = await open(repo.root);
  await turn(() => repo.write("first", "stays"));
  await turn(() => ["a", "b", "c"].map((path) => repo.write(path, "agent")));
  await crashInUndo();
  const texts = () => ["a", "b", "c", "first"].map(repo.text);

  await using copy = prepareTestDaemon();
  execFileSync("cp", ["-a", `${daemon.home}/.`, copy.home]);
  await copy.start();
  expect(brief(await resend(copy))).toEqual({ status: "incomplete", interrupted: ["a", "b", "c"] });
  expect(texts()).toEqual(["agent", "agent", "agent", "stays"]);

  repo.write("b", "user");
  await daemon.start();
  await expect.poll(() => repo.text("a"), { timeout: 30_000 }).toBe("old");
  for (const _ of [1, 2]) expect(brief(await resend())).toEqual({ status: "incomplete", changed_since: ["b"] });
  expect(texts()).toEqual(["old", "user", undefined, "stays"]);
});

test("a daemon that offers no undo is not sent one", async () => {
  const { older, relay } = await olderRig(["turn_undo_v1"]);
  await expect(older.undo({ activeSessionId: "any" })).rejects.toMatchObject({ name: "CapabilityError" });
  expect(relay.commands).not.toContain("undo_turn");
});

test("a turn in a nested repository shares the tree that records its files", async () => {
  const { open } = await undoRig();
  const repo = repository({ a: "old" });
  repo.git("init", "inner");
  const [outer, inner] = [await open(repo.root), await open(join(repo.root, "inner"))];
  await outer.turn(() => inner.turn(() => repo.write("inner/work", "theirs")));
  expect(brief(await outer.undo())).toEqual({ status: "refused", shared: [] });
  await inner.turn(async () => {
    expect(brief(await outer.undo({ force: true }))).toEqual({ status: "refused", turn_running: [] });
  });
  expect(repo.text("inner/work")).toBe("theirs");
});

test("a session's diff shows what stands, and a turn's still shows that turn", async () => {
  const { open, client } = await undoRig();
  const repo = repository({ a: "0\n" });
  const { session, turn, undo, route } = await open(repo.root);
  const linesOf = async (diff) => String(Buffer.concat(await all(diff.patch()))).match(/^[-+]\w+$/gm);
  await turn(() => repo.write("a", "1\n"));
  await turn(() => ["a", "b"].map((path) => repo.write(path, "2\n")));
  const earlier = await client.diff(route);
  await undo();
  expect(await linesOf(await client.diff(route))).toEqual(["-0", "+1"]);
  expect(await linesOf(await client.diff(route, { turn: 2 }))).toEqual(["-1", "+2", "+2"]);
  expect(await linesOf(earlier)).toEqual(["-0", "+2", "+2"]);
  await undo({ redo: true });
  await undo({ turn: 1, force: true });
  expect(await client.diff(route)).toMatchObject({ files: [{ path: "b" }], unknownTurns: [] });
  // The scripted agent would not find its script behind the notice.
  await session.prompt("hear of it").result;
  repo.write("a", "user\n");
  await turn(() => repo.write("a", "3\n"));
  expect(await linesOf(await client.diff(route))).toEqual(["-user", "+3", "+2"]);
});

test("a merge keeps back the prompts of a repository nested in the checkout", async () => {
  const { open, client } = await undoRig();
  const [repo, gates] = [repository({ a: "old" }), scratch()];
  repo.git("init", "inner");
  const hook = `touch ${gates}/began; while [ -e ${gates}/began ]; do sleep 0.05; done`;
  repo.write(".git/hooks/pre-commit", `#!/bin/sh\n${hook}\n`, 0o755);
  const task = await open(repo.root, { agent: undefined, worktree: true });
  const inner = await open(join(repo.root, "inner"), { agent: undefined, snapshots: false });
  for (const { session } of [task, inner]) await session.prompt("printf new > a").result;
  const merging = client.merge(task.route);
  await expect.poll(() => fs.readdirSync(gates), { timeout: 30_000 }).toEqual(["began"]);
  const prompt = inner.session.prompt("cat ../a");
  await prompt.admission;
  const log = await all(client.readLog(inner.route));
  fs.rmSync(join(gates, "began"));
  expect(await merging).toMatchObject({ status: "merged" });
  expect(log.filter(({ event }) => event.type === "turn_started")).toHaveLength(1);
  expect(await textOf(prompt)).toBe("new");
});
