import { basename } from "node:path";
import type { GitState } from "@holdfast/protocol";
import type { StoredSession } from "@holdfast/store";
import type { Tool } from "@holdfast/transcript";
import { stateName } from "../decisions/draft.js";
import { BRIEF_HEADING } from "../decisions/titles.js";
import { BRIEF_LIMITS, type Digest } from "./digest.js";

const LINE_CHARS = 500;

/** A handover in Markdown. It quotes the record and adds no guess. */
export function briefOf(session: StoredSession, digest: Digest, git: GitState | null, note: string | null): string {
  const { name, id, cwd, agent, external, failure } = session.record;
  const { answer, inherited } = digest;
  const facts = [
    `Agent: ${external?.provider ?? (agent ? basename(agent.command) : "shell")}`,
    `Directory: ${cwd}`,
    `State: ${stateName(session)}${failure ? `. ${failure.detail}` : ""}`,
    git && `Git: ${headOf(git)}`,
    external?.transcriptPath && `Transcript: ${external.transcriptPath}`,
    lastTurnWarning(digest),
  ];
  const sections: [string, string | null | undefined][] = [
    ["Note", note],
    ["What was asked", askedIn(digest)],
    [
      "The last answer",
      answer &&
        fenced(answer.length > BRIEF_LIMITS.answerChars ? `…${answer.slice(-BRIEF_LIMITS.answerChars)}` : answer),
    ],
    [
      "Queued, and never started",
      digest.undelivered.map((text) => fenced(cut(text, BRIEF_LIMITS.promptChars))).join("\n\n"),
    ],
    // The shell agent's one tool is the prompt itself.
    ["The last turn's tools", (agent || external) && list([...digest.tools.values()].map(toolEntry))],
    ["Questions to the user", list([...digest.questions.values()])],
    ["The plan", list(digest.plan.map(planEntry))],
    ["Checkpoints", list(digest.checkpoints.map(checkpointEntry))],
    ["Files touched", files([...digest.files])],
    ["Changes by turn", digest.changes.map(changesEntry).join("\n")],
    ["Uncommitted changes", git && files(git.changed.map(({ status, path }) => `${status} ${path}`))],
    ["The handover before", inherited && fenced(cut(inherited, BRIEF_LIMITS.answerChars))],
  ];
  const brief = [
    BRIEF_HEADING + (name ?? id),
    "This is the record of an earlier session, for whoever goes on with its work.",
    list(facts.flatMap((fact) => fact || [])),
    ...sections.flatMap(([heading, body]) => (body ? `## ${heading}\n\n${body}` : [])),
  ].join("\n\n");
  // A cut can leave half of a character, which a strict JSON parser refuses.
  return brief.replace(/\p{Cs}/gu, "");
}

function lastTurnWarning({ lastTurn }: Digest): string | undefined {
  if (lastTurn === "running") return "The last turn was still running.";
  if (!lastTurn || lastTurn === "done") return undefined;
  if (lastTurn === "denied") return "The last turn stopped because a permission was denied.";
  return "The last turn did not finish. Part of it may have run: check before you repeat it.";
}

function askedIn({ prompts, promptCount }: Digest): string {
  const parts = prompts.map((prompt) => fenced(cut(prompt, BRIEF_LIMITS.promptChars)));
  if (promptCount > prompts.length) parts.splice(1, 0, `(${promptCount - prompts.length} more are in the log.)`);
  return parts.join("\n\n") || "Nothing is on record.";
}

function toolEntry({
  title,
  command = title,
  status,
  exitCode,
}: Pick<Tool, "title" | "command" | "status" | "exitCode">): string {
  return `${status}${exitCode ? ` (exit ${exitCode})` : ""}: ${title.includes(command) ? title : `${title}: ${command}`}`;
}

function changesEntry({ text, lines }: Digest["changes"][number]): string {
  return [list([text]), ...lines.map((line) => `  ${list([line])}`)].join("\n");
}

function planEntry({ text, status }: Digest["plan"][number]): string {
  return `[${status === "completed" ? "x" : " "}] ${text}${status === "in_progress" ? " (in progress)" : ""}`;
}

function checkpointEntry({ at, note, git }: Digest["checkpoints"][number]): string {
  return `${at}${git ? `, ${headOf(git)}, ${git.changedCount} changed` : ""}${note ? `: ${note}` : ""}`;
}

function headOf({ head, branch }: GitState): string {
  return `${head?.slice(0, 12) ?? "no commit yet"}${branch ? ` on ${branch}` : ""}`;
}

function files(names: readonly string[]): string {
  return list(names.length > BRIEF_LIMITS.files ? [...names.slice(0, BRIEF_LIMITS.files), "and more"] : names);
}

function list(items: readonly string[]): string {
  return items.map((item) => `- ${cut(item, LINE_CHARS).replace(/\s*[\r\n]\s*/g, " ")}`).join("\n");
}

function cut(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars)}…` : text;
}

/** The fence is longer than any inside, so quoted text cannot pose as a part of the brief. */
function fenced(text: string): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
