import { resolve } from "node:path";
import type { Context } from "../context.js";
import { CliError, usageError } from "../failure.js";
import { sizeText } from "../output/size-text.js";
import { shellQuote } from "../output/text.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "backup",
  args: ["DIR"],
  options: {},
  summary: "Write a consistent copy of the home, while sessions run",
  examples: ["~/backups/holdfast-monday"],
  localOnly: true,
  run,
});

async function run({ args: [given], home, output }: Context): Promise<void> {
  if (!given) throw usageError("backup needs a directory.", "Name a new or empty one: holdfast backup DIR");
  const directory = resolve(given);
  // The built command is CommonJS, which can load an ES module only in this way.
  const { backUpHome } = await import("@holdfast/daemon");
  try {
    const { sessions, bytes } = await backUpHome(home, directory);
    const count = `${sessions} session${sessions === 1 ? "" : "s"}`;
    const next = `Open it with: holdfast --home ${shellQuote(directory)} ls`;
    output.result({ directory, sessions, bytes }, `Copied ${count} (${sizeText(bytes)}) to ${directory}\n${next}`);
  } catch (error) {
    throw new CliError("backup_failed", `No backup was written: ${(error as Error).message}`, {
      detail: `Home: ${home}`,
      next: "Check the home, and name a new or empty directory on a disk with room for the store.",
    });
  }
}
