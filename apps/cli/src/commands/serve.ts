import type { OpenOptions } from "@holdfast/agent-connection";
import type { SessionRequest } from "@holdfast/server";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import { Context } from "../context.js";
import { CliError, describeFailure, withNextStep } from "../failure.js";
import { openSettings } from "../sessions/open-options.js";
import { prepareLaunch } from "../sessions/restrictions.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  port: { type: "string", value: "N", help: "Listen on this port of loopback (default: a free one)" },
  "token-file": { type: "string", value: "FILE", help: "Keep the token in this private file, made if it is missing" },
  "allow-host": { type: "string", multiple: true, value: "HOST", help: "Answer to this Host too, such as a proxy's" },
  "allow-origin": { type: "string", multiple: true, value: "ORIGIN", help: "Let pages of this origin call the API" },
  ...sharedOptions("no-project"),
} as const satisfies OptionSpecs;

export const command = defineCommand({
  name: "serve",
  args: [],
  options: OPTIONS,
  summary: "Serve the HTTP API on loopback, and print its URL and token",
  examples: ["--port 4790 --token-file ~/.holdfast-token"],
  localOnly: true,
  run,
});

async function run(context: Context<OptionValues<typeof OPTIONS>>): Promise<void> {
  const { options, output } = context;
  await context.connect();
  // The built command is CommonJS, which can load an ES module only in this way.
  const { startServer, ServerError } = await import("@holdfast/server");
  const forClient = (error: unknown): never => {
    const failure = describeFailure(error);
    throw new ServerError(failure.code, withNextStep(failure));
  };
  const { url, token, close } = await startServer({
    port: Number(options.port ?? 0),
    tokenFile: options["token-file"],
    allowedHosts: options["allow-host"],
    allowedOrigins: options["allow-origin"],
    daemon: { ...context.daemonOptions, start: true },
    openOptions: (request) => openOptions(context, request).catch(forClient),
    launchOptions: (status) => prepareLaunch(context, status).catch(forClient),
  }).catch((error: unknown) => {
    throw error instanceof ServerError ? new CliError(error.code, error.message) : error;
  });
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  output.outliveReader();
  output.result({ url, token }, `url    ${url}\ntoken  ${token}`);
  if (!output.json)
    output.note("The token can run commands as you. Ctrl-C stops the server, and leaves sessions running.");
  await stopped;
  await close();
}

/** What `holdfast open` would do with the same options. */
async function openOptions(context: Context, request: SessionRequest): Promise<OpenOptions> {
  const { name, permissions: { allow, ask, deny } = {}, worktree, ...same } = request;
  const rules = { allow: allow?.slice(), ask: ask?.slice(), deny: deny?.slice() };
  const options = { ...context.options, ...same, ...rules, worktree: worktree || undefined };
  const opening = new Context("open", options, [], context.output, context.programUrl);
  return openSettings(opening, undefined, { name, client: await context.connect() });
}
