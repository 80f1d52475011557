import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorktree, removeWorktree, unmergedWork, type Worktree } from "../src/index.js";
import { merge, place, project } from "./worktree-project.js";

const BUILT = new URL("../dist/index.js", import.meta.url).href;

/** Git's hook and filter count their calls, and the chosen one kills the process group in which git holds its locks. */
function mortal() {
  const made = project({ ".gitattributes": "*.txt filter=tick", "a.txt": "a", "b.txt": "b", mine: "" });
  const tick = `[ -z "$KILL_AT" ] || { echo >> ~/ticks; [ $(wc -l < ~/ticks) -ne $KILL_AT ] || kill -KILL 0; }`;
  made.origin.write({ ".git/hooks/reference-transaction": `#!/bin/sh\n${tick}` });
  made.origin.git("config", "filter.tick.smudge", `${tick}; cat`);
  const isKilled = async (step: string, worktree: Worktree, point: number) => {
    place(made.root).write({ ticks: "" });
    const code = `import("${BUILT}").then((all) => all.${step}(${JSON.stringify(worktree)}, { message: "Work" }))`;
    const env = { ...process.env, KILL_AT: String(point) };
    const [exitCode] = await once(
      spawn(process.execPath, ["-e", code], { env, detached: true, stdio: "ignore" }),
      "exit",
    );
    expect([0, null]).toContain(exitCode);
    return exitCode === null;
  };
  // The lock of a scratch index blocks nothing, as no name is used twice.
  const locks = () =>
    readdirSync(join(made.origin.path, ".git"), { recursive: true }).filter((file) =>
      /^(?!.*holdfast-index-).*\.lock$/.test(`${file}`),
    );
  return { ...made, isKilled, locks };
}

test("a killed creation can be finished or removed", async () => {
  const { origin, plan, isKilled, locks } = mortal();
  let point = 1;
  for (; ; point++) {
    const [finished, dropped] = [await plan(), await plan({ name: "dropped" })];
    if (!(await isKilled("createWorktree", finished, point))) break;
    await createWorktree(finished);
    expect([place(finished.path).read("b.txt"), place(finished.path).status()]).toEqual(["b", ""]);
    await isKilled("createWorktree", dropped, point);
    expect(await unmergedWork(dropped)).toBeUndefined();
    for (const each of [finished, dropped]) await removeWorktree(each);
    expect([origin.git("branch"), locks()]).toEqual(["* main", []]);
  }
  expect(point).toBeGreaterThan(4);
});

test("a killed merge is finished by the next", async () => {
  const { origin, open, isKilled, locks } = mortal();
  const { worktree, agent } = await open();
  origin.write({ mine: "edited" });
  let point = 1;
  for (; ; point++) {
    agent.write({ "a.txt": `${point}`, [`added-${point}.txt`]: "new", "b.txt": `${point}` });
    if (!(await isKilled("mergeWorktree", worktree, point))) break;
    expect(await merge(worktree), `point ${point}`).not.toMatchObject({ status: "refused" });
    expect([origin.read("b.txt"), origin.status(), agent.status(), locks()]).toEqual([`${point}`, " M mine", "", []]);
  }
  expect(point).toBeGreaterThan(7);
});

test("what the user writes after a killed merge is in its way", async () => {
  const { origin, open, isKilled } = mortal();
  const { worktree, agent } = await open();
  agent.commit({ "a.txt": "1", "b.txt": "1" });
  expect(await isKilled("mergeWorktree", worktree, 2)).toBe(true);
  origin.write({ "a.txt": "mine" });
  expect(await merge(worktree)).toMatchObject({ cause: "changes_in_the_way", files: ["a.txt"] });
  expect(origin.read("a.txt")).toBe("mine");
  origin.git("update-index", "--assume-unchanged", "b.txt");
  origin.write({ "a.txt": "1", "b.txt": "hidden" });
  expect(await merge(worktree)).toMatchObject({ cause: "changes_in_the_way", files: ["b.txt"] });
});

test("a killed removal is finished by the next", async () => {
  const { origin, open, isKilled, locks } = mortal();
  let point = 1;
  for (; ; point++) {
    const { worktree } = await open();
    if (!(await isKilled("removeWorktree", worktree, point))) break;
    expect(await unmergedWork(worktree)).toBeUndefined();
    await removeWorktree(worktree);
    expect([origin.git("branch"), locks()]).toEqual(["* main", []]);
  }
  expect(point).toBeGreaterThan(2);
});
