import { parseArgs } from "node:util";
import { providerNamed } from "../hooks/providers.js";
import { type CommandTable, groupOf, optionsToRead } from "./command-spec.js";
import { type OptionSpecs, type Options, SHARED_OPTIONS } from "./options.js";

/**
 * As much of a `hook` command line as can be read, however wrong its options are. For any other command, nothing:
 * the word alone proves none, as a prompt may hold it.
 */
export async function hookInvocation(
  argv: string[],
  table: CommandTable,
): Promise<{ options: Options; args: string[] } | undefined> {
  const at = argv.lastIndexOf("hook");
  if (at === -1) return;
  // The failure may be that a command's file cannot be loaded.
  const specs = await optionsToRead(argv, table).catch((): OptionSpecs => SHARED_OPTIONS);
  const { values, tokens } = parseArgs({ args: argv, options: specs, strict: false, tokens: true });
  const words = tokens.filter((token) => token.kind === "positional");
  const before = words.filter(({ index }) => index < at);
  const args = words.filter(({ index }) => index > at).map(({ value }) => value);
  const hook = { options: typeof values.home === "string" ? { home: values.home } : {}, args };
  if (words[0]?.value === "hook") return hook;
  if (before.some(({ value }) => groupOf(table, value).size > 0)) return;

  // An unknown option's value passes for a word, and so does the rest of a path that was not quoted.
  const optionBefore = (word: (typeof words)[number]): string | undefined => {
    const token = tokens[tokens.indexOf(word) - 1];
    return token?.kind === "option" ? token.name : undefined;
  };
  const mayBeValue = (word: (typeof words)[number]): boolean => {
    const name = optionBefore(word);
    return name !== undefined && !Object.hasOwn(specs, name);
  };
  if (words.some(({ index }) => index === at) && before.every(mayBeValue)) return hook;
  // With no word before it, `hook` was taken for the value of an option that has lost its own.
  const [first] = before;
  const isExplained = !first || mayBeValue(first) || optionBefore(first) === "home";
  return isExplained && args.length <= 2 && providerNamed(args[0]) ? hook : undefined;
}
