import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { withRepository } from "../cli/repository.js";
import { button, containing, needsBrowser, rig, shows } from "./rig.js";

needsBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const numbered = (length) => Array.from({ length }, (_, index) => `const n${index + 1} = ${index + 1};\n`).join("");

/** A console whose project is a repository, and a way to open a session's changes. */
async function reviewing() {
  const box = withRepository(await rig());
  async function changesOf(name) {
    const [{ activeSessionId }] = await box.json(["status", name]);
    const page = await box.tab(name);
    await page.evaluate((id) => location.assign(`#changes=${id}`), activeSessionId);
    return { page, session: activeSessionId };
  }
  async function post(path, body, headers = {}) {
    const { origin, hash } = new URL(box.url);
    const all = { origin, authorization: `Bearer ${hash.split("=")[1]}`, ...headers };
    return (await fetch(`${origin}/api/${path}`, { method: "POST", headers: all, body: JSON.stringify(body) })).status;
  }
  return { ...box, changesOf, post };
}

const fileOf = (page, name) => page.locator(".changed-file", { has: page.getByRole("heading", { name }) });
const says = (locator, text) => locator.getByText(text).first().waitFor();

test("every kind of change is shown for what it is, and comments go to the agent as one prompt", async () => {
  const { changesOf, write, project, run, agent, received } = await reviewing();
  const at = (name) => join(project, name);
  mkdirSync(at("src"));
  const before = {
    "src/code.ts": numbered(40),
    ends: "a\nb\n",
    gone: "bye\n",
    old: "same\n",
    link: "text\n",
    mode: "m\n",
  };
  for (const [name, text] of Object.entries(before)) write(name, text);
  const turn = run(["prompt", "-s", "work", agentScript([{ gate: "edit" }])]);
  await agent.reached("edit");
  write("src/code.ts", numbered(40).replace("n2 = 2", "n2 = 22").replace("const n30 = 30;\n", ""));
  const { page } = await changesOf("work");
  await says(page, "A turn is still running");

  write("ends", "a\r\nb");
  write("binary", Buffer.from([0, 1, 2]));
  write("latin", Buffer.from("caf\xe9\n", "latin1"));
  write(`${MARKUP} "é"\n.md`, `${MARKUP}\ndiff --git a/x b/x\n\u202eevil\n`);
  write("long", numbered(40_000));
  write("skipped", Buffer.alloc(11 * 2 ** 20));
  renameSync(at("old"), at("new name"));
  for (const name of ["gone", "link"]) rmSync(at(name));
  symlinkSync("a.txt", at("link"));
  chmodSync(at("mode"), 0o755);
  agent.open("edit");
  await turn;

  await shows(page, ".review-totals", [containing("10 files")]);
  const lines = (name) => expect.poll(() => fileOf(page, name).locator(".diff-code").allTextContents());
  await page.locator(".diff-code .hljs-keyword").first().waitFor();
  await lines("ends").toEqual(["a", "b", "a‹CR›", "b"]);
  await says(fileOf(page, "ends"), "No newline at the end");
  await lines("latin").toEqual(["caf‹E9›"]);
  await lines(`${MARKUP} "é"‹LF›.md`).toEqual([MARKUP, "diff --git a/x b/x", "‹U+202E›evil"]);
  await lines("link").toEqual(["text", "a.txt"]);
  await says(fileOf(page, "link"), "is now a symbolic link");
  await says(fileOf(page, "mode"), "is now executable");
  await says(fileOf(page, "old → new name"), "Only its name changed");
  await says(fileOf(page, "binary"), "no lines to show");
  await says(fileOf(page, "gone"), "deleted");
  await says(page, "Skipped as too large or unreadable: 1 file");
  await page.getByRole("list", { name: "Changed files" }).getByText("long").click();
  await button(page, "Show more (39,600 lines left)").waitFor();
  await fileOf(page, "long").getByRole("heading").click();

  await fileOf(page, "code.ts").getByLabel("Comment on line 1", { exact: true }).focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.type("Why 22?");
  // The second comment is left empty, which is no comment.
  for (const key of ["Escape", "ArrowDown", "Enter", "Escape"]) await page.keyboard.press(key);
  await page.getByLabel("Comment on removed line 30").click();
  await page.keyboard.type(MARKUP);
  await page.reload();
  await page.locator(".changed-file textarea").first().waitFor();
  expect(await page.locator(".changed-file textarea").count()).toBe(2);

  // The prompt arrives, but its answer is lost.
  await page.route("**/api/actions", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Send 2 comments…").click();
  const send = page.getByRole("dialog").getByRole("button", { name: "Send" });
  await send.click();
  await says(page, "Your comments are kept");
  expect(await page.locator(".review img").count()).toBe(0);
  await send.click();
  await says(page, "Sent 2 comments");
  expect(await page.locator(".review textarea").count()).toBe(0);
  await run(["wait", "work"]);
  expect(
    received("session/prompt")
      .slice(1)
      .map(({ prompt }) => prompt[0].text),
  ).toEqual([
    [
      "Please address these review comments on your changes.",
      "src/code.ts, line 2:\n> const n2 = 22;",
      "Why 22?",
      "src/code.ts, removed line 30:\n> const n30 = 30;",
      MARKUP,
    ].join("\n\n"),
  ]);
  await page.getByRole("combobox", { name: "Turn" }).selectOption("2");
  await says(page, "No files changed");
  await page.evaluate(() => location.assign(location.hash.replace("turn=2", "turn=9")));
  await says(page, "There is no turn 9");
});

test("undo, merge and discard say what they will do, and do nothing but what was confirmed", async () => {
  const { changesOf, post, run, json, read, write, project } = await reviewing();
  await run(["prompt", "-s", "sh", "--agent", "shell", "--worktree", "echo two > a.txt"]);
  const shell = (command) => run(["prompt", "-s", "sh", command]);
  const tree = (await json(["status", "sh"]))[0].worktree.path;
  const { page, session } = await changesOf("sh");
  const dialog = page.getByRole("dialog");
  const confirm = (name) => dialog.getByRole("button", { name, exact: true });
  await shows(page, ".diff-code", ["one", "two"]);
  // A shell would run a comment.
  expect(await page.getByLabel("Comment on line").count()).toBe(0);

  await button(page, "Undo…").click();
  await says(dialog, "restore a.txt");
  await shell("echo later > b.txt");
  await shows(page, ".diff-code", ["one", "two", "later"]);
  await confirm("Undo").click();
  await says(page, "Took back turn 1: 1 file.");
  await shows(page, ".diff-code", ["later"]);

  writeFileSync(join(tree, "a.txt"), "mine\n");
  await button(page, "Redo…").click();
  await says(dialog, "Files have changed since");
  expect(await confirm("Redo").isDisabled()).toBe(true);
  await dialog.getByRole("checkbox").check();
  await confirm("Redo with force").click();
  await says(page, "Brought back turn 1");

  write("b.txt", "in the way\n");
  await button(page, "Merge…").click();
  await shows(page, "dialog .path-list li", ["b.txt"]);
  expect(await confirm("Merge").isDisabled()).toBe(true);
  await confirm("Cancel").click();
  rmSync(join(project, "b.txt"));
  await button(page, "Merge…").click();
  await shows(page, "dialog .path-list li", ["a.txt", "b.txt"]);
  // A turn ends that the dialog has not shown.
  await shell("echo unseen > b.txt");
  await confirm("Merge").click();
  await says(dialog, "The work changed while you were looking");
  expect(read("a.txt")).toBe("one\n");
  await confirm("Merge").click();
  await says(page.locator(".review-outcome"), "Merged");
  expect([read("a.txt"), read("b.txt")]).toEqual(["two\n", "unseen\n"]);

  for (const type of ["undo", "merge", "discard"]) {
    const action = { type, id: type, session, turn: 1, seal: "not shown", force: true };
    expect(await post("actions", action, { authorization: "Bearer x" })).toBe(401);
    expect(await post("actions", action, { origin: "null" })).toBe(403);
    expect(await post("actions", { ...action, seal: undefined })).toBe(400);
    expect(await post("actions", action)).toBe(409);
  }
  expect(await post("queries", { type: "changes", session }, { authorization: "Bearer x" })).toBe(401);
  expect(await post("queries", { type: "changes", session, turn: 0 })).toBe(400);
  expect(await post("queries", { type: "file_patch", session, key: "../a.txt" })).toBe(409);

  writeFileSync(join(tree, MARKUP), "draft\n");
  await button(page, "Discard…").click();
  await shows(page, "dialog .path-list li", [MARKUP]);
  expect(await confirm("Discard").isDisabled()).toBe(true);
  await dialog.getByRole("checkbox").check();
  writeFileSync(join(tree, MARKUP), "a longer draft\n");
  await confirm("Discard with force").click();
  await says(dialog, "The work changed while you were looking");
  // Force was chosen for other work, so it is asked for again.
  await confirm("Discard").waitFor();
  expect(existsSync(tree)).toBe(true);
  await dialog.getByRole("checkbox").check();
  await confirm("Discard with force").click();
  await button(page, "Discard…").waitFor({ state: "detached" });
  expect(existsSync(tree)).toBe(false);
});
