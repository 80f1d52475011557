import { DaemonCommandError, type FeedEvent, type FeedState, type Milestone } from "@holdfast/agent-connection";
import { formatCursor } from "../command-line/cursor.js";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { limitText } from "../output/limit-text.js";
import { oneLine } from "../output/text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  follow: { type: "boolean", short: "f", help: "Go on with new events" },
  since: { type: "string", value: "CURSOR", help: "Begin after this event's cursor, or with now at the present state" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "events",
  args: [],
  options: OPTIONS,
  summary: "Print the milestones of all sessions, in one order",
  examples: ["--follow", "--follow --since now --json"],
  localOnly: false,
  run,
});

const RESET_CAUSES: Record<string, string> = {
  too_old: "the events after that cursor are no longer kept",
  unknown_cursor: "that cursor is from another home, or from before a restore",
  older_daemon: "a daemon without the feed has run since that cursor",
};

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const client = await context.connect();
  try {
    for await (const event of client.watch({ after: options.since, follow: options.follow === true })) {
      const value = "logCursor" in event ? { ...event, logCursor: formatCursor(event.logCursor) } : event;
      output.result(value, linesOf(event).map(oneLine).join("\n"));
      await output.drained();
    }
  } catch (error) {
    if (!(error instanceof DaemonCommandError && error.code === "invalid_command")) throw error;
    throw usageError(`--since takes a cursor or now, not: ${options.since}`, "Each line of holdfast events has one.");
  }
}

function linesOf(event: FeedEvent): string[] {
  const start = `${event.at}  ${event.cursor}`;
  if ("session" in event) return [`${start}  ${event.session.name ?? event.session.id}  ${describe(event)}`];
  return [`${start}  ${headingOf(event)}`, ...sessionLines(event)];
}

function headingOf(event: FeedState): string {
  return event.type === "reset" ? `reset: ${RESET_CAUSES[event.reason] ?? event.reason}` : event.type;
}

function sessionLines({ sessions }: FeedState): string[] {
  return sessions.map(
    ({ id, name, state, questions }) => `  ${name ?? id}  ${state}${questions.length ? ", asks" : ""}`,
  );
}

function describe(event: Milestone): string {
  switch (event.type) {
    case "session_opened":
      return "opened";
    case "session_removed":
      return "removed";
    case "state_changed":
      return event.failureCode ? `${event.state} (${event.failureCode})` : event.state;
    case "turn_ended": {
      const { status, stopReason, failureCode, limit } = event.outcome;
      if (failureCode) return `turn ended: failed (${failureCode})`;
      return `turn ended: ${limit ? limitText(limit) : (stopReason ?? status)}`;
    }
    case "question_answered":
      return `question answered: ${event.decision} by ${event.by}`;
    default:
      return event.type.replaceAll("_", " ");
  }
}
