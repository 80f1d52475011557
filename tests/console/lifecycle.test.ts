import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ANSWERS, button, containing, needsBrowser, promptBox, rig, send, served, shows } from "./rig.js";

needsBrowser();

async function choose(page: Page, item: string) {
  await button(page, "More actions").click();
  await button(page, item).click();
}

test("a session is parked by keyboard, and a removal says what it ends and spares a turn that it did not name", async () => {
  const { tab, run, json } = await rig({ capabilities: ["resume"] });
  const page = await tab();
  await send(page, "hello");
  await shows(page, `.heading .state, ${ANSWERS}`, ["idle", "hello"]);
  await button(page, "More actions").press("Enter");
  for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await shows(page, ".heading .state, dialog", ["parked"]);
  await page.locator(".more:focus").waitFor();

  await choose(page, "Remove");
  await shows(page, "dialog", [expect.stringMatching(/^Remove work\?\s+Its transcript is deleted.*files.*stay/s)]);
  await run(["prompt", "-s", "work", "--no-wait", agentScript([{ wait: "cancel" }])]);
  await button(page, "Remove session").click();
  await shows(page, "dialog .problem", [containing("begun to work")]);
  await page.keyboard.press("Escape");
  await shows(page, ".heading .state, dialog", ["busy"]);
  await choose(page, "Remove");
  await shows(page, "dialog", [containing("in the middle of its turn")]);
  await button(page, "Remove session").click();
  await page.waitForURL(/#home$/);
  expect(await json(["ls"])).toEqual([]);
});

test("a worktree with work that is not merged keeps its session, and its agent", async () => {
  const { tab, run, json, project, agent } = await rig();
  const git = (...args: string[]) => execFileSync("git", ["-C", project, ...args]);
  git("init", "-q");
  git("-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-q", "--allow-empty", "-m", "First");
  await run(["open", "tree", "--worktree", "--agent", agent.commandLine]);
  const [{ worktree }] = await json(["status", "tree"]);
  const page = await tab("tree");
  await send(page, "hello");
  await shows(page, `.heading .state, ${ANSWERS}`, ["idle", "hello"]);
  await shows(page, ".heading small", [containing(worktree.branch)]);
  await choose(page, "Remove");
  await shows(page, "dialog:has(.primary:enabled)", [containing(`branch ${worktree.branch} are deleted`)]);
  writeFileSync(join(worktree.path, "work.txt"), "precious");
  await button(page, "Remove session").click();
  await shows(page, "dialog .problem", [containing("not merged")]);
  expect(await json(["status", "tree"])).toMatchObject([{ state: "idle" }]);
  rmSync(join(worktree.path, "work.txt"));
  await button(page, "Remove session").click();
  await page.waitForURL(/#home$/);
  expect(existsSync(worktree.path)).toBe(false);
});

test("Restart fresh asks first, a restored session has no old advice, and a handed-over one links to its successor", async () => {
  const { tab, agent } = await rig({ capabilities: ["resume"] });
  const page = await tab();
  await send(page, "hello");
  await shows(page, ANSWERS, ["hello"]);
  async function lose() {
    await promptBox(page).fill(agentScript([{ exit: 3 }]));
    await promptBox(page).press("Enter");
  }
  await lose();
  await button(page, "Restart fresh").click();
  await shows(page, "dialog", [containing("remembers nothing")]);
  await page.keyboard.press("Enter");
  await shows(page, ".heading .state, dialog", ["lost"]);
  expect(agent.starts()).toHaveLength(1);
  await button(page, "Restart").click();
  await shows(page, ".heading .state, .recovery, .problem", ["idle"]);
  expect(await page.getByRole("main").innerText()).not.toMatch(/restart/i);

  await lose();
  await page.locator(".recovery").getByRole("link", { name: "Hand over" }).click();
  await page.getByLabel("Name").fill("heir");
  await button(page, "Hand over").click();
  await shows(page, ".heading h2", ["heir"]);
  await page.getByRole("navigation").getByText("work", { exact: true }).click();
  await shows(page, ".recovery h3", ["Its work goes on in another session"]);
  await page.getByRole("main").getByRole("link", { name: "heir" }).click();
  await shows(page, ".heading h2", ["heir"]);
});

test("each request that drives a session needs the secret, the page's origin and its own shape", async () => {
  const { url, run, json } = await served();
  await run(["open", "work"]);
  const before = await json(["ls"]);
  const { origin, hash } = new URL(url);
  const own = { origin, authorization: `Bearer ${hash.split("=")[1]}` };
  const tables = {
    actions: ["set_option", "change_rules", "start_agent", "park", "remove"],
    queries: ["agent_options", "session_rules", "slash_commands", "removal"],
  };
  for (const [path, types] of Object.entries(tables))
    for (const type of types) {
      const ask = async (headers: Record<string, string>, session: unknown) => {
        const body = JSON.stringify({ type, id: type, session, endsWork: true });
        return (await fetch(`${origin}/api/${path}`, { method: "POST", headers, body })).status;
      };
      const session = before[0].activeSessionId;
      const foreign = { ...own, origin: "http://example.com" };
      expect([await ask({ origin }, session), await ask(foreign, session), await ask(own, 7)]).toEqual([401, 403, 400]);
    }
  expect(await json(["ls"])).toEqual(before);
});
