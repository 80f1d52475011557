/** The words for a log's events that the transcript, the chat and the Markdown export share. */
import type { Checkpoint, ContentBlock, LogEvent, TurnOutcome } from "@holdfast/agent-connection";
import { fieldsOf, textOr } from "../json.js";
import { asText } from "./text.js";

export function textOf(content: ContentBlock | undefined): string {
  if (content?.type === "text") return asText(content.text);
  const { type, uri, resource } = fieldsOf(content);
  const address = textOr(uri) ?? textOr(fieldsOf(resource).uri);
  return `[${asText(type)}${address ? ` ${address}` : ""}]`;
}

/** Whether a part of a prompt is a handover's brief. */
export function isContext(content: ContentBlock): boolean {
  return Boolean(content._meta?.["holdfast/context"]);
}

export function promptOf(prompt: readonly ContentBlock[]): string {
  return prompt.map((part) => (isContext(part) ? `${textOf(part)}\n` : textOf(part))).join("\n");
}

/** A line for what befell the session or a turn, unless that is routine. */
export function eventNote(event: LogEvent): string | undefined {
  switch (event.type) {
    case "turn_ended": {
      const ending = unusualEnding(event.outcome);
      const neverDelivered = event.outcome.status === "failed" && !event.outcome.mayHaveBeenDelivered;
      return ending && `[${neverDelivered ? "never delivered" : "turn ended"}] ${ending}`;
    }
    case "state_changed": {
      const cause = event.failure?.detail ?? (event.restore && `restore: ${event.restore}`);
      if (cause === undefined && ["starting", "idle", "busy"].includes(event.state)) return undefined;
      return `[session ${event.state}]${cause ? ` ${cause}` : ""}`;
    }
    case "option_changed":
      return `[${event.key}] ${event.value}${event.failure ? ` was refused: ${event.failure.detail}` : ""}`;
    case "checkpoint":
      return `[checkpoint] ${checkpointText(event)}`;
    case "handover":
      return `[handover]${event.note ? ` ${event.note}` : ""}`;
    case "conversation_replaced":
      return "[restarted fresh] From here on, the agent remembers nothing from before.";
    default:
      return undefined;
  }
}

export function unusualEnding(outcome: TurnOutcome): string | undefined {
  if (outcome.status === "failed") return `${outcome.failure.code}: ${outcome.failure.detail}`;
  if (outcome.status === "cancelled") return "withdrawn before it reached the agent";
  return outcome.stopReason === "end_turn" ? undefined : outcome.stopReason;
}

export function checkpointText({ git, gitProblem, note }: Checkpoint): string {
  const place = git
    ? `${git.head?.slice(0, 12) ?? "no commit"} with ${git.changedCount} changed`
    : (gitProblem ?? "no repository");
  return note ? `${place}: ${note}` : place;
}
