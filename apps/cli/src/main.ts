import { hostFilter } from "./command-line/command-spec.js";
import { parseInvocation, wantsJson } from "./command-line/parse.js";
import { COMMANDS } from "./commands/table.js";
import { Context } from "./context.js";
import { describeFailure, EXIT } from "./failure.js";
import { Output } from "./output/output.js";
import { shellQuote, withFlags } from "./output/text.js";

/** Runs one command line and gives its exit code. `programUrl` is the built program's own file. */
export async function main(argv: string[], programUrl: string): Promise<number> {
  const output = new Output(wantsJson(argv));
  let context: Context | undefined;
  try {
    const invocation = await parseInvocation(argv, COMMANDS);
    if (invocation.type === "help") {
      const help = (await import("./output/help.js")).helpText(invocation.topic);
      output.result({ help }, help);
      return EXIT.done;
    }
    context = new Context(invocation.command.name, invocation.options, invocation.args, output, programUrl);
    if (invocation.options.home !== undefined) {
      const flags = `--home ${shellQuote(context.home)}`;
      output.addressHints = (text) => withFlags(text, flags);
    }
    if (invocation.options.host !== undefined) await context.reachHost(await hostFilter(COMMANDS));
    return (await Promise.race([invocation.command.run(context), output.readerGone])) ?? EXIT.done;
  } catch (error) {
    const failure = describeFailure(error);
    const hook = await (await import("./command-line/hook-invocation.js")).hookInvocation(argv, COMMANDS);
    if (hook) {
      // A provider takes stdout for words to its model, and some exit codes for an order to go on with the turn.
      const failed = context ?? new Context("hook", hook.options, hook.args, output, programUrl);
      (await import("./lifecycle/failure-journal.js")).recordFailure(failed, failure);
      output.failure(failure, { asJson: false });
      return EXIT.done;
    }
    output.failure(context ? await (await import("./explain.js")).explain(failure, context) : failure);
    return failure.exitCode;
  } finally {
    await context?.dispose();
    await output.flushed();
  }
}
