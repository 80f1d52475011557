import type { Checkpoint, PermissionRequest, SessionStatus } from "@holdfast/agent-connection";
import { formatAgent } from "./agent-command.js";
import { table } from "./table.js";
import { asText, sessionArgument, shellQuote } from "./text.js";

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
  const seconds = Math.max(0, (Date.now() - Date.parse(timestamp)) / 1000);
  const [unit, size] = AGE_UNITS.find(([, size]) => seconds >= size) ?? ["s", 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

export function permissionTitle({ toolCall }: PermissionRequest): string {
  return asText(toolCall.title ?? toolCall.toolCallId);
}

export function answerHint(session: string, { requestId }: PermissionRequest): string {
  const request = `${sessionArgument(session)} ${shellQuote(requestId)}`;
  return `To answer: holdfast approve ${request}\n       or: holdfast deny ${request}`;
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
