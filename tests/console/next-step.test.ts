/** What a user meets between one action and the next. */
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { button, containing, needsBrowser, promptBox, rig, send, shows } from "./rig.js";

needsBrowser();

test("after an answer or a withdrawal, typing goes to the prompt box, and a held Enter sends nothing", async () => {
  const { tab, agent } = await rig();
  const page = await tab();
  const focused = promptBox(page).and(page.locator(":focus"));
  await send(page, agentScript([{ permission: { title: "Push" } }, { wait: "cancel" }]));
  await page.locator(".question .primary").click();
  await shows(page, ".question", []);
  await focused.waitFor();
  // Each of these letters is a shortcut outside a field.
  await page.keyboard.type("sin\n");
  await shows(page, ".pending .text", ["sin"]);

  await promptBox(page).fill("half a");
  await button(page, "Withdraw").focus();
  await page.keyboard.down("Enter");
  await shows(page, ".pending", []);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.type(" thought\n");
  await shows(page, ".pending .text", ["half a thought"]);
  await button(page, "Cancel turn").click();
  await expect.poll(() => agent.prompts().slice(1), { timeout: 60_000 }).toEqual(["half a thought"]);
});

test("a plan to approve is shown in its lines, with its whole input under it", async () => {
  const page = await (await rig()).tab();
  const rawInput = { plan: "1. Do **it**\n2. Test <b>it</b>", more: "beside" };
  const call = { toolCallId: "plan", title: "Approve Plan", kind: "switch_mode" };
  await send(page, agentScript([{ update: { sessionUpdate: "tool_call", ...call, rawInput } }, { permission: call }]));
  await shows(page, ".question", [containing("Approve Plan")]);
  expect(await page.locator(".question pre:visible").allInnerTexts()).toEqual([rawInput.plan]);
  await page.locator(".question summary").click();
  await shows(page, ".question details", [containing("beside")]);
});

test("an option that is refused is named", async () => {
  const page = await (await rig({ models: ["small", "large"], modes: ["ask", "plan"] })).tab();
  await button(page, "Model and mode").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel(/^mode$/i).selectOption("plan");
  await page.route("**/api/actions", (route) => route.abort(), { times: 1 });
  await button(page, "Apply").click();
  await shows(page, "dialog .problem", [containing("try again")]);
  expect(await dialog.locator(".problem").innerText()).toMatch(/^Setting mode failed/i);
});
