import { delimiter, resolve } from "node:path";
import { resolveHome } from "@holdfast/agent-connection";
import { findProgram } from "@holdfast/config";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";
import { eventsOf, findProvider, hookTimes, userSettingsFile } from "../hooks/providers.js";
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
  const program = hookProgram(context);
  const events: Record<string, string | null> = {};
  const changed = editSettings(file, (before) => {
    let text = before;
    for (const [kind, event] of eventsOf(provider)) {
      const hook = { event, tail: `hook ${provider.name} ${event}` };
      const timeout = (hookTimes(kind).timeoutSeconds * 1000) / provider.timeoutUnitMs;
      if (command === "hooks install") text = withHook(text, hook, `${program} ${hook.tail}`, timeout);
      if (command === "hooks uninstall") text = withoutHook(text, hook);
      events[event] = installedCommand(text, hook) ?? null;
    }
    return text;
  });
  const installed = Object.values(events).every(Boolean);
  const rows = table(Object.entries(events).map(([event, line]) => ["", event, line ?? "not installed"]));
  const verb = command === "hooks status" ? "" : changed ? ": changed" : ": nothing to change";
  output.result({ provider: provider.name, file, installed, changed, events }, `${file}${verb}\n${rows}`);
  if (changed && installed && provider.installNote) output.note(provider.installNote);
}

/** Codex asks for trust again when a command changes, so it names no version or release if it can help it. */
function hookProgram({ home, programPath }: Context): string {
  // What npx and npm's scripts add to PATH will not be on the provider's.
  const lasting = (process.env.PATH ?? "").split(delimiter).filter((entry) => !entry.includes("node_modules"));
  const program = findProgram("holdfast", lasting.join(delimiter)) ? "holdfast" : shellQuote(programPath);
  const isDefault = home === resolveHome(undefined, { ...process.env, HOLDFAST_HOME: undefined });
  return isDefault ? program : `${program} --home ${shellQuote(home)}`;
}
