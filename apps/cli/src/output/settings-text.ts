import type { SessionStatus } from "@holdfast/agent-connection";
import { identifyAgent } from "@holdfast/agents";
import { table } from "./table.js";

const MAX_CHOICES_SHOWN = 8;

/** Each option with its value and choices, and what is wanted of the agent beyond them. */
export function describeSettings({ settings, state }: SessionStatus): string {
  const { wanted = {}, offered = [] } = settings ?? {};
  const rest = new Map(Object.entries(wanted));
  const rows = offered.map(({ id, category, value, choices }) => {
    const key = rest.has(id) ? id : (category ?? id);
    const next = rest.get(key) ?? value;
    rest.delete(key);
    return [id, next === value ? value : `${value} (wanted: ${next})`, choices.map((each) => each.value).join(", ")];
  });
  for (const [key, value] of rest) rows.push([key, `(wanted: ${value})`]);
  if (rows.length > 0) return table([["KEY", "VALUE", "CHOICES"], ...rows]);
  return state === "new" ? "The agent tells its options once it has started." : "The agent offers no options.";
}

/** The agent's options as it last told them, and those that wait for its next start. */
export function settingValues({ settings }: SessionStatus): { key: string; value: string; choices: string[] }[] {
  const wanted = new Map(Object.entries(settings?.wanted ?? {}));
  const offered = (settings?.offered ?? []).map(({ id, category, value, choices }) => {
    wanted.delete(id);
    wanted.delete(category ?? id);
    return { key: id, value, choices: choices.map((choice) => choice.value) };
  });
  return [...offered, ...[...wanted].map(([key, value]) => ({ key, value, choices: [] }))];
}

export function settingRows(status: SessionStatus): [string, string][] {
  const { wanted = {}, offered = [] } = status.settings ?? {};
  return settingValues(status).map(({ key, value, choices }) => {
    const next = wanted[key] ?? wanted[offered.find(({ id }) => id === key)?.category ?? key];
    const others = choices.filter((choice) => choice !== value);
    const more = others.length > MAX_CHOICES_SHOWN ? `, and ${others.length - MAX_CHOICES_SHOWN} more` : "";
    const notes = [
      typeof next === "string" && next !== value && `${next} from the next start`,
      others.length > 0 && `or ${others.slice(0, MAX_CHOICES_SHOWN).join(", ")}${more}`,
    ].filter(Boolean);
    return [key, notes.length > 0 ? `${value} (${notes.join("; ")})` : value];
  });
}

export function mcpRows({ mcp, agent }: SessionStatus): [string, string | undefined][] {
  const dropped = mcp?.dropped;
  const kept = mcp?.servers.filter((name) => !dropped?.servers.includes(name)).join(", ");
  const condition = identifyAgent(agent?.command)?.folderTrust ? " (only if the agent trusts the directory)" : "";
  return [
    ["MCP servers", kept && kept + condition],
    ["MCP left out", dropped && `${dropped.servers.join(", ")}. ${dropped.reason}`],
  ];
}
