import type { HoldfastClient, SessionStatus } from "@holdfast/agent-connection";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { CliError, EXIT, usageError } from "../failure.js";
import { label } from "../output/status-text.js";
import { sessionArgument } from "../output/text.js";
import { actOnEach } from "../sessions/each-session.js";
import { startOptions } from "../sessions/launch.js";
import { type Report, reportOn, stateReport } from "../sessions/session-report.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("session"),
  fresh: { type: "boolean", help: "Accept the loss: the agent will remember nothing" },
  ...sharedOptions("all"),
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "restart",
  args: ["[NAME...]"],
  options: OPTIONS,
  summary: "Put lost or blocked sessions back to work",
  examples: ["fix", "fix docs --fresh", "--all"],
  localOnly: false,
  run,
});

function run(context: Context<Own>): Promise<number> {
  if (context.options.all) return restoreAll(context);
  return reportOn(context, async (client, name) => restart(context, client, await client.sessionStatus(name)));
}

async function restart(context: Context<Own>, client: HoldfastClient, status: SessionStatus): Promise<Report> {
  const { fresh } = context.options;
  return stateReport(await client.restartSession(status, { fresh, ...(await startOptions(context, status)) }));
}

async function restoreAll(context: Context<Own>): Promise<number> {
  const { args, options, output } = context;
  if (args.length > 0) throw usageError("restart --all takes no NAME.", "Leave out either --all or the names.");
  if (options.fresh) {
    const next = "Name those whose agents may forget everything: holdfast restart --fresh NAME...";
    throw usageError("restart --all starts no session afresh.", next);
  }
  const client = await context.connect();
  const down = await client.listSessions({ states: ["lost", "blocked"] });
  if (down.length === 0) output.note(`No session is lost in ${context.remote?.host ?? context.home}.`);
  const exitCode = await actOnEach(
    context,
    client,
    down.map(label),
    (_, name) => restoreIfLost(context, client, name),
    (name) => `Correct the cause, then restore it with: holdfast restart ${sessionArgument(name)}`,
  );
  return exitCode === EXIT.done ? EXIT.done : EXIT.lostOrBlocked;
}

async function restoreIfLost(context: Context<Own>, client: HoldfastClient, name: string): Promise<Report> {
  // Someone may have put it back to work since it was listed, and a restart would then stop its agent.
  const status = await client.sessionStatus(name);
  if (status.state === "blocked")
    throw new CliError("session_blocked", "The session is blocked, so it is restarted only by name.");
  if (status.state !== "lost") return stateReport(status);
  if (!status.canRestore) throw new CliError("session_lost", "The session is lost, and its agent cannot restore it.");
  return restart(context, client, status);
}
