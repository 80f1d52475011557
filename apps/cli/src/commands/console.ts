import { ensureDaemon } from "@holdfast/agent-connection";
import type { AgentListing, NewSession } from "@holdfast/pylon";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import { installCommandOf, SHELL_AGENT } from "../config/built-in-agents.js";
import { findProgram } from "../config/find-program.js";
import { loadUserConfig } from "../config/load.js";
import { Context } from "../context.js";
import { CliError, describeFailure, withNextStep } from "../failure.js";
import { launchOptions } from "../sessions/launch.js";
import { forNewSession } from "../sessions/new-session.js";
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
    agents: () => listAgents(context).catch(forPage),
    openOptions: (request) => openOptions(context, request).catch(forPage),
    launchOptions: (status) => launchOptions(context, status).catch(forPage),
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
async function listAgents(context: Context): Promise<AgentListing[]> {
  const { agents, defaults } = await loadUserConfig(context);
  const others = [...agents].map(([name, { command, env }]): AgentListing => {
    const isThere = env.has("PATH") || findProgram(command, undefined) !== undefined;
    return {
      name,
      problem: isThere ? undefined : ["not installed", installCommandOf(command)].filter(Boolean).join(": "),
    };
  });
  const rank = ({ name, problem }: AgentListing): number => (name === defaults.agent ? 0 : problem ? 2 : 1);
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
