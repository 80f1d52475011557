import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installedCommand, withHook, withoutHook } from "../../apps/cli/src/hooks/settings-text.js";
import { shellQuote } from "../../apps/cli/src/output/text.js";
import { sandbox } from "../cli/sandbox.js";

const hook = { event: "Stop", tail: "hook claude Stop" };
const ours = `holdfast ${hook.tail}`;

test.for(["/src/holdfast/notify.sh", "~/bin/holdfast-and-beep", "~/bin/my-holdfast"])(
  "the user's own %s is neither replaced nor removed",
  (program) => {
    const text = withHook("{}", hook, `${program} ${hook.tail}`, 15);
    expect(withoutHook(withHook(text, hook, ours, 15), hook)).toBe(text);
  },
);

test("our command is known again under a path with a quote and a space", () => {
  const command = `${shellQuote("/Jo's work/holdfast.js")} --home ${shellQuote("/Jo's home")} ${hook.tail}`;
  expect(installedCommand(withHook("{}", hook, command, 15), hook)).toBe(command);
});

test.for(['{"hooks": /* mine */ {}}', '{"hooks": {"Stop" /* mine */: []}}'])("%s keeps its comment", (text) => {
  expect(withoutHook(withHook(text, hook, ours, 15), hook)).toBe(text);
});

test("a chain of links is followed to a file that is yet to be made", async () => {
  const { run, root } = sandbox();
  const at = (name) => join(root, name);
  fs.mkdirSync(at("dotfiles/claude"), { recursive: true });
  fs.symlinkSync("dotfiles/claude", at(".claude"));
  fs.symlinkSync("../second", at(".claude/settings.json"));
  fs.symlinkSync("real", at("dotfiles/second"));
  await run(["hooks", "install", "claude"]);
  expect(fs.readFileSync(at("dotfiles/real"), "utf8")).toContain(hook.tail);
});

test("a hard link stays one", async () => {
  const { run, root } = sandbox();
  const [file, twin] = [join(root, "settings.json"), join(root, "twin")];
  fs.writeFileSync(file, "{}");
  fs.linkSync(file, twin);
  await run(["hooks", "install", "claude", "--settings", file]);
  expect(fs.readFileSync(twin, "utf8")).toContain(hook.tail);
  await run(["hooks", "uninstall", "claude", "--settings", file]);
  expect(fs.readFileSync(twin, "utf8")).toBe("{}");
});

test("a holdfast that only npx puts on PATH is not relied on", async () => {
  const { json, root } = sandbox();
  const bin = join(root, "node_modules/.bin");
  fs.mkdirSync(bin, { recursive: true });
  fs.writeFileSync(join(bin, "holdfast"), "", { mode: 0o755 });
  const [{ events }] = await json(["hooks", "install", "claude"], { env: { PATH: bin } });
  expect(events.Stop).toMatch(/^'?\//);
});
