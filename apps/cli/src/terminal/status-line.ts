import type { SessionStatus } from "@holdfast/agent-connection";
import { settingValues } from "../output/settings-text.js";
import { age, agentName, label, usageText } from "../output/status-text.js";
import { paint } from "../output/style.js";
import { oneLine, shorten } from "../output/text.js";

export const SPINNER_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const MAX_AGENT_LENGTH = 24;

/** What a session is at while a turn runs or waits. */
export interface Activity {
  doing: string;
  since: string | undefined;
  /** Text is typed, which could go into this turn. */
  isTyping?: boolean;
}

export function busyLine({ doing, since, isTyping }: Activity, columns: number): string {
  const frame = SPINNER.charAt(Math.floor(Date.now() / SPINNER_MS) % SPINNER.length);
  const choices = isTyping ? "Enter queues · Ctrl-S steers" : "Ctrl-C cancels · Ctrl-D leaves it running";
  const keys = `${since ? ` ${age(since)}` : ""} · ${choices}`;
  const room = columns - 3;
  const what = shorten(doing, Math.max(room - keys.length, Math.floor(room / 2)));
  return `${paint("cyan", frame)} ${what}${paint("dim", shorten(keys, room - what.length))}`;
}

export function idleLine(status: SessionStatus, columns: number): string {
  const state = !["idle", "busy", "starting"].includes(status.state) && status.state;
  const agent = shorten(status.agent?.name ?? agentName(status), MAX_AGENT_LENGTH);
  const settings = settingValues(status).flatMap(({ key, value }) => (key === "model" || key === "mode" ? value : []));
  const facts = oneLine([label(status), state, agent, ...settings, usageText(status)].filter(Boolean).join(" · "));
  const keys = " · Ctrl-D leaves";
  return paint("dim", shorten(facts, columns - 1 - keys.length) + keys);
}
