import { readFileSync } from "node:fs";
import { Context } from "./context.js";
import { describeFailure, EXIT } from "./failure.js";
import { Output } from "./output.js";
import { parseInvocation, wantsJson } from "./parse.js";

/** Runs one command line and gives its exit code. `programUrl` is the built program's own file. */
export async function main(argv: string[], programUrl: string): Promise<number> {
  const output = new Output(wantsJson(argv));
  let context: Context | undefined;
  try {
    const invocation = parseInvocation(argv);
    if (invocation.type === "help") {
      const help = (await import("./help.js")).helpText(invocation.topic);
      output.result({ help }, help);
      return EXIT.done;
    }
    if (invocation.type === "version") {
      const { version } = JSON.parse(readFileSync(new URL("../package.json", programUrl), "utf8"));
      output.result({ version }, version);
      return EXIT.done;
    }
    context = new Context(invocation.options, invocation.args, output, programUrl);
    const { run } = await invocation.command.load();
    return (await Promise.race([run(context), output.readerGone])) ?? EXIT.done;
  } catch (error) {
    const failure = describeFailure(error);
    output.failure(context ? await (await import("./explain.js")).explain(failure, context) : failure);
    return failure.exitCode;
  } finally {
    await context?.dispose();
    await output.flushed();
  }
}
