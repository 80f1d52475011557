import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { testAgent } from "../cli/with-agent.js";
import { ANSWERS, button, containing, needsBrowser, promptBox, rig, send, shows } from "./rig.js";

needsBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const textbox = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const go = (page: Page, hash: string) => page.evaluate((to) => location.assign(to), hash);

async function useCommand(page: Page, line: string) {
  await page.getByLabel("Agent", { exact: true }).selectOption("Another command…");
  await textbox(page, "Command").fill(line);
}

async function refuses(page: Page, field: string, words: string) {
  await button(page, "Create").click();
  await shows(page, ".problem", [containing(words)]);
  await textbox(page, field).and(page.locator('[aria-invalid="true"]:focus')).waitFor();
}

function writeConfig(root: string, config: object) {
  mkdirSync(join(root, ".config/holdfast"), { recursive: true });
  writeFileSync(join(root, ".config/holdfast/config.json"), JSON.stringify(config));
}

/** Asks as the page would, and gives the response. */
async function post(url: string, path: string, body: object, secret = new URL(url).hash.split(/[#=]/).at(-1)) {
  const { origin } = new URL(url);
  const headers = { origin, authorization: `Bearer ${secret}`, "content-type": "application/json" };
  const response = await fetch(`${origin}/api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}

test("New session refuses a mistake at its field, keeps what was typed, and finds ./my-agent in its directory", async () => {
  const { tab, root, agent, json } = await rig();
  const elsewhere = join(root, "some where");
  mkdirSync(elsewhere);
  writeFileSync(join(elsewhere, "my-agent"), `#!/bin/sh\nexec ${agent.commandLine}\n`, { mode: 0o755 });
  const page = await tab();
  await go(page, "#new");
  await textbox(page, "Name").fill("mine");
  await useCommand(page, "my-agnet --acp");
  await refuses(page, "Command", "my-agnet is not on the console's PATH");
  await textbox(page, "Command").fill("'./my-agent");
  await button(page, "Create").click();
  await shows(page, ".problem", [containing("The command has an unclosed quote")]);
  await textbox(page, "Command").fill("./my-agent");
  await refuses(page, "Command", "my-agent does not exist");
  for (const [typed, words] of [
    ["   ", "Give the directory in which"],
    [".", "whole path"],
    [`/${MARKUP}`, `/${MARKUP} is not a directory`],
  ]) {
    await textbox(page, "Directory").fill(typed);
    await refuses(page, "Directory", words);
  }
  expect(await json(["ls"])).toHaveLength(1);

  await textbox(page, "Directory").fill(elsewhere);
  await go(page, "#home");
  await page.reload();
  await go(page, "#new");
  await button(page, "Create").click();
  await send(page, agentScript([{ report: "cwd" }]));
  await shows(page, `.heading h2, ${ANSWERS}`, ["mine", elsewhere]);
  await go(page, "#new");
  expect(await textbox(page, "Name").inputValue()).toBe("");
});

test("New session makes a worktree with rules, shows what the config adds, and leaves nothing of a failed set-up", async () => {
  const { tab, root, project, run, json } = await rig();
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t", ...args], { cwd: project, encoding: "utf8" });
  git("init", "-q", "-b", "main");
  git("commit", "-q", "--allow-empty", "-m", "First");
  writeConfig(root, { defaults: { approve: "reads", permissions: { deny: [`edit(${MARKUP.replace("(1)", "")})`] } } });
  async function setUpWith(setup: string) {
    writeFileSync(join(project, ".holdfast.json"), JSON.stringify({ worktree: { setup } }));
    expect(await run(["trust", join(project, ".holdfast.json")])).toMatchObject({ code: 0 });
  }
  await setUpWith("touch litter; echo out of cheese; exit 3");
  const page = await tab();
  await go(page, "#new");
  await textbox(page, "Name").fill("tree");
  await page.getByLabel("Work in a git worktree").check();
  await page.locator(".session-rules summary").click();
  await shows(page, ".session-rules summary, .rule-lines", [
    containing("run touch litter"),
    containing("only reading is allowed"),
    containing("deny edit(<img"),
  ]);
  await textbox(page, "Allow").fill("execute(npm test *)");
  await textbox(page, "Start from").fill("absent");
  await refuses(page, "Start from", "not a commit");
  await textbox(page, "Start from").fill("main");
  await button(page, "Create").click();
  await shows(page, ".problem", [expect.stringMatching(/no session was made.*out of cheese/s)]);
  expect(git("branch", "--format=%(refname:short)")).toBe("main\n");

  await setUpWith("echo yes > ready");
  await button(page, "Create").click();
  await promptBox(page).waitFor();
  const [{ worktree, rules, approve }] = await json(["status", "tree"]);
  expect(readFileSync(join(worktree.path, "ready"), "utf8")).toBe("yes\n");
  expect({ approve, ...rules }).toMatchObject({
    approve: "reads",
    allow: ["execute(npm test *)"],
    deny: [containing("<img")],
  });
});

test("a handover to an agent that needs a login or fails to start keeps its form, and its brief for the next try", async () => {
  const others = [
    [testAgent({ needsLogin: true }), "needs a login"],
    [testAgent({ initialize: [{ stderr: `no key ${MARKUP}\n` }, { exit: 1 }] }), `no key ${MARKUP}`],
  ] as const;
  const { tab, run, json, agent } = await rig();
  await run(["prompt", "-s", "work", "the word is otter"]);
  const page = await tab();
  await go(page, `#handover=${(await json(["status", "work"]))[0].activeSessionId}`);
  await textbox(page, "Name").fill("next");
  await textbox(page, "First prompt").fill("carry on");
  for (const [other, words] of others) {
    await useCommand(page, other.commandLine);
    await button(page, "Hand over").click();
    await shows(page, "form .problem", [containing(words)]);
    expect(await json(["ls", "--all"])).toHaveLength(1);
  }
  await page.reload();
  await useCommand(page, agent.commandLine);
  await button(page, "Hand over").click();
  await shows(page, ".heading h2, .prompt .text", ["next", "carry on"]);
  expect(agent.prompts().at(-1)).toMatch(/otter.*carry on/s);
});

test("an agent's form names each problem, and is kept through a reload, but for its secret", async () => {
  const { tab, url, json } = await rig();
  const page = await tab();
  const properties = {
    code: { type: "string", minLength: 3 },
    day: { type: "string", format: "date" },
    token: { type: "string", _meta: { codex: { isSecret: true } } },
  };
  const requestedSchema = { type: "object", properties, required: ["token"] };
  await send(
    page,
    agentScript([{ request: "elicitation/create", params: { mode: "form", message: "Which?", requestedSchema } }]),
  );
  const field = (name: string) => page.locator(".question").getByLabel(name, { exact: true });
  await field("token").fill("hunter2");
  await field("code").fill("ab");
  await field("day").fill("2026-02-30");
  expect(await field("token").getAttribute("type")).toBe("password");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("hunter2");
  await page.reload();
  await button(page, "Submit").click();
  await shows(page, ".field .problem", [
    "code takes at least 3 characters",
    containing("day takes a date"),
    "token needs a value",
  ]);
  await field("code").and(page.locator(":focus")).waitFor();

  const [{ activeSessionId: session, permissions }] = await json(["status", "work"]);
  const target = { id: "1", session, question: permissions[0].requestId };
  const fill = { type: "fill", ...target, content: { day: "soon", token: "t" } };
  expect(await post(url, "actions", fill)).toMatchObject({ code: "invalid_form" });
  for (const [path, type] of [
    ["actions", "allow_and_save"],
    ["queries", "rules_to_save"],
    ["queries", "session_defaults"],
  ])
    expect(await post(url, path, { type, ...target, rules: ["execute"], cwd: "/" }, "wrong")).toMatchObject({
      status: 401,
    });

  for (const [name, value] of Object.entries({ code: "abc", day: "2026-02-28", token: "t" }))
    await field(name).fill(value);
  await button(page, "Submit").click();
  await shows(page, ANSWERS, [containing('"content":{"code":"abc","day":"2026-02-28","token":"t"}')]);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).not.toContain("2026-02-28");
});

test("a value that misses its field's pattern is kept from the agent, and no pattern stalls the console", async () => {
  const { tab } = await rig();
  const page = await tab();
  const properties = {
    slow: { type: "string", pattern: "^(a+)+$" },
    broken: { type: "string", pattern: "(" },
    ticket: { type: "string", title: "Ticket", pattern: "^[A-Z]+\\-\\d+$" },
  };
  const params = { mode: "form", message: "Which?", requestedSchema: { type: "object", properties } };
  await send(page, agentScript([{ request: "elicitation/create", params }]));
  const content = { slow: `${"a".repeat(64)}!`, broken: "b", ticket: "AB-1" };
  const field = (name: string) => page.locator(".question").getByLabel(name);
  for (const [name, value] of Object.entries({ ...content, ticket: "ab" })) await field(name).fill(value);
  await button(page, "Submit").click();
  await shows(page, `.question .problem, ${ANSWERS}`, [containing("Ticket takes text that matches ^[A-Z]+")]);
  await field("Ticket").fill(content.ticket);
  await button(page, "Submit").click();
  await shows(page, ANSWERS, [containing(JSON.stringify(content))]);
});

test("an answer that lost to another tab's says so, and a long diff can be read whole before Allow", async () => {
  const { tab } = await rig();
  const [one, two] = [await tab(), await tab()];
  const lines = (word: string) =>
    Array.from({ length: 90 }, (_, at) => (at % 30 === 15 ? `${word}${at}` : `line ${at}`));
  const content = [{ type: "diff", path: "a.txt", oldText: lines("old").join("\n"), newText: lines("new").join("\n") }];
  const edit = { sessionUpdate: "tool_call", toolCallId: "t", title: "Edit", kind: "edit", content };
  await send(one, agentScript([{ update: edit }, { permission: { toolCallId: "t", kind: "edit", title: MARKUP } }]));
  await button(one, "There is more. Show all of it").click();
  await shows(one, ".preview", [expect.stringMatching(/new15.*new45.*new75/s)]);
  expect(await one.locator(".preview").evaluate((box) => box.scrollHeight - box.clientHeight)).toBeLessThan(2);

  await one.route("**/api/actions", async (route) => {
    await button(two, "Always allow").click();
    await shows(one, ".question", []);
    await route.continue();
  });
  await one
    .locator(".question")
    .getByRole("button", { name: /Reject|Deny/ })
    .click();
  await shows(one, ".late-answer :is(strong, p)", [
    "Your answer was not used",
    MARKUP,
    "It was already allowed elsewhere (Always allow).",
  ]);
  await shows(one, ANSWERS, ["always"]);
  await button(one, "Dismiss").click();
  await shows(one, ".late-answer", []);
});
