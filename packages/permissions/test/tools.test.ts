import { expect, test } from "vitest";
import { judge, narrowestRules, parseRule, RuleSyntaxError } from "../src/index.js";
import { contextOf, edit, run } from "./fixtures.js";

const RULES = {
  allow: [
    "edit(src/**)",
    "move(src/)",
    "search(**)",
    "read(~/notes/*.{md,txt})",
    "execute(npm test *)",
    "fetch(*.example.com)",
    "mcp(git_hub/*)",
  ],
  deny: [
    "edit(**/.env)",
    "edit(vault/**)",
    "move(src/keep/a)",
    "execute(git push *)",
    "fetch(bad.example.com)",
    "mcp(*/delete_*)",
  ],
};
const fetch = (url) => ({ kind: "fetch", rawInput: { url } });
const move = (rawInput) => ({ kind: "move", rawInput });
const patch = (header) => ({ kind: "edit", rawInput: { patchText: `*** Update File: src/a\n*** ${header}\n` } });

test.each([
  ["allow", edit("src/a.ts", "/project/src/new/.b", "lib/../src/c", "alias/d", "/shortcut/src/e")],
  ["unmatched", edit("src/a.ts", "README.md")],
  ...["src/../a", "srcs/a", "/src/a", "src/out/a", "src/dangling", "src/out/../a", "alias/../a"].map((path) => [
    "unmatched",
    edit(path),
  ]),
  ...[".env", "src/a/.env", "src/env", "vault/a", "/mnt/vault/a"].map((path) => ["deny", edit("src/a", path)]),
  ...["src/loop", "src/locked/a", "~other/a", 7, "src/".repeat(2000)].map((path) => ["doubt", edit(path)]),
  ["doubt", { kind: "edit", title: "src/a.ts" }],
  ["deny", { ...edit("src/a"), rawInput: { file_path: ".env" } }],
  ["deny", { ...edit("src/a"), content: [{ type: "diff", path: "/project/.env" }] }],
  ["allow", patch("Add File: src/b")],
  ["deny", patch("Move to: .env")],
  ["allow", { kind: "edit", rawInput: { filepath: "a, b", files: [{ filePath: "/project/src/a" }] } }],
  ["unmatched", { kind: "edit", rawInput: { files: [{ filePath: "src/a", movePath: "b" }] } }],
  ["allow", move({ source: "src/a", destination: "src/b" })],
  ["unmatched", move({ source: "src/a", destination: "b" })],
  ["doubt", move({ source: "src/a" })],
  ["doubt", move({ source: "src/keep", destination: "src/b" })],
  ["allow", { kind: "search", rawInput: { pattern: "*.ts" } }],
  ["unmatched", { kind: "search", rawInput: { pattern: "/etc/*" } }],
  ["allow", { kind: "read", rawInput: { path: "/home/user/notes/a.txt" } }],
  ["unmatched", { kind: "read", rawInput: { path: "~/notes/old/a.txt" } }],
  ["allow", fetch("https://Docs.Example.com:8443/a")],
  ["unmatched", fetch("https://docs.example.com@example.org/.example.com")],
  ["deny", fetch("https://BAD.example.com./")],
  ["doubt", fetch("docs.example.com")],
  ["doubt", fetch("https://docs.example.com\\@bad.example.com/")],
  ["doubt", { kind: "execute", title: "npm test" }],
  ["doubt", run(7)],
  ["allow", run(["bash", "-lc", "npm test"])],
  ["allow", run(["npm", "test", "; git push"])],
  ["deny", run("git", { args: ["push"] })],
  ["unmatched", run("npm test", { env: { PATH: "/tmp" } })],
  ["allow", run("npm test > log", { cwd: "/project", workdir: "src" })],
  ["unmatched", run("npm test > src/log", { cwd: "/tmp" })],
  ...[undefined, "other", "shell", "mcp"].map((kind) => ["doubt", { ...run("npm test"), kind }]),
  ["unmatched", { kind: "think" }],
])("%s: %j", (effect, tool) => {
  expect(judge(RULES, tool, contextOf()).effect).toBe(effect);
  expect(judge(RULES, tool, contextOf(undefined, "/shortcut")).effect).toBe(effect);
});

test("an allow rule for `other` vouches for such tools, unless their input is what a rule denies", () => {
  const rules = { allow: ["other"], deny: ["execute(git push *)"] };
  expect(judge(rules, { kind: "other" }, contextOf()).effect).toBe("allow");
  expect(judge(rules, { ...run("git push"), kind: "other" }, contextOf()).effect).toBe("doubt");
  expect(judge(rules, {}, contextOf()).effect).toBe("doubt");
});

const gemini = (title, text) => ({
  kind: "execute",
  title,
  content: [{ type: "content", content: { type: "text", text } }],
});
const MCP = {
  claude: (tool) => ({ kind: "other", _meta: { claudeCode: { toolName: `mcp__git_hub__${tool}` } } }),
  qwen: (tool) => ({ kind: "other", _meta: { toolName: `mcp__git_hub__${tool}` } }),
  codex: (tool) => ({ kind: "execute", rawInput: { server: "git_hub", tool }, _meta: { is_mcp_tool_call: true } }),
  gemini: (tool) => ({
    kind: "other",
    title: "npm test",
    _meta: { "gemini-cli": { mcp: { server_name: "git_hub", tool_name: tool } } },
  }),
};

test.each([
  ["codex", "allow", run("/bin/zsh -lc 'npm test'")],
  ["codex", "allow", run(`'npm test -t '"'a b'"`)],
  ["codex", "deny", run(`'echo '"'a'; git push"`)],
  ["codex", "unmatched", run("./bash -lc 'npm test'")],
  ["codex", "unmatched", run("bash -lc 'npm test' > log")],
  ["codex", "deny", run("npm test", { url: "https://bad.example.com" })],
  ["claude", "unmatched", run("bash -lc 'npm test'")],
  ["gemini", "allow", gemini("npm test > src/log", "[current working directory /project] (tests)")],
  ["gemini", "unmatched", gemini("npm test > src/log", "[in lib] [background]")],
  ["gemini", "deny", gemini("npm test && git push", "[in lib]")],
  ["copilot", "deny", { ...run("git push"), title: "npm test" }],
  ["copilot", "deny", { kind: "edit", rawInput: { fileName: "/project/.env" } }],
  ["qwen", "allow", { ...run("npm test"), title: "npm test (tests)" }],
  ["opencode", "doubt", { kind: "other", title: "git_hub_list_issues" }],
  ...Object.entries(MCP).flatMap(([agent, call]) => [
    [agent, "allow", call("list_issues")],
    [agent, "deny", call("delete_repo")],
  ]),
])("%s, %s: %j", (agent, effect, tool) => {
  expect(judge(RULES, tool, contextOf(agent)).effect).toBe(effect);
});

test.each([
  [run("npm test -t 'a *' && ls > out"), ["execute(npm test -t 'a *')", "execute(ls)", "edit(out)"]],
  [edit("app/[id]/*.ts", "src/out/a", "./~a"), ["edit(app/\\[id\\]/\\*.ts)", "edit(/etc/conf/a)", "edit(\\~a)"]],
  [{ kind: "search", rawInput: { path: "/project/" } }, ["search(.)"]],
  [fetch("http://[::1]:80/a"), ["fetch([::1])"]],
  [MCP.claude("list"), ["mcp(git_hub/list)"]],
  [run("echo $(date)"), /a substitution/],
  [run("A=1 ls"), /an assignment/],
  [run("ls *.ts"), /not literal/],
  [run("echo 'a\nb'"), /cannot hold/],
  [{ kind: "other" }, /kind other/],
])("the narrowest rules for %j", (tool, expected) => {
  const { rules, reason } = narrowestRules(tool, contextOf("claude"));
  if (expected instanceof RegExp) return expect(reason).toMatch(expected);
  expect(rules).toEqual(expected);
  expect(judge({ allow: rules }, tool, contextOf("claude")).effect).toBe("allow");
});

test.each([
  ["", 0, "Use one of: read,"],
  ["Bash(git:*)", 0, "Write execute(git *)."],
  ["WebFetch(domain:a.com)", 0, "Write fetch(a.com)."],
  ["mcp__db__query", 0, "Write mcp(db/query)."],
  ["execute(git push:*)", 16, "Write execute(git push *)"],
  ["execute(npm test", 16, "Add a )"],
  ["execute()", 8, "Write execute alone"],
  ["execute(a && b)", 10, "its own rule"],
  ["execute(a > b)", 10, "edit rule"],
  ["execute(echo 'a)", 13, "not closed"],
  ["execute(CI=1 a)", 8, "assignment"],
  ["read,edit", 4, "by itself"],
  ["read(a),edit(b)", 7, "by itself"],
  ["edit(*.[ch])", 7, "Write \\["],
  ["edit(*/../a)", 7, "wildcard"],
  ["fetch(https://a.com)", 11, "no scheme"],
  ["mcp(db)", 6, "SERVER/TOOL"],
  ["think(a)", 5, "no pattern"],
  [`edit(${"{a,b}".repeat(6)})`, 30, "Split"],
  ["a".repeat(2000), 1024, "at most"],
])("the rule %j has a fault at %i", (text, offset, advice) => {
  expect(() => parseRule(text)).toThrow(RuleSyntaxError);
  expect(() => parseRule(text)).toThrow(expect.objectContaining({ offset, problem: expect.stringContaining(advice) }));
});

test("an error's message points at the fault", () => {
  expect(() => parseRule("execute(a | b)")).toThrow("\n  execute(a | b)\n            ^");
});

test("a deny or ask rule that names a directory covers what it holds, and an allow rule does not", () => {
  const effectOf = (rules, path) => judge(rules, edit(path), contextOf()).effect;
  expect(effectOf({ deny: ["edit(.git)"] }, ".git/hooks/pre-push")).toBe("deny");
  expect(effectOf({ ask: ["edit(~/.ssh)"] }, "~/.ssh/config")).toBe("ask");
  expect(effectOf({ deny: ["edit(.git)"] }, ".github/a")).toBe("unmatched");
  expect(effectOf({ allow: ["edit(src)"] }, "src/a")).toBe("unmatched");
});
