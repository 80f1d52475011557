import type { Context } from "../context.js";
import { CliError, failureText } from "../failure.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "daemon run",
  args: [],
  options: {},
  summary: "Run the daemon in the foreground",
  examples: [],
  localOnly: true,
  run,
});

async function run({ home, output }: Context): Promise<number> {
  // The client that started this daemon leaves after one line.
  output.outliveReader();
  // The built command is CommonJS, which can load an ES module only in this way.
  const { runDaemon } = await import("@holdfast/daemon").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "addon_not_loaded") throw error;
    const failure = new CliError(error.code, error.message, {
      detail: String(error.cause),
      next: "If this system is one of those, install Holdfast again.",
    });
    // A client takes only the code from stdout, and stderr is the daemon's log.
    if (output.json) output.note(failureText(failure));
    throw failure;
  });
  return runDaemon({ home, json: output.json });
}
