import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rig } from "./rig.js";

test("a new thread gets all rules, and a loaded one only those that ask or deny", async () => {
  const { editor, agent, root, run, status } = rig();
  await run(["open", "old", "--agent", agent.commandLine]);
  mkdirSync(join(root, ".config/holdfast"), { recursive: true });
  const permissions = { allow: ["read"], ask: ["fetch"] };
  writeFileSync(join(root, ".config/holdfast/config.json"), JSON.stringify({ defaults: { permissions } }));
  const { create, load, prompt, text } = await editor(["--agent", agent.commandLine, "--deny", "execute"]);
  const { sessionId } = await create();
  expect((await status(sessionId)).rules).toEqual({ ...permissions, deny: ["execute"] });
  await prompt(sessionId, [{ permission: {} }]);
  expect(text()).toContain("reject");
  await load((await status("old")).activeSessionId);
  expect((await status("old")).rules).toEqual({ ask: ["fetch"], deny: ["execute"] });
});

test("a loaded session takes the command line's policy and allow rules", async () => {
  const { editor, agent, run, status } = rig();
  await run(["open", "old", "--agent", agent.commandLine, "--approve", "all"]);
  const { activeSessionId } = await status("old");
  const { load, prompt, text } = await editor(["--approve", "none", "--allow", "read"]);
  await load(activeSessionId);
  expect(await status("old")).toMatchObject({ activeSessionId, approve: "none", rules: { allow: ["read"] } });
  await prompt(activeSessionId, [{ permission: {} }]);
  expect(text()).toContain("reject");
});
