import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256Of } from "../release/pack.js";
import { type Build, installedBuild, programsOf } from "./build.js";
import { type CommandLine, readCommandLine } from "./command-line.js";

/** The command line of each program, by its name. */
export type CommandLines = Record<string, CommandLine>;

export async function commandLinesOf(build: Build): Promise<CommandLines> {
  const programs = [...programsOf(build)];
  return Object.fromEntries(
    await Promise.all(programs.map(async ([name, file]) => [name, await readCommandLine(name, file)])),
  );
}

/** A release never changes, so what its programs said is kept until the code that asks them changes. */
export async function releasedCommandLines(installed: string): Promise<CommandLines> {
  const cached = join(installed, `commands-${sha256Of(join(import.meta.dirname, "command-line.ts"))}.json`);
  if (!existsSync(cached)) {
    const partial = `${cached}.${process.pid}`;
    writeFileSync(partial, JSON.stringify(await commandLinesOf(installedBuild(installed))));
    renameSync(partial, cached);
  }
  return JSON.parse(readFileSync(cached, "utf8"));
}

/** What the released programs took, and the current ones do not. */
export function lostCommands(released: CommandLines, current: CommandLines): string[] {
  return Object.entries(released).flatMap(([program, commands]) => {
    if (!current[program]) return `the program ${program} is gone`;
    return Object.entries(commands).flatMap(([command, flags]) => {
      const title = `${program} ${command}`.trim();
      const kept = current[program]?.[command];
      if (!kept) return `the command \`${title}\` is gone`;
      return flags.flatMap(({ name, short, takesValue }) => {
        const now = kept.find((each) => each.name === name);
        if (!now) return `\`${title}\` no longer takes ${name}`;
        if (now.takesValue !== takesValue)
          return `\`${title} ${name}\` ${takesValue ? "no longer takes" : "now needs"} a value`;
        return short && now.short !== short ? `\`${title}\` no longer takes ${short} for ${name}` : [];
      });
    });
  });
}
