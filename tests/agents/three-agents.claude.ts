/** It needs Codex and OpenCode too, and is in Claude's column so that it runs once. */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { AgentName } from "./agents.js";
import { walkthrough } from "./manual.js";
import { configureAgent, startRig } from "./rig.js";
import { SCRIPTS } from "./scripts.js";

const [fix, attempt, docs, wait, ls, diff, undo, stat, merge, discard] = walkthrough(
  "docs/guides/several-agents.md",
).commands;
const MANUAL = "A long manual.\r\nWith no end";

test("the guide's three agents: one is merged, one has a turn undone, and one is discarded", async () => {
  const rig = await startRig("claude");
  onTestFinished(() => rig.dispose());
  const git = (...args) => execFileSync("git", args, { cwd: rig.project, env: rig.env, encoding: "utf8" });
  const read = (name) => readFileSync(join(rig.project, name), "utf8");
  async function run(args) {
    const { exitCode, stdout, stderr } = await rig.holdfast(...args);
    expect(exitCode, stderr).toBe(0);
    return stdout;
  }
  /** Sends the guide's prompt with a script, which holds the turn open once `step` has run. */
  async function begin(args, step) {
    const agent: AgentName = args[args.indexOf("--agent") + 1];
    Object.assign(rig.env, configureAgent(agent, rig.home, rig.models.url));
    await run([...args.slice(0, -1), `${args.at(-1)} ${step} @@gate ${agent}`]);
    return agent;
  }

  writeFileSync(join(rig.project, "parser.txt"), "broken\n");
  writeFileSync(join(rig.project, "manual.txt"), MANUAL);
  writeFileSync(join(rig.home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "-m", "Begin");

  const agents = [
    await begin(fix, SCRIPTS.claude.run("echo fixed > parser.txt")),
    await begin(attempt, SCRIPTS.codex.edit("parser.txt", "broken", "rewritten")),
    await begin(docs, SCRIPTS.opencode.run("echo Short. > manual.txt")),
  ];
  await Promise.all(agents.map((agent) => rig.models.reached(agent)));
  expect((await rig.client.listSessions()).map(({ state }) => state)).toEqual(["busy", "busy", "busy"]);
  for (const agent of agents) rig.models.open(agent);
  await run(wait);
  expect([read("parser.txt"), read("manual.txt")]).toEqual(["broken\n", "Short.\n"]);
  const listed = await run(ls);
  for (const row of [/^fix .* 1 file \+1 -1/m, /^try .* 1 file \+1 -1/m, /^docs .* 1 file \+1 -2/m])
    expect(listed).toMatch(row);

  const patch = await run(diff);
  await run(undo);
  expect(read("manual.txt")).toBe(MANUAL);
  execFileSync("git", ["apply", "--check"], { cwd: rig.project, env: rig.env, input: patch });

  expect(await run(stat)).toMatch(/parser\.txt +\+1 -1/);
  await run(merge);
  expect(git("show", "main:parser.txt")).toBe("fixed\n");

  const { cwd, worktree } = await rig.client.sessionStatus("try");
  expect(git("branch")).toContain(worktree.branch);
  await run(discard);
  expect(git("branch")).not.toContain(worktree.branch);
  expect(existsSync(cwd)).toBe(false);
  expect([read("parser.txt"), git("status", "--porcelain")]).toEqual(["fixed\n", ""]);
});
