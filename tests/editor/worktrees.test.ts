import { expect, test } from "vitest";
import { withRepository } from "../cli/repository.js";
import { rig } from "./rig.js";

test("with --worktree a thread works apart, says where, and is listed under its project", async () => {
  const { editor, agent, project, status } = withRepository(rig());
  const { create, prompt, text, peer } = await editor(["--agent", agent.commandLine, "--worktree"]);
  const { sessionId } = await create();
  await prompt(sessionId, [{ report: "cwd" }]);
  const { worktree } = await status(sessionId);
  expect(text()).toContain(worktree.path);
  expect(text()).toContain("on the branch");
  expect((await peer.request("session/list", { cwd: project })).sessions).toMatchObject([{ sessionId, cwd: project }]);

  await (await editor(["--no-snapshots"])).load(sessionId);
  expect(await status(sessionId)).toMatchObject({ snapshots: false });
});
