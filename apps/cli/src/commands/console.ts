import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { ensureDaemon } from "@holdfast/agent-connection";
import { SHELL_AGENT } from "@holdfast/agents";
import { formatAgentCommand, listAgents, loadConfig, parseAgentCommand } from "@holdfast/config";
import type { AgentListing, NewSession, SessionDefaults } from "@holdfast/pylon";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import { Context } from "../context.js";
import { CliError, describeFailure, withNextStep } from "../failure.js";
import { forNewSession } from "../sessions/new-session.js";
import { prepareLaunch } from "../sessions/restrictions.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  port: {
    type: "string",
    value: "N",
    help: "Listen on this port of loopback (default: the home's own, or else a free one)",
  },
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
  const serve = (port: number): ReturnType<typeof startConsole> =>
    startConsole({
      port,
      socketPath,
      startDaemon: process.env.HOLDFAST_SOCKET ? undefined : () => ensureDaemon(context.daemonOptions),
      agents: () => agentChoices(context).catch(forPage),
      defaults: (cwd) => defaultsIn(context, cwd).catch(forPage),
      openOptions: (request) => openOptions(context, request).catch(forPage),
      launchOptions: (status) => prepareLaunch(context, status).catch(forPage),
    });
  const served = await serve(Number(options.port ?? usualPort(socketPath)))
    .catch((error: unknown) => {
      if (options.port === undefined && error instanceof PylonError && error.code === "port_unavailable")
        return serve(0);
      throw error;
    })
    .catch((error: unknown) => {
      throw error instanceof PylonError ? new CliError(error.code, error.message) : error;
    });
  output.outliveReader();
  output.result({ url: served.url }, served.url);
  if (!output.json)
    output.note("Open this link, and keep it to yourself. Ctrl-C stops the console, and leaves sessions running.");
  await new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
  await served.close();
}

/** A browser stores unsent comments and forms by port, so each home has its own, above those that Linux hands out. */
function usualPort(socketPath: string): number {
  return 61_000 + (createHash("sha256").update(socketPath).digest().readUInt32BE() % 4000);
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

async function defaultsIn(context: Context, cwd: string): Promise<SessionDefaults> {
  const { defaults, worktree } = await loadConfig(context.config, cwd);
  return { agent: defaults.agent, approve: defaults.approve, permissions: defaults.permissions, worktree };
}

/** What `holdfast open --agent AGENT` would do in that directory. */
async function openOptions(
  { options, output, programUrl }: Context,
  { agent, source, ...given }: NewSession,
): ReturnType<typeof forNewSession> {
  const text = agent.includes("/")
    ? formatAgentCommand(parseAgentCommand(agent, (path) => resolve(given.cwd, path)))
    : agent;
  return forNewSession(
    new Context("open", { ...options, agent: text || undefined }, [], output, programUrl),
    given,
    source,
  );
}

/** The page shows only a message, so the next step goes into it. */
function forPage(error: unknown): never {
  const failure = describeFailure(error);
  throw new CliError(failure.code, withNextStep(failure));
}
