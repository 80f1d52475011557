import { hostFilter } from "./command-line/command-spec.js";
import { parseInvocation, wantsJson, wantsResult } from "./command-line/parse.js";
import { COMMANDS } from "./commands/table.js";
import { Context } from "./context.js";
import { describeFailure, EXIT } from "./failure.js";
import { Output } from "./output/output.js";
import { shellQuote, withFlags } from "./output/text.js";
import { unhandledSignal } from "./waiting.js";

/** Runs one command line and gives its exit code. `programUrl` is the built program's own file. */
export async function main(argv: string[], programUrl: string): Promise<number> {
  const reports = wantsResult(argv);
  const output = new Output(!reports && wantsJson(argv), reports);
  const results = reports ? new (await import("./output/results.js")).Results(output) : undefined;
  let context: Context | undefined;
  try {
    const invocation = await parseInvocation(argv, COMMANDS);
    if (invocation.type === "help") {
      const help = (await import("./output/help.js")).helpText(invocation.topic);
      output.result({ help }, help);
      return EXIT.done;
    }
    context = new Context(invocation.command.name, invocation.options, invocation.args, output, programUrl);
    context.results = results;
    const { ephemeral } = invocation.options;
    if (ephemeral) (await import("./ephemeral.js")).checkEphemeral(context);
    if (invocation.options.home !== undefined) {
      const flags = `--home ${shellQuote(context.home)}`;
      output.addressHints = (text) => withFlags(text, flags);
    }
    // These have something to do before the process ends, whatever ends it.
    const signalled = reports || ephemeral ? [unhandledSignal()] : [];
    if (invocation.options.host !== undefined)
      await Promise.race([context.reachHost(await hostFilter(COMMANDS)), ...signalled]);
    const exitCode = await Promise.race([invocation.command.run(context), output.readerGone, ...signalled]);
    results?.finish(context.subject);
    return exitCode ?? EXIT.done;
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
    let explained = context ? await (await import("./explain.js")).explain(failure, context) : failure;
    if (context?.temporary) explained = (await import("./ephemeral.js")).withoutSessionAdvice(explained);
    results?.finish(context?.subject, explained, failure);
    output.failure(explained);
    return failure.exitCode;
  } finally {
    await context?.dispose();
    await output.flushed();
  }
}
