import { execFileSync } from "node:child_process";
import { readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { sandbox } from "../cli/sandbox.js";
import { testAgent } from "../cli/with-agent.js";

function repository(project) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: project,
      encoding: "utf8",
    }).trim();
  git("init", "-q", "-b", "work");
  for (const name of ["kept", "edited", "old name"]) writeFileSync(join(project, name), name);
  git("add", ".");
  git("commit", "-qm", "first");
  return git;
}

test("a first prompt opens the episode, and racing closes end it once", async () => {
  const { run, json } = sandbox();
  await run(["prompt", "-s", "s", "true"]);
  expect(await json(["status", "s"])).toMatchObject([{ episode: { state: "open", closedAt: null } }]);
  const closes = await Promise.all([1, 2, 3, 4].map(() => json(["close", "s"])));
  closes.push(await json(["close", "s"]));
  expect(
    new Set(closes.map(([{ episode }]) => `${episode.state} ${Date.parse(episode.closedAt) > 0} ${episode.closedAt}`))
      .size,
  ).toBe(1);
  expect(closes[0][0].episode.state).toBe("closed");
  expect((await json(["log", "s"])).filter(({ state }) => state === "closed")).toHaveLength(1);
  expect(await json(["checkpoint", "s"])).toMatchObject([{ error: { code: "session_closed" } }]);
});

test("a checkpoint has the cursor, the note and git's state, and changes nothing in the repository", async () => {
  const { run, json, project } = sandbox();
  await run(["open", "s"]);
  expect(await json(["checkpoint", "s"])).toMatchObject([{ note: null, git: null }]);
  const git = repository(project);
  git("mv", "old name", "new name");
  await run(["prompt", "-s", "s", "echo more >> edited; mkdir d; touch 'd/né w'"]);
  // A stale index is what a plain git status would rewrite.
  utimesSync(join(project, "kept"), 1, 1);
  const files = () =>
    readdirSync(project, { recursive: true }).map((name) => [name, statSync(join(project, name)).mtimeMs]);
  const before = files();
  const [checkpoint] = await json(["checkpoint", "s", "half", "way"]);
  expect(files()).toEqual(before);
  const changed = [
    { path: "edited", status: ".M" },
    { path: "new name", status: "R." },
    { path: "d/né w", status: "??" },
  ];
  expect(checkpoint).toMatchObject({
    note: "half way",
    git: { head: git("rev-parse", "HEAD"), branch: "work", changed },
  });
  expect(await json(["log", "s", "--since", checkpoint.cursor])).toMatchObject([
    { type: "checkpoint", note: "half way" },
  ]);
});

test("a lost session's work goes on in another, on another agent, with its brief", async () => {
  const { run, json, project } = sandbox();
  const [first, second] = [testAgent(), testAgent()];
  repository(project);
  const entries = [
    { content: "Read it", status: "completed" },
    { content: "Fix it", status: "in_progress" },
  ];
  const updates = [
    { sessionUpdate: "plan", entries },
    { sessionUpdate: "tool_call", toolCallId: "r", kind: "read", locations: [{ path: "/only-read" }] },
    { sessionUpdate: "tool_call", toolCallId: "e", kind: "edit" },
    { sessionUpdate: "tool_call_update", toolCallId: "e", locations: [{ path: "/edited.ts" }] },
  ];
  await run(["prompt", "-s", "a", "--agent", first.commandLine, "Mend the ``` parser"]);
  await run(["checkpoint", "a", "before the fix"]);
  const steps = [...updates.map((update) => ({ update })), { say: "Nearly " }, { say: "there" }, { exit: 1 }];
  expect((await run(["prompt", "-s", "a", agentScript(steps)])).stderr).toContain("holdfast prompt --from=a");

  const { stdout: brief } = await run(["handover", "a", "Mind the tests"]);
  for (const part of [
    "State: lost",
    "did not finish",
    "## Note\n\nMind the tests",
    "````\nMend the ``` parser\n````",
    "```\nNearly there\n```",
    "- [x] Read it\n- [ ] Fix it (in progress)",
    "on work, 0 changed: before the fix",
  ]) {
    expect(brief).toContain(part);
  }
  expect(brief).toMatch(/## Files touched\n\n- \/edited.ts\n$/);

  const goOn = ["prompt", "--from", "a", "--agent", second.commandLine, "--id", "k", "Go on"];
  expect((await run(goOn, { cwd: "/" })).code).toBe(0);
  expect((await run(goOn, { cwd: "/" })).code).toBe(0);
  expect(second.prompts()).toEqual([`${brief.trimEnd()}Go on`]);
  expect(await json(["ls"])).toMatchObject([
    { state: "lost", episode: { handovers: 1 }, successor: (await json(["status", "a-next"]))[0].activeSessionId },
    { name: "a-next", cwd: project },
  ]);
});

test("the shell agent never runs a brief", async () => {
  const { run } = sandbox();
  await run(["prompt", "-s", "a", "echo ran >> count"]);
  expect(await run(["prompt", "--from", "a", "-s", "b"])).toMatchObject({ code: 0, stdout: "" });
  expect((await run(["prompt", "--from", "a", "-s", "c", "cat count"])).stdout).toBe("ran\n");
  expect((await run(["log", "b"])).stderr).toContain("> # Handover from a");
  expect((await run(["prompt", "--from", "a", "-s", "a"])).code).toBe(2);
  expect((await run(["prompt", "--from", "nobody"])).code).toBe(4);
});
