/** The `worktree` key of a project's file. Its paths begin at that file, and the daemon's at the checkout's root. */
import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { shellQuote } from "./agent-command.js";
import type { JsonValue } from "./json-value.js";
import type { WorktreeSetup } from "./types.js";

export function readWorktree(value: JsonValue): WorktreeSetup {
  const { copy, setup } = value.fields(["copy", "setup"]);
  const directory = dirname(value.source.path);
  const root = checkoutRoot(directory) ?? directory;
  const enter = directory === root ? "" : `cd ${shellQuote(`./${relative(root, directory)}`)} || exit; `;
  return {
    ...(copy && { copy: copy.items().map((item) => readEntry(item, root)) }),
    ...(setup && { setup: enter + setup.text() }),
  };
}

function readEntry(item: JsonValue, root: string): string {
  const path = relative(root, item.path());
  const parts = path.split(sep);
  if (path === "" || parts[0] === ".." || parts.includes(".git")) {
    throw item.error("must be inside the checkout, and not in .git.", "Have the set-up command fetch anything else.");
  }
  return path;
}

function checkoutRoot(directory: string): string | undefined {
  if (existsSync(join(directory, ".git"))) return directory;
  return directory === dirname(directory) ? undefined : checkoutRoot(dirname(directory));
}
