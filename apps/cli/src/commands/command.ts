import type { CommandSpec } from "../command-line/command-spec.js";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";

/** The exit code, or nothing for success. */
type Outcome = Promise<number | undefined> | Promise<void>;

export interface Command<Name extends string = string> extends CommandSpec {
  name: Name;
  run(context: Context): Outcome;
}

/** Gives `run` the values of `options`, typed. */
export function defineCommand<Name extends string, const Specs extends OptionSpecs>(
  command: CommandSpec & {
    name: Name;
    options: Specs;
    run: (context: Context<OptionValues<NoInfer<Specs>>>) => Outcome;
  },
): Command<Name> {
  return command as Command<Name>;
}
