import { ensureDaemon } from "@holdfast/agent-connection";
import { SHELL_AGENT } from "@holdfast/agents";
import { listAgents, loadConfig } from "@holdfast/config";
import type { AgentListing, NewSession } from "@holdfast/pylon";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import { Context } from "../context.js";
import { CliError, describeFailure, withNextStep } from "../failure.js";
import { forNewSession } from "../sessions/new-session.js";
import { prepareLaunch } from "../sessions/restrictions.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  port: { type: "string", value: "N", help: "Listen on this port of loopback (default: a free one)" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "console",
  args: [],
  options: OPTIONS,
  summary: "Serve a web page for all sessions on loopback, and print its link",
  examples: ["--port 4780"],
  localOnly: true,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const { socketPath } = await context.connect();
  // The built command is CommonJS, which can load an ES module only in this way.
  const { startConsole, PylonError } = await import("@holdfast/pylon");
  const served = await startConsole({
    port: Number(options.port ?? 0),
    socketPath,
    startDaemon: process.env.HOLDFAST_SOCKET ? undefined : () => ensureDaemon(context.daemonOptions),
    agents: () => agentChoices(context).catch(forPage),
    openOptions: (request) => openOptions(context, request).catch(forPage),
    launchOptions: (status) => prepareLaunch(context, status).catch(forPage),
  }).catch((error: unknown) => {
    throw error instanceof PylonError ? new CliError(error.code, error.message) : error;
  });
  output.outliveReader();
  output.result({ url: served.url }, served.url);
  if (!output.json)
    output.note("Open this link, and keep it to yourself. Ctrl-C stops the console, and leaves sessions running.");
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await served.close();
}

/** The default comes first. */
async function agentChoices(context: Context): Promise<AgentListing[]> {
  const config = await loadConfig(context.config);
  const others = listAgents(context.config, config).map(({ name, installed, install }): AgentListing => {
    return { name, problem: installed ? undefined : ["not installed", install].filter(Boolean).join(": ") };
  });
  const rank = ({ name, problem }: AgentListing): number => (name === config.defaults.agent ? 0 : problem ? 2 : 1);
  return [{ name: SHELL_AGENT }, ...others].sort((a, b) => rank(a) - rank(b));
}

/** What `holdfast open --agent AGENT` would do in that directory. */
function openOptions(
  { options, output, programUrl }: Context,
  { agent, cwd, source }: NewSession,
): ReturnType<typeof forNewSession> {
  return forNewSession(
    new Context("open", { ...options, agent: agent || undefined }, [], output, programUrl),
    { cwd },
    source,
  );
}

/** The page shows only a message, so the next step goes into it. */
function forPage(error: unknown): never {
  const failure = describeFailure(error);
  throw new CliError(failure.code, withNextStep(failure));
}
