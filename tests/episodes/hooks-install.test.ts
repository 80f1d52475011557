import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../cli/sandbox.js";

const THEIRS = '{"matcher": "", "hooks": [{"type": "command", "command": "say && holdfast hook claude Stop"}]}';
const COMMENTED = `// top\n{\n  "model": "m", // why\n  "hooks": { /* mine */\n    "Stop": [\n      ${THEIRS} // theirs\n    ]\n  },\n  "big": 12345678901234567890 // last\n}\n`;

const withoutComments = (text) => JSON.parse(text.replace(/^\ufeff|\/\/ \w+|\/\* \w+ \*\//g, ""));

test.for([
  ["comments", COMMENTED],
  ["a BOM, tabs and CRLF", `\ufeff${COMMENTED.replaceAll("  ", "\t").replaceAll("\n", "\r\n")}`],
  ["one line", `{"a":"é","hooks":{"Stop":[${THEIRS}]}}`],
  ["a comment after its last setting", '{\n    "a": 1 // one\n}'],
  ["only a comment", "{ // nothing\n}"],
  ["nothing", "{}\n"],
])("a file with %s is installed into once, and comes back byte for byte", async ([, text]) => {
  const { json, root } = sandbox();
  const file = join(root, "settings.json");
  const hooks = async (verb) => (await json(["hooks", verb, "claude", "--settings", file]))[0];
  writeFileSync(file, text);
  expect(await hooks("install")).toMatchObject({ installed: true, changed: true });
  const installed = readFileSync(file, "utf8");
  expect(withoutComments(installed)).toMatchObject({
    ...withoutComments(text),
    hooks: { PreCompact: [{ hooks: [{ timeout: 15 }] }] },
  });
  expect(text.includes("\r\n") && /[^\r]\n/.test(installed)).toBe(false);
  expect(await hooks("install")).toMatchObject({ installed: true, changed: false });
  expect(await hooks("uninstall")).toMatchObject({ installed: false, changed: true });
  expect(readFileSync(file, "utf8")).toBe(text);
});

test("a hook that the user put beside ours stays", async () => {
  const { run, root } = sandbox();
  const file = join(root, "settings.json");
  const [ours, theirs] = ["holdfast hook claude Stop", "say"].map((command) => ({ type: "command", command }));
  const Stop = [{ hooks: [ours, theirs] }, { hooks: [ours] }, { matcher: "x", hooks: [ours] }];
  writeFileSync(file, JSON.stringify({ hooks: { Stop } }, null, 2));
  await run(["hooks", "uninstall", "claude", "--settings", file]);
  expect(JSON.parse(readFileSync(file, "utf8")).hooks.Stop).toEqual([{ hooks: [theirs] }, { matcher: "x", hooks: [] }]);
});

test.for([
  ['{\n"a": 1,\n}', "line 3"],
  ["[]", "one JSON object"],
  ['{"hooks": []}', '"hooks" must be an object'],
  ['{"hooks": {\n"SessionEnd": 1}}', 'line 2: "SessionEnd" must be a list'],
  ['{"hooks": {}, "hooks": {}}', "twice"],
  [Buffer.from('{"a": "é"}', "latin1"), "not UTF-8"],
])("%s is refused and left as it is", async ([text, cause]) => {
  const { run, root } = sandbox();
  const file = join(root, "settings.json");
  writeFileSync(file, text);
  expect(await run(["hooks", "install", "claude", "--settings", file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(readFileSync(file)).toEqual(Buffer.from(text));
});

test("each provider's own file gets a command that works, in its own units, through a link", async () => {
  const { run, json, root, project, env } = sandbox();
  const read = (...path) => JSON.parse(readFileSync(join(...path), "utf8")).hooks;
  await run(["hooks", "uninstall", "codex"]);
  expect(existsSync(join(root, ".codex"))).toBe(false);
  await run(["hooks", "install", "codex", "--project"]);
  expect(read(project, ".codex/hooks.json").SessionEnd[0].hooks[0].timeout).toBe(3);

  const [real, link] = [join(root, "dotfile"), join(root, ".gemini/settings.json")];
  writeFileSync(real, "", { mode: 0o640 });
  mkdirSync(join(root, ".gemini"));
  symlinkSync(real, link);
  await run(["hooks", "install", "gemini"]);
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
  const [{ command, timeout }] = read(real).AfterAgent[0].hooks;
  expect(timeout).toBe(15_000);
  execFileSync("sh", ["-c", `${command} --timeout 60`], {
    input: '{"session_id":"g"}',
    env: { PATH: env.PATH, HOME: root },
  });
  expect(await json(["ls"])).toMatchObject([{ name: "gemini-g" }]);
});
