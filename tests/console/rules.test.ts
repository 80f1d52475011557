import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ANSWERS, button, containing, needsBrowser, rig, send, shows } from "./rig.js";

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

test("a question shows the rule that it would save, and none where an ask rule would win", async () => {
  const { tab, run, json } = await rig();
  await run(["rules", "work", "--ask", "execute(git push *)"]);
  const page = await tab();
  const steps = ["echo '<b>hi</b>'", "echo '<b>hi</b>'", "git push"].flatMap((command, index) => [
    { update: { sessionUpdate: "tool_call", toolCallId: `${index}`, title: command, rawInput: { command } } },
    { permission: { toolCallId: `${index}`, title: command } },
  ]);
  await send(page, agentScript(steps));
  await button(page, "Save a rule…").click();
  await shows(page, "dialog pre", [expect.stringMatching(/^allow execute\(echo .*<b>hi/)]);
  const shown = await page.locator("dialog pre").innerText();
  expect((await json(["status", "work"]))[0].rules.allow ?? []).toEqual([]);
  await button(page, "Allow and save").click();
  await shows(page, `${ANSWERS}, .question h3`, ["allow", "allow", "git push"]);
  expect((await json(["status", "work"]))[0].rules.allow).toEqual([shown.replace("allow ", "")]);

  await button(page, "Save a rule…").click();
  await shows(page, "dialog p", [containing("The rule ask execute(git push *) wins")]);
  expect(await button(page, "Allow and save").isDisabled()).toBe(true);
});
