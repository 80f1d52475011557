import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { copyIntoWorktree, createWorktree, removeWorktree, unmergedWork } from "../src/index.js";
import { merge, place, project } from "./worktree-project.js";

test("a worktree has its base, its subdirectory and a safe branch of its own", async () => {
  const { root, origin, plan, open } = project();
  origin.commit({ "a.txt": "later\n" });
  origin.write({ "new/dir/file": "", ".git/hooks/post-checkout": "#!/bin/sh\nexit 1" });
  origin.git("branch", "holdfast/Task");
  origin.git("branch", "holdfast/task-2/below");
  const { worktree, agent } = await open({
    cwd: join(origin.path, "new/dir"),
    base: "HEAD~",
    reserved: ["holdfast/task-3"],
  });
  expect(worktree).toMatchObject({ branch: "holdfast/task-4", cwd: join(agent.path, "new/dir"), originBranch: "main" });
  expect([agent.read("a.txt"), agent.status(), existsSync(worktree.cwd)]).toEqual(["a\n", "", true]);
  agent.write({ "work.txt": "kept" });
  await createWorktree(worktree);
  expect(agent.read("work.txt")).toBe("kept");
  for (const name of ["../../x", "--force", "a.lock", "@{-1}", "日本語", "x".repeat(400), ""]) {
    const { path, branch } = await plan({ name });
    expect(dirname(path)).toBe(join(root, "worktrees"));
    expect(origin.git("check-ref-format", "--branch", branch)).toMatch(/^holdfast\/\w[\w-]*$/);
  }
});

test("what cannot have a worktree says why", async () => {
  const { root, origin, plan, open } = project({});
  await expect(plan()).rejects.toMatchObject({ code: "no_commit" });
  origin.commit({ "a.txt": "" });
  for (const base of ["nope", "--all", "a.txt", "HEAD:a.txt", "^HEAD", "HEAD..HEAD", "", "a\0"]) {
    await expect(plan({ base }), base).rejects.toMatchObject({ code: "bad_base" });
  }
  place(root).git("init", "--bare", "bare");
  await expect(plan({ cwd: join(root, "bare") })).rejects.toMatchObject({ code: "bare_repository" });
  await expect(plan({ cwd: root })).rejects.toMatchObject({ code: "not_a_repository" });
  origin.git("branch", "holdfast");
  expect((await open()).worktree.branch).toBe("holdfast-task");
  vi.stubEnv("PATH", root);
  await expect(plan()).rejects.toMatchObject({ code: "git_missing" });
});

test("a branch that the user made is neither taken nor deleted", async () => {
  const { origin, plan, open } = project();
  const raced = await plan();
  origin.git("branch", raced.branch);
  await expect(createWorktree(raced)).rejects.toMatchObject({ code: "branch_taken" });
  await removeWorktree(raced);
  const { worktree, agent } = await open({ name: "again" });
  agent.git("switch", "-c", "feature");
  origin.git("branch", "-D", worktree.branch);
  origin.git("branch", worktree.branch);
  await removeWorktree(worktree);
  const expired = await open({ name: "expired" });
  origin.git("reflog", "expire", "--expire=all", "--all");
  await removeWorktree(expired.worktree);
  expect(origin.git("branch", "--format=%(refname:short)")).toBe("feature\nholdfast/again\nholdfast/task\nmain");
});

test("copied files come from inside the checkout, and reach none of its commits", async () => {
  const { root, origin, open } = project({ ".gitignore": "certs\n", "config/app.json": "{}" });
  origin.write({
    ".env": "SECRET",
    ".env.local": "SECRET",
    "certs/[a] b.pem": "SECRET",
    "config/local.json": "SECRET",
  });
  place(root).write({ "outside/key": "" });
  symlinkSync("../outside", join(origin.path, "link"));
  const { worktree, agent } = await open();
  const entries = [
    ".env*",
    "certs",
    "config/",
    "link",
    "link/key",
    "gone",
    ".git/config",
    "../outside/key",
    ".gitignore",
  ];
  expect(await copyIntoWorktree(worktree, entries)).toEqual({
    copied: [".env", ".env.local", "certs/[a] b.pem", "config/local.json", "link"],
    missing: ["link/key", "gone", ".git/config"],
    skipped: ["../outside/key", ".gitignore"],
  });
  expect(agent.read("link/key")).toBe("");
  expect(await unmergedWork(worktree)).toBeUndefined();
  agent.commit({ ".env": "SECRET" });
  expect(await merge(worktree)).toEqual({ status: "nothing_to_merge" });
  agent.commit({ ".env": "SECRET", "one.txt": "1" }, "Add one");
  agent.git("add", ".env.local");
  agent.write({ "config/app.json": "[]" });
  origin.write({ ".git/hooks/pre-commit": "#!/bin/sh\ngit add --all" });
  expect(await merge(worktree)).toMatchObject({ status: "merged", files: ["config/app.json", "one.txt"] });
  expect(origin.git("log", "--all", "-p")).not.toContain("SECRET");
  expect(origin.git("log", "-1", "--format=%B")).toContain("Add one");
  expect([agent.read(".env"), origin.read(".env")]).toEqual(["SECRET", "SECRET"]);
  expect(await unmergedWork(worktree)).toBeUndefined();
});

test("a merge uses the user's filters, keeps their other work, and can be rehearsed and repeated", async () => {
  const { origin, open } = project({
    "a.txt": "a\n",
    "b.txt": "b\n",
    file: "",
    "dir/x": "",
    ".gitattributes": "*.up filter=up",
  });
  origin.git("config", "filter.up.clean", "tr a-z A-Z");
  origin.git("config", "filter.up.smudge", "tr A-Z a-z");
  const { worktree, agent } = await open();
  expect(await merge(worktree)).toEqual({ status: "nothing_to_merge" });
  for (const path of ["file", "dir"]) rmSync(join(agent.path, path), { recursive: true });
  agent.write({ "-é\n.up": "text", "file/below": "1", dir: "2" });
  origin.commit({ "c.txt": "c" });
  origin.write({ "a.txt": "staged", "b.txt": "unstaged", untracked: "" });
  origin.git("add", "a.txt");
  const state = () => [origin.status(), agent.status(), origin.git("show-ref")];
  const before = state();
  const files = ["-é\n.up", "dir", "dir/x", "file", "file/below"];
  expect(await merge(worktree, true)).toEqual({ status: "merged", files });
  expect(state()).toEqual(before);
  expect(await merge(worktree)).toEqual({ status: "merged", files, commit: origin.git("rev-parse", "HEAD") });
  expect([origin.read("-é\n.up"), origin.git("show", "HEAD:-é\n.up")]).toEqual(["text", "TEXT"]);
  expect([origin.status(), agent.status()]).toEqual([before[0], ""]);
  expect(await merge(worktree)).toEqual({ status: "nothing_to_merge" });
  agent.write({ dir: "3" });
  expect(await merge(worktree)).toMatchObject({ status: "merged", files: ["dir"] });
  expect(await unmergedWork(worktree)).toBeUndefined();
});

test("files in the way and conflicts are named, and the checkout stays as it is", async () => {
  const { origin, open } = project({ "a.txt": "a", "b.txt": "b", "dir/x": "", ".gitignore": "*.log" });
  const { worktree, agent } = await open();
  agent.git("rm", "-rq", "dir");
  agent.commit({ "a.txt": "1", "b.txt": "1", "new.txt": "1", "x.log": "1", dir: "1", "out.log/x": "1" });
  origin.write({ "a.txt": "2", "b.txt": "2", "new.txt": "2", "x.log": "2", "dir/y.log": "2", "out.log": "2" });
  origin.git("add", "a.txt");
  const refuses = async (cause: string, files: string[]) => {
    const state = () => [origin.git("rev-parse", "HEAD"), origin.git("diff", "HEAD"), origin.status()];
    const before = state();
    for (const dryRun of [true, false]) expect(await merge(worktree, dryRun)).toMatchObject({ cause, files });
    expect(state()).toEqual(before);
  };
  await refuses("changes_in_the_way", ["a.txt", "b.txt", "dir/y.log", "new.txt", "out.log", "x.log"]);
  origin.git("stash", "--all");
  origin.git("update-index", "--assume-unchanged", "b.txt");
  origin.write({ "b.txt": "hidden" });
  await refuses("changes_in_the_way", ["b.txt"]);
  origin.commit({ "a.txt": "2" });
  await refuses("conflict", ["a.txt"]);
  expect(() => agent.git("merge", "main")).toThrow();
  await refuses("worktree_busy", ["a.txt"]);
});

test("a merge waits for both trees to be where they were, and for the hooks", async () => {
  const { origin, open } = project();
  const { worktree, agent } = await open();
  const refuses = async (cause: string, detail: string) => {
    expect(await merge(worktree)).toMatchObject({ cause, detail: expect.stringContaining(detail) });
    expect(existsSync(join(origin.path, "new.txt"))).toBe(false);
  };
  agent.write({ "new.txt": "new" });
  origin.git("switch", "-c", "other");
  await refuses("checkout_switched", "on the branch other");
  origin.commit({ "c.txt": "" });
  origin.git("switch", "--detach");
  await refuses("checkout_switched", "detached");
  origin.git("switch", "main");
  origin.git("merge", "--no-ff", "--no-commit", "other");
  await refuses("checkout_busy", "merge");
  origin.git("merge", "--abort");
  expect(() => origin.git("rebase", "--exec", "false", "--root")).toThrow();
  await refuses("checkout_busy", "rebase");
  origin.git("rebase", "--abort");
  agent.git("switch", "-c", "feature");
  await refuses("worktree_switched", "feature");
  agent.git("switch", worktree.branch);
  for (const [file, text, cause, detail] of [
    [".git/hooks/pre-commit", "#!/bin/sh\necho lint failed; exit 1", "commit_failed", "lint failed"],
    [".git/index.lock", "", "checkout_busy", "index.lock"],
    [".git/hooks/reference-transaction", "#!/bin/sh\n! grep refs/heads/main", "checkout_busy", "hook"],
  ] as const) {
    origin.write({ [file]: text });
    await refuses(cause, detail);
    rmSync(join(origin.path, file));
    expect(origin.status()).toBe("");
  }
  origin.git("branch", "-m", "renamed");
  expect(await merge(worktree)).toMatchObject({ status: "merged" });
  origin.git("switch", "--detach");
  const detached = await open();
  detached.agent.write({ "more.txt": "" });
  expect(await merge(detached.worktree)).toMatchObject({ status: "merged" });
  expect(await unmergedWork(detached.worktree)).toBeUndefined();
});

test("unmerged work is found, and removal copes with what is gone", async () => {
  const { root, origin, open } = project({ "a.txt": "a", ".gitignore": "cache" });
  const { worktree, agent } = await open();
  agent.write({ "cache/x": "" });
  chmodSync(join(agent.path, "cache"), 0o500);
  expect(await unmergedWork(worktree)).toBeUndefined();
  agent.git("init", "nested");
  expect(await merge(worktree)).toEqual({ status: "nothing_to_merge" });
  agent.commit({ "one.txt": "" });
  agent.git("switch", "--detach");
  agent.commit({ "two.txt": "" });
  agent.write({ "a.txt": "edited" });
  expect(await unmergedWork(worktree)).toEqual({ files: ["a.txt", "nested/"], commits: 2 });
  await removeWorktree(worktree);
  await removeWorktree(worktree);

  const deleted = await open();
  deleted.agent.commit({ "one.txt": "" });
  rmSync(deleted.agent.path, { recursive: true });
  expect(await unmergedWork(deleted.worktree)).toEqual({ files: [], commits: 1 });
  expect(await merge(deleted.worktree)).toMatchObject({ cause: "worktree_gone" });
  await removeWorktree(deleted.worktree);
  expect([origin.git("branch"), readdirSync(join(origin.path, ".git/worktrees"))]).toEqual(["* main", []]);

  const orphan = await open();
  rmSync(origin.path, { recursive: true });
  expect(await unmergedWork(orphan.worktree)).toMatchObject({ unknown: expect.stringContaining("gone") });
  expect(await merge(orphan.worktree)).toMatchObject({ cause: "checkout_gone" });
  await removeWorktree(orphan.worktree);
  expect(readdirSync(join(root, "worktrees"))).toEqual([]);
});

test("a repository made in the worktree is unmerged work, though its link is merged", async () => {
  const { worktree, agent } = await project().open();
  agent.git("init", "-q", "library");
  const library = place(join(agent.path, "library"));
  library.commit({ "only-copy.txt": "work" });
  library.git("tag", "v1");
  agent.git("add", "-A");
  expect(await merge(worktree)).toMatchObject({ status: "merged" });
  expect(await unmergedWork(worktree)).toEqual({ files: [], commits: 1 });
});

test("edits that git is told not to look for are unmerged work", async () => {
  const { worktree, agent } = await project({ a: "", b: "", same: "", sparse: "" }).open();
  agent.git("update-index", "--assume-unchanged", "a", "same");
  agent.git("update-index", "--skip-worktree", "b", "sparse");
  rmSync(join(agent.path, "sparse"));
  expect(await unmergedWork(worktree)).toBeUndefined();
  agent.write({ a: "work", b: "work" });
  expect(await unmergedWork(worktree)).toEqual({ files: ["a", "b"], commits: 0 });
  expect(agent.status()).toBe("");
});

test("an edit to a copied file that has since become tracked is unmerged work", async () => {
  const { origin, open } = project();
  origin.write({ "notes.md": "draft" });
  const { worktree, agent } = await open();
  await copyIntoWorktree(worktree, ["notes.md"]);
  origin.commit({ "notes.md": "draft" });
  agent.git("reset", "--hard", "main");
  agent.write({ "notes.md": "work" });
  expect(await unmergedWork(worktree)).toEqual({ files: ["notes.md"], commits: 0 });
});
