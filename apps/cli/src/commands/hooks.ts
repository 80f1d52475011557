import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";
import { launcherCommand, launcherPath, writeLauncher } from "../hooks/launcher.js";
import { eventsOf, findProvider, hookName, hookTimes, userSettingsFile } from "../hooks/providers.js";
import { editSettings } from "../hooks/settings-file.js";
import { installedCommand, withHook, withoutHook } from "../hooks/settings-text.js";
import { table } from "../output/table.js";
import { shellQuote } from "../output/text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  project: { type: "boolean", help: "The settings of the project in this directory, not the user's" },
  settings: { type: "string", value: "FILE", help: "This settings file" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const install = defineCommand({
  name: "hooks install",
  args: ["PROVIDER"],
  options: OPTIONS,
  summary: "Add Holdfast's hooks to a provider's settings",
  examples: ["claude --project"],
  localOnly: true,
  run,
});

export const uninstall = defineCommand({
  name: "hooks uninstall",
  args: ["PROVIDER"],
  options: OPTIONS,
  summary: "Take them out again",
  examples: [],
  localOnly: true,
  run,
});

export const status = defineCommand({
  name: "hooks status",
  args: ["PROVIDER"],
  options: OPTIONS,
  summary: "Show which of them are installed",
  examples: [],
  localOnly: true,
  run,
});

/** `install`, `uninstall` and `status`: each reports what the file holds afterwards. */
async function run(context: Context<Own>): Promise<void> {
  const { command, options, output } = context;
  const provider = findProvider(context.args[0]);
  const file = resolve(options.settings ?? (options.project ? provider.projectFile : userSettingsFile(provider)));
  const program = launcherCommand(context.home);
  if (command === "hooks install") writeLauncher(context.home, context.programPath);
  const events: Record<string, string | null> = {};
  const changed = editSettings(file, (before) => {
    let text = before;
    for (const [kind, event] of eventsOf(provider)) {
      const hook = hookName(provider, event);
      const timeout = (hookTimes(kind).timeoutSeconds * 1000) / provider.timeoutUnitMs;
      if (command === "hooks install") text = withHook(text, hook, `${program} ${hook.tail}`, timeout);
      if (command === "hooks uninstall") text = withoutHook(text, hook);
      events[event] = installedCommand(text, hook) ?? null;
    }
    return text;
  });
  const installed = Object.values(provider.events).every((event) => events[event]);
  const upToDate =
    Object.values(events).every((line) => line?.startsWith(`${program} hook `)) &&
    existsSync(launcherPath(context.home));
  const rows = table(Object.entries(events).map(([event, line]) => ["", event, line ?? "not installed"]));
  const verb = command === "hooks status" ? "" : changed ? ": changed" : ": nothing to change";
  output.result({ provider: provider.name, file, installed, upToDate, changed, events }, `${file}${verb}\n${rows}`);
  if (installed && !upToDate) {
    const where = options.settings ? ` --settings ${shellQuote(file)}` : options.project ? " --project" : "";
    const next = output.addressHints(`Update them with: holdfast hooks install ${provider.name}${where}`);
    output.note(`These hooks are an older release's or another home's, or their launcher is missing.\n${next}`);
  }
  if (changed && installed && provider.installNote) output.note(provider.installNote);
}
