import { complete } from "../command-line/complete.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { defineCommand } from "./command.js";
import { COMMANDS } from "./table.js";

export const command = defineCommand({
  name: "completions",
  args: ["SHELL", "[WORD...]"],
  options: {},
  summary: "Print the completion script for bash, zsh or fish",
  examples: ["bash >> ~/.bashrc", "zsh >> ~/.zshrc", "fish > ~/.config/fish/completions/holdfast.fish"],
  localOnly: true,
  run,
});

/** Each script only asks this command, with the words up to the cursor, so it never grows stale. */
const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_holdfast() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    COMPREPLY+=("$(printf %q "$word")")
  done < <(holdfast completions bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _holdfast holdfast`,
  zsh: `#compdef holdfast
_holdfast() {
  local -a found
  found=(\${(f)"$(holdfast completions zsh -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _holdfast ]]; then _holdfast; else compdef _holdfast holdfast; fi`,
  fish: `function __holdfast_complete
  set -l before (commandline -opc)
  set -l word (commandline -ct)
  set -l found (holdfast completions fish -- $before[2..] "$word" 2>/dev/null)
  if set -q found[1]
    printf '%s\\n' $found
  else
    __fish_complete_path "$word"
  end
end
complete -c holdfast -f -a '(__holdfast_complete)'`,
};

async function run(context: Context): Promise<void> {
  const [shell = "", ...words] = context.args;
  const script = Object.hasOwn(SCRIPTS, shell) ? SCRIPTS[shell] : undefined;
  if (!script) throw usageError(`completions takes one of ${Object.keys(SCRIPTS).join(", ")}, not: ${shell}`);
  if (words.length === 0) context.output.result({ shell, script }, script);
  else for (const word of await complete(words, COMMANDS, context.options.home)) context.output.result({ word }, word);
}
