import type { Checkpoint, PermissionRequest, SessionStatus } from "@holdfast/agent-connection";
import { formatAgent } from "../command-line/agent-command.js";
import { describeField, type Field, formFields } from "../terminal/form.js";
import { table } from "./table.js";
import { asText, oneLine, sessionArgument, shellQuote } from "./text.js";

const MAX_CHOICES_SHOWN = 8;
const AGE_UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
] as const;

/** What a command line calls the session. */
export function label({ name, activeSessionId }: SessionStatus): string {
  return name ?? activeSessionId;
}

/** The time since `timestamp`, in its largest unit. */
export function age(timestamp: string): string {
  return span(Date.now() - Date.parse(timestamp));
}

function span(ms: number): string {
  const seconds = Math.max(0, ms / 1000);
  const [unit, size] = AGE_UNITS.find(([, size]) => seconds >= size) ?? ["s", 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

export function permissionTitle({ toolCall, form }: PermissionRequest): string {
  return asText(form?.message ?? toolCall.title ?? toolCall.toolCallId);
}

export function answerHint(session: string, request: PermissionRequest): string {
  const which = `${sessionArgument(session)} ${shellQuote(request.requestId)}`;
  const fields = formFields(request) ?? [];
  const flags = fields.map(({ key }) => ` --field ${shellQuote(`${oneLine(key)}=VALUE`)}`).join("");
  const hint = `To answer: holdfast approve ${which}${flags}\n       or: holdfast deny ${which}`;
  return fields.length > 0 ? `${fieldList(fields)}\n${hint}` : hint;
}

export function fieldList(fields: readonly Field[]): string {
  return table(fields.map((field) => ["", field.key, describeField(field), field.description ?? ""]));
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

export function usageText({ usage }: SessionStatus): string {
  const { used, size, totalTokens, cost } = usage ?? {};
  const count = (tokens: number): string => (tokens < 10_000 ? String(tokens) : `${Math.round(tokens / 1000)}k`);
  const tokens = used === undefined ? totalTokens && count(totalTokens) : count(used) + (size ? `/${count(size)}` : "");
  return [tokens && `${tokens} tokens`, cost && `${cost.amount.toFixed(2)} ${cost.currency}`]
    .filter(Boolean)
    .join(", ");
}

function settingRows(status: SessionStatus): [string, string][] {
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

export function agentName({ agent, external }: SessionStatus): string {
  return external?.provider ?? formatAgent(agent);
}

export function checkpointText({ git, gitProblem, note }: Checkpoint): string {
  const place = git
    ? `${git.head?.slice(0, 12) ?? "no commit"} with ${git.changedCount} changed`
    : (gitProblem ?? "no repository");
  return note ? `${place}: ${note}` : place;
}

export function statusText(status: SessionStatus): string {
  const { failure, skippedLines, lastOutputAt, cancelRequestedAt, queuedPrompts } = status;
  const rows: [string, string | number | null | false | undefined][] = [
    ["name", label(status)],
    ["state", status.state],
    ["directory", status.cwd],
    ["agent", agentName(status)],
    ["its session", status.external?.sessionId],
    ["transcript", status.external?.transcriptPath],
    ["approve", !status.external && status.approve],
    ...settingRows(status),
    ["MCP servers", status.mcp?.servers.join(", ")],
    ["usage", usageText(status)],
    ["parks after", status.canRestore && status.parkAfterMs && `${span(status.parkAfterMs)} idle`],
    ["checkpoints", status.episode?.checkpoints],
    ["handovers", status.episode?.handovers],
    ["agent pid", status.agentPid],
    ["holder pid", status.holderPid],
    ["holder", status.unreachable && "alive, but does not answer"],
    ["restore", status.restore],
    ["queued", queuedPrompts],
    ["last output", lastOutputAt && `${age(lastOutputAt)} ago`],
    ["cancel", cancelRequestedAt && `sent ${age(cancelRequestedAt)} ago, and not answered`],
    ...status.permissions.map((each): [string, string] => ["permission", `${each.requestId} ${permissionTitle(each)}`]),
    ["failure", failure && `${failure.code}: ${failure.detail}`],
    ["skipped lines", skippedLines.count && `${skippedLines.count}, the first: ${skippedLines.sample[0] ?? ""}`],
  ];
  const fields = table(rows.filter(([, value]) => value).map(([name, value]) => [name, String(value)]));
  return status.stderrTail ? `${fields}\nstderr\n${status.stderrTail.trimEnd()}` : fields;
}
