import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "vitest";
import { withRepository } from "../cli/repository.js";
import { CLI, sandbox } from "../cli/sandbox.js";
import { codeBlocks, inRoot, under } from "./pages.js";

const STAND_IN = join(import.meta.dirname, "stand-in.mjs");

/** Someone who follows the manual in a repository, with the command, the SDK, and stand-ins for three agents. */
export function reader() {
  const box = withRepository(sandbox());
  const { root, node } = box;
  const [bin, config, modules] = ["bin", ".config/holdfast", "node_modules/@holdfast"].map((path) => join(root, path));
  for (const folder of [bin, config, modules]) mkdirSync(folder, { recursive: true });
  const programs = { holdfast: CLI, "claude-agent-acp": STAND_IN, "codex-acp": STAND_IN, opencode: STAND_IN };
  for (const [name, file] of Object.entries(programs))
    writeFileSync(join(bin, name), `#!/bin/sh\nexec "${process.execPath}" "${file}" "$@"\n`, { mode: 0o755 });
  for (const path of [...under("packages"), "apps/cli"]) symlinkSync(inRoot(path), join(modules, basename(path)));
  const env = { PATH: `${bin}:${box.env.PATH}`, TMPDIR: root };

  /** Does with a block what a reader would, and gives its stdout. */
  async function run({ language, code }: { language: string; code: string }): Promise<string> {
    if (language === "jsonc") {
      writeFileSync(join(config, "config.jsonc"), code);
      return "";
    }
    const file = join(root, language === "sh" ? "block.sh" : "app.mjs");
    writeFileSync(file, code);
    const { done } =
      language === "sh" ? node(["-eo", "pipefail", file], { execPath: "bash", env }) : node([file], { env });
    const result = await done;
    expect(result.code, `${code}\n${result.stdout}${result.stderr}`).toBe(0);
    return result.stdout;
  }

  /** Runs all of a page's blocks, in order. */
  async function follow(page: string): Promise<string[]> {
    const outputs = [];
    for (const block of codeBlocks(page)) outputs.push(await run(block));
    return outputs;
  }
  return { ...box, env, holdfast: box.run, run, follow };
}
