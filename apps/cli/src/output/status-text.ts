import type { AgentInfo, SessionStatus } from "@holdfast/agent-connection";
import { formatAgentCommand } from "@holdfast/config";
import type { Question } from "@holdfast/transcript";
import { changesLine, worktreeRows } from "./changes-text.js";
import { lastTurnText, withoutStderr } from "./outcome-text.js";
import { olderDaemonWarning } from "./policy-text.js";
import { listRules, ruleText } from "./rule-text.js";
import { mcpRows, settingRows } from "./settings-text.js";
import { table } from "./table.js";
import { agentTurnText, taskTexts } from "./work-text.js";

const AGE_UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
] as const;

/** What a command line calls the session. */
export function label({ name, activeSessionId }: Pick<SessionStatus, "name" | "activeSessionId">): string {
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

export function usageText({ usage }: SessionStatus): string {
  const { used, size, totalTokens, cost } = usage ?? {};
  const count = (tokens: number): string => (tokens < 10_000 ? String(tokens) : `${Math.round(tokens / 1000)}k`);
  const tokens = used === undefined ? totalTokens && count(totalTokens) : count(used) + (size ? `/${count(size)}` : "");
  return [tokens && `${tokens} tokens`, cost && `${cost.amount.toFixed(2)} ${cost.currency}`]
    .filter(Boolean)
    .join(", ");
}

export function agentName({ agent, external }: SessionStatus): string {
  return external?.provider ?? formatAgentCommand(agent);
}

export function agentInfoText({ name, title, version }: AgentInfo): string {
  return [title || name, version].filter(Boolean).join(" ");
}

export function isShell({ agent, external }: SessionStatus): boolean {
  return agent === null && !external;
}

/** Each of `details` stands under its question. */
export function statusText(status: SessionStatus, questions: readonly Question[], details: readonly string[]): string {
  const { failure, skippedLines, lastOutputAt, cancelRequestedAt, queuedPrompts } = status;
  const rows: [string, string | number | null | false | undefined][] = [
    ["name", label(status)],
    ["state", status.state],
    ["directory", status.cwd],
    ...worktreeRows(status),
    ["agent", agentName(status)],
    ["agent version", status.agentInfo && agentInfoText(status.agentInfo)],
    ["also works in", status.startup?.additionalDirectories?.join(", ")],
    ["system prompt", status.startup?.systemPrompt && `${status.startup.systemPrompt.length} characters added`],
    ["its session", status.external?.sessionId],
    ["transcript", status.external?.transcriptPath],
    ["approve", !status.external && status.approve],
    ["warning", status.policyWarning ?? olderDaemonWarning(status)],
    ["warning", status.limitWarning],
    ...listRules(status.rules).map((rule): [string, string] => ["rule", ruleText(rule)]),
    ["policy changed", status.policyNotice?.detail],
    ...settingRows(status),
    ...mcpRows(status),
    ["usage", usageText(status)],
    ["parks after", status.canRestore && status.parkAfterMs && `${span(status.parkAfterMs)} idle`],
    ["notify", status.notify?.command],
    ["checkpoints", status.episode?.checkpoints],
    ["handovers", status.episode?.handovers],
    ["agent pid", status.agentPid],
    ["holder pid", status.holderPid],
    ["holder", status.unreachable && "alive, but does not answer"],
    ["restore", status.restore],
    ["running", status.agentTurn && `${agentTurnText(status)}, for ${age(status.agentTurn.startedAt)}`],
    ...taskTexts(status).map((task): [string, string] => ["background", task]),
    ["queued", queuedPrompts],
    ["last turn", lastTurnText(status)],
    ["changes", changesLine(status.lastTurn?.outcome)],
    ["snapshots", status.snapshots === false && "off"],
    ["last output", lastOutputAt && `${age(lastOutputAt)} ago`],
    ["cancel", cancelRequestedAt && `sent ${age(cancelRequestedAt)} ago, and not answered`],
    ...questions.map((each): [string, string] => ["permission", `${each.request.requestId} ${each.title}`]),
    ["failure", failure && `${failure.code}: ${withoutStderr(failure.detail)}`],
    ["skipped lines", skippedLines.count && `${skippedLines.count}, the first: ${skippedLines.sample[0] ?? ""}`],
  ];
  const shown = rows.filter(([, value]) => value).map(([name, value]) => [name, String(value)]);
  const unplaced = [...details];
  const fields = table(shown)
    .split("\n")
    .flatMap((line) => (line.startsWith("permission  ") ? [line, unplaced.shift() || []].flat() : line))
    .join("\n");
  return status.stderrTail ? `${fields}\nstderr\n${status.stderrTail.trimEnd()}` : fields;
}
