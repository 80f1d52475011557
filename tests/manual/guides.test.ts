import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines } from "../cli/sandbox.js";
import { codeBlocks, GUIDES } from "./pages.js";
import { reader } from "./reader.js";

/** Each follows its guide, and checks that the reader gets what it promises. */
const CHECKS = {
  async "several-agents.md"(page) {
    const { follow, git } = reader();
    const [, listed, undone] = await follow(page);
    expect(listed.match(/1 file \+1/g).length).toBeGreaterThanOrEqual(3);
    expect(undone).toContain("+Shorten the manual");
    expect(git("show", "main:src/work.txt")).toBe("Fix the parser\n");
    expect(git("branch")).not.toContain("try");
    expect(git("status", "--porcelain")).toBe("");
  },

  async "unattended.md"(page) {
    const { follow, git, root, holdfast } = reader();
    const [, , explained, , asked] = await follow(page);
    expect(explained).toContain("execute(git push *)");
    expect(asked).toBe("night: needs an answer\n");
    expect((await holdfast(["log", "night"])).stderr).toMatch(/allow.*npm test \*.*den.*git push \*.*npm install/is);
    expect(git("show", "main:src/work.txt")).toBe("Make the failing tests pass\n");
    const told = () => jsonLines(readFileSync(join(root, "holdfast-events.jsonl"), "utf8")).map(({ type }) => type);
    await expect.poll(told, { timeout: 60_000 }).toEqual(["question_opened", "turn_ended"]);
  },

  async "ci.md"(page) {
    const { follow, git, write, read } = reader();
    git("update-ref", "refs/remotes/origin/main", "HEAD");
    write("a.txt", "one\ntwo\n");
    git("commit", "--quiet", "--all", "-m", "Add two");
    const [review] = await follow(page);
    expect(review).toMatch(/Review this diff.*\n\+two\n/s);
    expect(read("fix.md")).toContain("Done: Fix what the linter reports");
    expect(git("apply", "--reverse", "--numstat", "--check", "fix.patch")).toContain("src/work.txt");
  },

  async "app.md"(page) {
    const { follow, run } = reader();
    expect(await follow(page)).toEqual([
      "Done: What does this project do?\n",
      "done false\n",
      expect.stringMatching(/^Denied: git push\nDenied: npm install\nend_turn Done: Make/),
    ]);
    expect(await run(codeBlocks(page)[1])).toBe("done true\n");
  },
};

// That one needs a Temporal server, so tests/temporal runs it.
test.each(GUIDES.filter((page) => !page.endsWith("many-hosts.md")))("%s runs as written", (page) =>
  CHECKS[basename(page)](page),
);
