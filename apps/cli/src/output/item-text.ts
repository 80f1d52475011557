/** The words for a transcript's items that the text view, the chat and the Markdown export share. */

import type { Checkpoint, SteerOutcome, TurnOutcome } from "@holdfast/agent-connection";
import {
  contentLabel,
  type EventItem,
  endingOf,
  type NoticeItem,
  type OutcomeItem,
  type PromptItem,
  type StateItem,
  type Tool,
} from "@holdfast/transcript";
import { limitOf, limitText, limitWarningOf } from "./limit-text.js";
import { unaskedText, warningText } from "./policy-text.js";
import { rulesText } from "./rule-text.js";
import { oneLine, shorten } from "./text.js";

const MAX_SUBJECT_LENGTH = 400;

/** A prompt's text and a mark for each attachment, after `brief`. */
export function promptText({ text, attachments }: PromptItem, brief: string | undefined): string {
  return [brief, text, ...attachments.map(contentLabel)].filter(Boolean).join("\n").trimEnd();
}

/** A tool's title, with its command or else its paths where the title does not name them. */
export function toolHeadline({ title, command, paths }: Tool, maxSubjectLength = MAX_SUBJECT_LENGTH): string {
  const subjects = command === undefined ? paths.filter((path) => !namesPath(title, path)) : [command];
  const subject = subjects.join(", ").trim();
  return oneLine(title.includes(subject) ? title : `${title}: ${shorten(subject, maxSubjectLength)}`);
}

/** Titles often give a path from the session's directory on. */
function namesPath(title: string, path: string): boolean {
  return title.includes(path) || title.split(/[\s'"`]+/).some((word) => path.endsWith(`/${word}`));
}

export function exitSuffix({ exitCode, signal }: Tool): string {
  if (signal) return ` (${oneLine(signal)})`;
  return exitCode ? ` (exit ${exitCode})` : "";
}

/** A line for what happened to the session or a turn, unless that is routine. */
export function noteText(item: EventItem | NoticeItem | OutcomeItem | StateItem): string | undefined {
  switch (item.type) {
    case "event":
      return eventText(item.event);
    case "notice":
      return `[${item.severity === "info" ? "notice" : item.severity}] ${item.text}`;
    case "state":
      return item.text?.replace(/^(\w+):/, (_, name: string) => `[${name.toLowerCase()}]`);
    case "outcome": {
      const heading = item.ending === "undelivered" ? "never delivered" : "turn ended";
      return item.ending === "done" ? outcomeWarnings(item.outcome) : `[${heading}] ${outcomeText(item.outcome)}`;
    }
  }
}

function eventText(event: EventItem["event"]): string | undefined {
  switch (event.type) {
    case "state_changed": {
      const cause = event.failure?.detail ?? (event.restore && `restore: ${event.restore}`);
      if (cause === undefined && ["starting", "idle", "busy"].includes(event.state)) return undefined;
      return `[session ${event.state}]${cause ? ` ${cause}` : ""}`;
    }
    case "steer_ended":
      return steerOutcomeText(event.outcome);
    case "option_changed":
      return `[${event.key}] ${event.value}${event.failure ? ` was refused: ${event.failure.detail}` : ""}`;
    case "rules_changed": {
      const changes = Object.entries({ added: rulesText(event.added), removed: rulesText(event.removed) });
      return `[rules] ${changes.flatMap(([verb, rules]) => (rules ? `${verb}: ${rules}` : [])).join("; ")}`;
    }
    case "policy_narrowed":
      return `[policy] ${event.detail}`;
    case "checkpoint":
      return `[checkpoint] ${checkpointText(event)}`;
    case "handover":
      return `[handover]${event.note ? ` ${event.note}` : ""}`;
    case "conversation_replaced":
      return "[restarted fresh] From here on, the agent remembers nothing from before.";
    default:
      // The others have a `filesNote`.
      return undefined;
  }
}

export function steerOutcomeText(outcome: SteerOutcome): string | undefined {
  if (outcome.status === "failed")
    return `[steering ${outcome.mayHaveBeenDelivered ? "unconfirmed" : "not delivered"}] ${outcome.failure.detail}`;
  return outcome.status === "new_turn" ? "[steering] The turn had ended, so the agent began another." : undefined;
}

export function outcomeText(outcome: TurnOutcome): string {
  const limit = limitOf(outcome);
  const notes = [
    outcome.status === "failed" && limit && limitText(limit),
    unaskedText(outcome),
    limitWarningOf(outcome),
  ];
  return [endingText(outcome), ...notes.flatMap((note) => (note ? `(${note})` : []))].join(" ");
}

/** A line for each policy or limit that did not hold in a turn. */
export function outcomeWarnings(outcome: TurnOutcome): string | undefined {
  return [unaskedText(outcome), limitWarningOf(outcome)].filter(Boolean).map(warningText).join("\n") || undefined;
}

function endingText(outcome: TurnOutcome): string {
  if (outcome.status === "failed") return `${outcome.failure.code}: ${outcome.failure.detail}`;
  if (outcome.status === "cancelled") return "withdrawn before it reached the agent";
  if (outcome.limit) return limitText(outcome.limit);
  const ending = endingOf(outcome);
  if (ending === "denied") return "stopped at a denial";
  return ending === "incomplete" ? outcome.stopReason : ending;
}

export function checkpointText({ git, gitProblem, note }: Checkpoint): string {
  const place = git
    ? `${git.head?.slice(0, 12) ?? "no commit"} with ${git.changedCount} changed`
    : (gitProblem ?? "no repository");
  return note ? `${place}: ${note}` : place;
}
