import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { test } from "vitest";
import { needsBrowser, rig, send } from "./rig.js";

needsBrowser();

test("the config's deny rule reaches a session that the page prompts, and the page names it", async () => {
  const { tab, root } = await rig();
  mkdirSync(join(root, ".config/holdfast"), { recursive: true });
  const defaults = { permissions: { deny: ["execute"] } };
  writeFileSync(join(root, ".config/holdfast/config.json"), JSON.stringify({ defaults }));
  const page = await tab();
  await send(page, agentScript([{ permission: { title: "Push" } }]));
  await page.getByText("Denied by the rule deny execute: Push").waitFor();
});
