import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { checkout } from "../worktrees/checkout.js";

let repo: ReturnType<typeof checkout>;
let session: unknown;

const launchEnv = { PATH: process.env.PATH };
const open = (client, name, worktree = {}) =>
  client.request({ type: "open_worktree_session", name, cwd: repo.root, worktree, launchEnv });

async function withWork({ client }) {
  repo = checkout();
  ({ session } = (await open(client, randomUUID())).data);
  writeFileSync(join(session.cwd, "shared"), "task\n");
}

/** The story's own session takes a turn afterwards, which shows that nothing stays held. */
function story(before, act) {
  return {
    prompted: true,
    before,
    async act(cast) {
      await act(cast);
      await cast.client.submit("a", "after");
      await cast.client.do("wait_for_idle");
    },
    expected: () => ({
      state: "idle",
      outcomes: { a: "end_turn" },
      text: "after",
      received: ["session/prompt"],
      starts: 1,
    }),
  };
}

export const WORKTREE_STORIES = {
  "a worktree's creation and set-up": story(
    () => {
      repo = checkout();
      writeFileSync(join(repo.root, ".env"), "secret");
    },
    async ({ client }) => {
      const name = randomUUID();
      const first = await open(client, name, { copy: [".env"], setup: "echo ran >>runs" });
      if (!first.success) expect(first.errorInfo.code).toBe("worktree_setup_failed");
      const { cwd, worktree } = (first.success ? first : await open(client, name, { setup: "echo ran >runs" })).data
        .session;
      const files = ["shared", ".env", "runs"].map((file) => readFileSync(join(cwd, file), "utf8"));
      expect([files, repo.branches()]).toEqual([
        ["base\n", "secret", "ran\n"],
        [worktree.branch, "main"],
      ]);
    },
  ),

  "a worktree's merge": story(withWork, async ({ client }) => {
    const { data } = await client.request({ type: "merge_worktree", activeSessionId: session.activeSessionId });
    // The next daemon may find that the killed one had done it all.
    expect(data.status, data.detail).toMatch(/^(merged|up_to_date)$/);
    const found = [repo.read("shared"), repo.git("status", "--porcelain"), repo.git("rev-list", "--count", "HEAD")];
    expect(found).toEqual(["task\n", "", "2"]);
  }),

  "a worktree's discard": story(withWork, async ({ client }) => {
    const { activeSessionId, cwd } = session;
    const { data } = await client.request({ type: "discard_worktree", activeSessionId, force: true });
    expect(data, data?.detail).toMatchObject({ status: "discarded", files: ["shared"] });
    const trees = repo.git("worktree", "list").split("\n");
    expect([existsSync(cwd), repo.branches(), trees.length]).toEqual([false, ["main"], 1]);
  }),
};
