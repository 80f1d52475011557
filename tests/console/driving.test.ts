import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ANSWERS, button, containing, needsBrowser, promptBox, rig, send, shows } from "./rig.js";

needsBrowser();

const PLANTED = "<b class=planted>x</b>";
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const holds = (page: Page, text: string) =>
  expect.poll(() => promptBox(page).inputValue(), { timeout: 60_000 }).toBe(text);

test("a message steers the turn, one that is too late stays in the box, and Cancel names the turn in sight", async () => {
  const { tab, agent } = await rig({ steering: true });
  const page = await tab();
  await send(page, agentScript([{ say: "busy" }, { wait: "cancel" }]));
  await shows(page, ANSWERS, ["busy"]);
  await button(page, "Steer").waitFor();
  await promptBox(page).fill("go left");
  await promptBox(page).press("Control+Enter");
  await holds(page, "");
  await agent.waitFor((record) => record.type === "received" && record.message.method === "_session/steering");

  // The turn ends while the message is on its way.
  const held = new Promise<() => unknown>((resolve) =>
    page.route("**/api/actions", (route) => resolve(() => route.continue()), { times: 1 }),
  );
  await promptBox(page).fill("too late");
  await button(page, "Steer").click();
  const release = await held;
  const cancel = page.waitForRequest("**/api/actions");
  await button(page, "Cancel turn").click();
  expect((await cancel).postDataJSON()).toMatchObject({ type: "cancel", turn: expect.any(String) });
  await shows(page, ".heading .state", ["idle"]);
  await release();
  await shows(page, ".dock .problem", [containing("prompt")]);
  await holds(page, "too late");
  await button(page, "Send").click();
  await expect.poll(() => agent.prompts().slice(1), { timeout: 60_000 }).toEqual(["too late"]);
});

test("the model and mode are chosen before the first prompt, and commands are completed by keyboard", async () => {
  const { tab, agent } = await rig({ models: ["small", "large"], modes: ["plan", PLANTED] });
  const page = await tab();
  await button(page, "Model and mode").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel(/^model$/i).selectOption("large");
  await dialog.getByLabel(/^mode$/i).selectOption(PLANTED);
  await button(page, "Apply").click();
  await shows(page, "dialog, .options", [containing(`large · ${PLANTED}`)]);
  const availableCommands = [
    { name: "preview", description: PLANTED },
    { name: "review", description: "Review the work", input: { hint: "[path]" } },
    { name: PLANTED, description: { odd: true } },
    null,
  ];
  const update = { sessionUpdate: "available_commands_update", availableCommands };
  await send(page, agentScript([{ update }, { report: "model" }]));
  await shows(page, ANSWERS, ["large"]);

  await promptBox(page).press("/");
  await shows(page, ".commands code", ["/preview", "/review [path]", `/${PLANTED}`]);
  expect(await page.locator(".planted").count()).toBe(0);
  await promptBox(page).press("Escape");
  await shows(page, ".commands", []);
  await promptBox(page).pressSequentially("rev");
  await shows(page, ".commands code", ["/review [path]", "/preview"]);
  await promptBox(page).press("ArrowDown");
  await promptBox(page).press("Enter");
  await holds(page, "/preview ");
  await promptBox(page).pressSequentially("it\n");
  await expect.poll(() => agent.prompts().at(-1), { timeout: 60_000 }).toBe("/preview it");
});

test("files are picked, pasted and dropped, and each one that cannot go is refused in words", async () => {
  const { tab, agent, root } = await rig({ capabilities: ["images"] });
  const page = await tab();
  async function pick(files: Record<string, Buffer>) {
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(root, name), bytes);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Attach").click()]);
    await chooser.setFiles(Object.keys(files).map((name) => join(root, name)));
  }
  await pick({
    "shot.png": PNG,
    "a.bin": Buffer.from([0, 255]),
    "huge.txt": Buffer.alloc(33 * 2 ** 20, "x"),
    "a.pdf": Buffer.from("%PDF-1.7"),
  });
  await shows(page, ".dock .problem", [expect.stringMatching(/a\.bin was not.*text.*\nhuge\.txt was not.*MiB/)]);
  await promptBox(page).evaluate((box, name) => {
    const holding = (file: File) => {
      const data = new DataTransfer();
      data.items.add(file);
      return data;
    };
    const clipboardData = holding(new File(["pasted é"], name));
    box.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
    const dataTransfer = holding(new File(["dropped"], "main.ts"));
    document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  }, PLANTED);
  await shows(page, ".attached span", ["shot.png", "a.pdf", PLANTED, "main.ts"]);

  await send(page, "look");
  await shows(page, ".pending .problem", [containing("take")]);
  await button(page, "Edit").click();
  await button(page, "Remove a.pdf").click();
  await promptBox(page).press("Enter");
  const sent = await agent.waitFor((each) => each.type === "received" && each.message.method === "session/prompt");
  for (const part of ["look", PNG.toString("base64"), "pasted é", "dropped"])
    expect(JSON.stringify(sent)).toContain(part);
  await shows(page, ".attached, .planted", []);

  await pick({ "again.png": PNG });
  await shows(page, ".attached span", ["again.png"]);
  await page.reload();
  await shows(page, ".dock .problem", [containing("again.png was not kept")]);
});

test("a rule that does not parse keeps its text, a save keeps what changed elsewhere, and a warning shows", async () => {
  const { tab, run, json } = await rig();
  const planted = `execute(echo '${PLANTED}')`;
  await run(["rules", "work", "--allow", "read", "--allow", planted]);
  const page = await tab();
  await button(page, "Rules").click();
  expect(await page.getByLabel("Allow").inputValue()).toBe(`read\n${planted}`);
  await page.getByLabel("Allow").fill(planted);
  await page.getByLabel("Deny").fill("delete\nexecute(git push *");
  await page.keyboard.press("Tab");
  await shows(page, "dialog .problem", [expect.stringMatching(/^Line 2: .*\)/)]);
  expect(await button(page, "Save rules").isDisabled()).toBe(true);
  await page.reload();
  await button(page, "Rules").click();
  expect(await page.getByLabel("Deny").inputValue()).toBe("delete\nexecute(git push *");
  await page.getByLabel("Deny").fill("execute(git push *)");
  await run(["rules", "work", "--ask", "move"]);
  await button(page, "Save rules").click();
  await shows(page, "dialog, .planted", []);
  const [{ rules }] = await json(["status", "work"]);
  expect(rules).toEqual({ allow: [planted], ask: ["move"], deny: ["execute(git push *)"] });
  // Holdfast does not know how to make the scripted agent ask.
  await send(page, "hello");
  await shows(page, ".session-notice", [containing("Warning:")]);
});
