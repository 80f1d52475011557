import type { LogRecord, SessionUpdate } from "@holdfast/agent-connection";
import { fieldsOf } from "../json.js";
import { paint } from "../output/style.js";
import { asText, oneLine, shorten } from "../output/text.js";

const MAX_SHOWN = 6;

interface SlashCommand {
  /** With its slash. */
  name: string;
  about: string;
}

/** The commands that an agent last announced, as completions of what is typed. */
export class SlashCommands {
  #commands: SlashCommand[] | undefined;

  take(update: SessionUpdate): void {
    this.#commands = commandsIn(update) ?? this.#commands;
  }

  /** Agents announce their commands as they start, which may be before the history that a chat shows. */
  async recall(log: AsyncIterable<LogRecord>): Promise<void> {
    let latest: SlashCommand[] | undefined;
    for await (const { event } of log) {
      if (this.#commands) return;
      if (event.type === "acp_updates") for (const update of event.updates) latest = commandsIn(update) ?? latest;
    }
    this.#commands ??= latest;
  }

  /** What Tab adds to `text`: the rest of the only match, or as much as all matches share. */
  completion(text: string): string {
    const [first, ...others] = this.#matches(text).map(({ name }) => name);
    if (first === undefined) return "";
    if (others.length === 0) return `${first.slice(text.length)} `;
    let end = text.length;
    while (end < first.length && others.every((name) => name[end] === first[end])) end++;
    return first.slice(text.length, end);
  }

  /** A line for each command that `text` could become. */
  menu(text: string, columns: number): string[] {
    const matches = this.#matches(text);
    const shown = matches.slice(0, MAX_SHOWN);
    const width = Math.max(...shown.map(({ name }) => name.length));
    const lines = shown.map(({ name, about }) => `  ${name.padEnd(width)}  ${about}`);
    if (matches.length > shown.length) lines.push(`  and ${matches.length - shown.length} more`);
    return lines.map((line) => paint("dim", shorten(line.trimEnd(), columns - 1)));
  }

  #matches(text: string): SlashCommand[] {
    return text.startsWith("/") ? (this.#commands ?? []).filter(({ name }) => name.startsWith(text)) : [];
  }
}

/** An update is as the agent sent it, so it may have any shape. */
function commandsIn(update: SessionUpdate): SlashCommand[] | undefined {
  const { sessionUpdate, availableCommands } = fieldsOf(update);
  if (sessionUpdate !== "available_commands_update" || !Array.isArray(availableCommands)) return undefined;
  return availableCommands.map(fieldsOf).flatMap(({ name, description }) => {
    if (typeof name !== "string") return [];
    return { name: `/${oneLine(name).replace(/^\//, "")}`, about: oneLine(asText(description)) };
  });
}
