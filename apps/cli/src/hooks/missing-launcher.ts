import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { CliError } from "../failure.js";
import { launcherCommand, launcherPath } from "./launcher.js";
import { hookName, PROVIDERS, type Provider, userSettingsFile } from "./providers.js";
import { editSettings } from "./settings-file.js";
import { installedCommand } from "./settings-text.js";

/** Hooks whose launcher is gone can journal nothing, so `health` looks for them in the user's and this project's files. */
export function missingLauncherFindings(home: string): Record<"type" | "provider" | "detail" | "next", string>[] {
  if (existsSync(launcherPath(home))) return [];
  return PROVIDERS.flatMap((provider) =>
    [...new Set([userSettingsFile(provider), resolve(provider.projectFile)])]
      .filter((file) => namesLauncher(file, provider, home))
      .map((file) => ({
        type: "hook_launcher_missing",
        provider: provider.name,
        detail: `The hooks in ${file} run ${launcherPath(home)}, which does not exist.`,
        next: `Write it again with: holdfast hooks install ${provider.name}${file === userSettingsFile(provider) ? "" : " --project"}`,
      })),
  );
}

function namesLauncher(file: string, provider: Provider, home: string): boolean {
  let command: string | undefined;
  try {
    editSettings(file, (text) => {
      command = installedCommand(text, hookName(provider, provider.events.turn_end));
      return text;
    });
  } catch (error) {
    // Another program's file that cannot be read is no fault of this home.
    if (!(error instanceof CliError)) throw error;
  }
  return command?.startsWith(`${launcherCommand(home)} hook `) ?? false;
}
