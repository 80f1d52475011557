import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findWorkTree, SnapshotStore } from "@holdfast/workspace";
import { expect, onTestFinished, test, vi } from "vitest";

function setUp(files = {}, { homeInside = false } = {}) {
  const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "snapshots-")));
  const root = join(scratch, "tree");
  const home = join(homeInside ? root : scratch, "ho:me");
  vi.stubEnv("HOME", scratch);
  vi.stubEnv("XDG_CONFIG_HOME", "");
  const open = (directory = join(home, "snapshots")) => new SnapshotStore(directory, { home, maxFileBytes: 1000 });
  const store = open();
  onTestFinished(async () => {
    await store.close();
    vi.unstubAllEnvs();
    fs.rmSync(scratch, { recursive: true });
  });
  const env = { PATH: process.env.PATH, HOME: scratch };
  const sh = (script, cwd = root, input = undefined) =>
    execFileSync("sh", ["-ec", script], { cwd, env, input }).toString();
  const write = (contents) => {
    for (const [path, content] of Object.entries(contents)) {
      fs.mkdirSync(dirname(join(root, path)), { recursive: true });
      fs.writeFileSync(join(root, path), content);
    }
  };
  sh("git -c init.defaultBranch=main init -q tree", scratch);
  write(files);
  const take = async (owner = "a", directory = root) => await store.take(await findWorkTree(directory), { owner });
  const turn = async (script, owner = "a") => {
    const before = (await take(owner)).id;
    sh(script);
    const pair = { before, after: (await take(owner)).id };
    const { files, skipped } = await store.compare([pair]);
    const names = files.map((file) => `${file.status} ${file.path.toString("latin1")}`);
    return { ...pair, files, names, skipped: skipped.map((file) => `${file.reason} ${file.path}`) };
  };
  const objects = () =>
    sh("for d in snapshots/*; do git --git-dir=$d cat-file --batch --batch-all-objects; done", home);
  return { scratch, root, home, store, open, sh, write, take, turn, objects };
}

const COMMIT = "git -c user.name=t -c user.email=t@example.com commit -qm c";

test("lists each kind of change, and its patch makes the later tree", async () => {
  const { scratch, store, sh, turn } = setUp({
    edit: "1\n2\n",
    old: "a\nb\nc\n",
    file: "f\n",
    "dir/x": "x\n",
    "to-link/x": "y\n",
    "other/x": "z\n",
    run: "r\n",
  });
  sh("cp -a tree copy", scratch);
  const done =
    await turn(`printf '1\\n3\\n4\\n' > edit; mv old new; rm -r file dir to-link; mkdir file; echo in > file/in
    echo now > dir; ln -s other to-link; chmod +x run; printf '\\0\\1' > ':(bin'; echo odd > "$(printf 'a\\377\\nb')"`);
  expect(done.names).toEqual([
    "added :(bin",
    "added a\xff\nb",
    "added dir",
    "deleted dir/x",
    "modified edit",
    "deleted file",
    "added file/in",
    "renamed new",
    "modified run",
    "added to-link",
    "deleted to-link/x",
  ]);
  expect(done.files[0]).toMatchObject({ binary: true });
  expect(done.files[4]).toMatchObject({ linesAdded: 2, linesRemoved: 1 });
  expect(done.files[7]).toMatchObject({ oldPath: Buffer.from("old"), before: { blob: done.files[7].after.blob } });
  sh("git apply", join(scratch, "copy"), await store.patch([done]));
  sh("diff -r -x .git tree copy; test -x copy/run; test -L copy/to-link", scratch);
  await expect(store.patch([done], { maxBytes: 10 })).rejects.toMatchObject({ code: "git_output_too_large" });
});

test("stores raw bytes, runs none of the user's programs, and writes nothing in .git", async () => {
  const { scratch, store, sh, turn, take } = setUp({
    text: "$Id: x $\r\n",
    ".gitattributes": "* text ident filter=f\n",
  });
  expect((await take()).head).toBeUndefined();
  sh(`git add . 2>/dev/null; ${COMMIT}; git update-index --assume-unchanged text; touch .git/index.lock
    for s in --global --local; do for k in filter.f.clean core.fsmonitor; do git config $s $k 'touch ${scratch}/ran'; done; done`);
  const listing = "find .git -exec ls -ldi {} +; find .git -type f -exec cksum {} +";
  const dotGit = sh(listing);
  vi.stubEnv("GIT_OBJECT_DIRECTORY", join(scratch, "tree/.git/objects"));
  const done = await turn("printf 'b\\r\\n' > text");
  expect(String(await store.readBlob(done.before, done.files[0].before.blob))).toBe("$Id: x $\r\n");
  expect(String(await store.readBlob(done.after, done.files[0].after.blob))).toBe("b\r\n");
  expect((await take()).head).toBe(sh("git rev-parse HEAD").trim());
  expect(sh(listing)).toBe(dotGit);
  expect(fs.existsSync(join(scratch, "ran"))).toBe(false);
});

test("sees permission bits, and an edit that keeps its size and time", async () => {
  const { store, sh, turn } = setUp({ key: "k", same: "aaa", "private/x": "x" });
  sh("chmod 644 key; chmod 700 private; mkdir empty; touch -t 202001010000 same");
  const done = await turn("chmod 600 key; printf bbb > same; touch -t 202001010000 same");
  expect(done.names).toEqual(["modified key", "modified same"]);
  expect(done.files[0]).toMatchObject({ before: { mode: 0o644 }, after: { mode: 0o600 } });
  const entries = await store.entries(
    done.before,
    ["private", "empty", "none"].map((path) => Buffer.from(path)),
  );
  expect(entries).toMatchObject([{ kind: "directory", mode: 0o700 }, { kind: "directory" }, undefined]);
});

test("leaves out ignored files and the home, and takes no change of rules for a change of files", async () => {
  const { sh, turn, objects } = setUp(
    {
      ".gitignore": "build/\n*.log\n",
      "build/kept": "1",
      "build/out": "SECRET",
      "old.log": "l",
      notes: "n",
      edited: "e",
      "../.config/git/ignore": "global\n",
      ".git/info/exclude": "local\n",
    },
    { homeInside: true },
  );
  sh("git add -f build/kept");
  const first = await turn("echo 2 > build/kept; for f in global local build/new ho:me/x; do echo SECRET > $f; done");
  expect(first.names).toEqual(["modified build/kept"]);
  const second = await turn(
    "printf 'build/\\nnotes\\nedited\\n' > .gitignore; echo new > new.log; echo 2 > edited; rm build/kept",
  );
  expect(second.names).toEqual(["modified .gitignore", "deleted build/kept", "modified edited", "added new.log"]);
  expect((await turn("echo SECRET > notes")).names).toEqual([]);
  expect(objects()).not.toContain("SECRET");
});

test("lists large files only when they change, and covers nested repositories", async () => {
  const large = "x".repeat(1001);
  const { sh, turn } = setUp({ still: large, grows: "g", shrinks: large, "sub/file": "1" });
  sh(`cd sub; git init -q 2>/dev/null; git add .; ${COMMIT}; cd ..; git add sub 2>/dev/null`);
  const done = await turn("cp still grows; echo s > shrinks; echo 2 > sub/file; echo 3 > sub/new");
  expect(done.names).toEqual(["modified sub/file", "added sub/new"]);
  expect(done.skipped).toEqual(["too_large grows", "too_large shrinks"]);
});

test.skipIf(process.getuid() === 0)("lists what it cannot read, and never takes that for new", async () => {
  const { turn } = setUp({ file: "f", "dir/seen": "s" });
  const hide = await turn("echo u > dir/unseen; chmod 0 file dir");
  const show = await turn("chmod 700 file dir");
  for (const done of [hide, show])
    expect(done).toMatchObject({ names: [], skipped: ["unreadable dir/", "unreadable file"] });
});

test("joins several turns without what others changed between them", async () => {
  const { store, sh, turn } = setUp({ mine: "1\n", theirs: "1\n" });
  const first = await turn("echo 2 > mine; echo t > temporary");
  sh("echo 2 > theirs");
  const patch = String(await store.patch([first, await turn("echo 3 > mine; rm temporary")]));
  expect(patch.match(/^[-+].*/gm)).toEqual(["--- a/mine", "+++ b/mine", "-1", "+3"]);
});

test("packs a first snapshot, shares it with a sparse worktree, and goes on after a restart", async () => {
  const files = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`d${n % 10}/${n}`, `file ${n}`]));
  const { scratch, root, home, store, open, sh, take } = setUp(files);
  sh(`git add .; ${COMMIT}; git worktree add -q ../second; cd ../second; git sparse-checkout set d1`);
  const [first, again] = await Promise.all([take(), take("b"), take("c", join(scratch, "second"))]);
  expect(again.id).toBe(first.id);
  expect(Number(sh("find . -path '*/objects/??/*' | wc -l", home))).toBeLessThan(30);
  await store.close();
  sh("for index in snapshots/*/trees/*/index-*; do touch $index.lock; done", home);
  sh("echo changed > d0/0");
  const next = open();
  const after = await next.take(await findWorkTree(root), { owner: "a" });
  expect((await next.compare([{ before: first.id, after: after.id }])).files).toHaveLength(1);
});

test("erases a forgotten owner's bytes, and keeps the others' and a copy's", async () => {
  const { scratch, home, store, open, sh, turn, take, objects } = setUp({ file: "base\n" });
  const kept = await turn("echo kept > file", "keeper");
  const gone = await turn("echo SECRET > file", "leaver");
  await store.copyTo(join(scratch, "backup"));
  sh("echo later > file");
  const [, later] = await Promise.all([store.forget(["leaver"]), take("keeper")]);
  expect(objects()).not.toContain("SECRET");
  expect(String(await store.patch([kept, { before: kept.after, after: later.id }]))).toContain("-base\n+later");
  await store.forget(["keeper"]);
  expect(fs.readdirSync(join(home, "snapshots"))).toEqual([]);
  expect(String(await open(join(scratch, "backup")).patch([gone]))).toContain("+SECRET");
  expect((await turn("echo anew > file")).names).toEqual(["modified file"]);
});

test("takes snapshots while it repacks, and keeps the old bytes that they need", async () => {
  const { scratch, store, sh, turn, objects } = setUp({ file: "base\n" });
  await turn("echo kept > file", "keeper");
  await turn("echo SECRET > file; echo again > other", "leaver");
  const gate = `mkdir ${scratch}/once 2>/dev/null && touch ${scratch}/packs && while [ -e ${scratch}/packs ]; do sleep 0.05; done`;
  const gated = `#!/bin/sh\ncase "$*" in *repack*|*pack-objects*) ${gate};; esac\nexec ${sh("command -v git").trim()} "$@"\n`;
  fs.writeFileSync(join(scratch, "git"), gated, { mode: 0o755 });
  vi.stubEnv("PATH", `${scratch}:${process.env.PATH}`);
  const forgetting = store.forget(["leaver"]);
  await vi.waitUntil(() => fs.existsSync(join(scratch, "packs")), 60_000);
  sh("echo later > file");
  const during = await turn("echo last > other", "keeper");
  sh("rm packs", scratch);
  await forgetting;
  expect(objects()).not.toContain("SECRET");
  expect(String(await store.patch([during]))).toContain("-again\n+last");
  expect((await turn("echo anew > file", "keeper")).names).toEqual(["modified file"]);
});

test("says when git is not installed", async () => {
  const { scratch, take } = setUp();
  vi.stubEnv("PATH", scratch);
  await expect(take()).rejects.toMatchObject({ code: "git_missing" });
});

test("goes on with a snapshot whose caller stopped waiting", async () => {
  const { scratch, root, store, sh, objects } = setUp({ file: "first bytes" });
  const gated = `#!/bin/sh\ntouch ${scratch}/started\nuntil [ -e ${scratch}/go ]; do sleep 0.05; done\nexec ${sh("command -v git").trim()} "$@"\n`;
  fs.writeFileSync(join(scratch, "git"), gated, { mode: 0o755 });
  vi.stubEnv("PATH", `${scratch}:${process.env.PATH}`);
  const deadline = new AbortController();
  const taking = store.take(await findWorkTree(root), { owner: "a", signal: deadline.signal });
  await vi.waitUntil(() => fs.existsSync(join(scratch, "started")), 60_000);
  deadline.abort(new Error("too slow"));
  await expect(taking).rejects.toThrow("too slow");
  sh("touch go", scratch);
  // Forgetting waits for the scans in progress.
  await store.forget(["another"]);
  expect(objects()).toContain("first bytes");
});

test("fetches nothing into a sparse, partial clone", async () => {
  const { scratch, root, store, sh, take } = setUp({ ".gitignore": "top", top: "", "away/.gitignore": "*.log" });
  sh(`git add -Af; ${COMMIT}; git config uploadpack.allowFilter true`);
  sh(`git clone -q --sparse --filter=blob:none "file://${root}" clone`, scratch);
  const clone = join(scratch, "clone");
  const files = () => sh("find .git -type f | sort", clone);
  const before = files();
  const { id } = await take("a", clone);
  expect(files()).toBe(before);
  expect(await store.entries(id, [Buffer.from("top")])).toMatchObject([{ kind: "file" }]);
});
