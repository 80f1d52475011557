import type { HoldfastClient, SessionFilter, SessionStatus } from "@holdfast/agent-connection";
import { readQuestion } from "@holdfast/transcript";
import { hostsOf } from "../command-line/hosts.js";
import { type OptionValues, sharedOptions } from "../command-line/options.js";
import { FILTER_OPTIONS, sessionFilter } from "../command-line/session-filter.js";
import type { Context } from "../context.js";
import { CliError, describeFailure, withNextStep } from "../failure.js";
import { changesCell } from "../output/changes-text.js";
import { toolHeadline } from "../output/item-text.js";
import { LIMIT_OPTIONS, limitOf } from "../output/limit-text.js";
import { badEnding } from "../output/outcome-text.js";
import { SafeText } from "../output/safe-text.js";
import { age, agentName, label, usageText } from "../output/status-text.js";
import { table } from "../output/table.js";
import { jsonLine } from "../output/text.js";
import { workNotes } from "../output/work-text.js";
import { questionOf } from "../sessions/open-questions.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "ls",
  args: [],
  options: { ...sharedOptions("all"), ...FILTER_OPTIONS },
  summary: "List the sessions",
  examples: ["--state idle,busy --cwd .", "--limit 10 --json", "--host build1 --host build2"],
  localOnly: false,
  run,
});

const MAX_TITLE_LENGTH = 60;

type Listed = SessionStatus & { host?: string };

async function run(context: Context<OptionValues<typeof FILTER_OPTIONS>>): Promise<void> {
  const { options, output } = context;
  const hosts = hostsOf(options);
  const filter = sessionFilter(options);
  if (hosts.length < 2) {
    const sessions = await list(context, await context.connect(), filter);
    return show(
      context,
      sessions.map((status) => ({ host: options.host, ...status })),
      filter,
    );
  }

  const answers = await Promise.all(hosts.map((host) => listOn(host, context, filter)));
  const sessions = answers.flatMap((answer) => answer.sessions);
  const failures = answers.flatMap(({ host, failure }) => (failure ? [{ host, failure }] : []));
  if (sessions.length > 0 || failures.length === 0) show(context, sessions, filter);
  if (failures.length === 0) return;
  if (output.json) {
    for (const { host, failure } of failures) {
      output.result({ host, error: { code: failure.code, message: failure.message, ...failure.context } }, "");
    }
  }
  throw new CliError("hosts_failed", `Could not list ${failures.map(({ host }) => host).join(", ")}.`, {
    detail: failures.map(({ failure }) => withNextStep(failure)).join("\n\n"),
  });
}

/** The first request of each session has its merged tool. */
async function list({ options }: Context, client: HoldfastClient, filter: SessionFilter): Promise<SessionStatus[]> {
  const sessions = await client.listSessions({ all: options.all, ...filter });
  for (const status of sessions) {
    const [first, ...others] = status.permissions;
    if (first) status.permissions = [(await questionOf(client, status, first)).request, ...others];
  }
  return sessions;
}

async function listOn(
  host: string,
  context: Context,
  filter: SessionFilter,
): Promise<{ host: string; sessions: Listed[]; failure?: CliError }> {
  const { options, output } = context;
  const remote = new (await import("../remote/remote.js")).Remote(host, options, output);
  try {
    const client = await remote.connect(true);
    const sessions = await list(context, client, filter).finally(() => client.dispose());
    return { host, sessions: sessions.map((status) => ({ host, ...status })) };
  } catch (error) {
    const failure = remote.explain(error) ?? describeFailure(error).with({ detail: `Host: ${host}` });
    return { host, sessions: [], failure };
  }
}

function show({ options, output }: Context, sessions: readonly Listed[], { limit, ...filter }: SessionFilter): void {
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  if (output.json) output.write(sessions.map(jsonLine).join(""));
  else if (sessions.length === 0 && isFiltered) output.note("No session matches. List them all with: holdfast ls");
  else if (sessions.length === 0) output.note("No sessions. Start one with: holdfast prompt 'echo hello'");
  else {
    const asks = sessions.some(({ permissions }) => permissions.length > 0);
    const changes = sessions.some(changesCell);
    const headings = [
      ...(options.host ? ["HOST"] : []),
      ...["NAME", "STATE", "AGE", "QUEUED", "USAGE", ...(changes ? ["CHANGES"] : []), "AGENT", "DIRECTORY"],
      ...(asks ? ["ASKS"] : []),
    ];
    output.write(`${table([headings, ...sessions.map((status) => row(status, changes))])}\n`);
  }
}

function row(status: Listed, showsChanges: boolean): string[] {
  const { host, createdAt, queuedPrompts, cwd, permissions } = status;
  const ending = badEnding(status);
  const limit = limitOf(status.lastTurn?.outcome);
  const notes = [
    ...workNotes(status),
    permissions.length > 0 && "needs an answer",
    status.unreachable && "unreachable",
    ending && `last turn ${limit ? `over ${LIMIT_OPTIONS[limit.name]}` : ending}`,
  ];
  return [
    ...(host ? [host] : []),
    label(status),
    [status.state, ...notes].filter(Boolean).join(", "),
    age(createdAt),
    String(queuedPrompts),
    usageText(status) || "-",
    ...(showsChanges ? [changesCell(status) ?? "-"] : []),
    status.external ? `${agentName(status)} (external)` : agentName(status),
    cwd,
    question(status),
  ];
}

function question({ permissions: [first, ...others] }: SessionStatus): string {
  if (!first) return "";
  const { title: whole, tool } = readQuestion(first);
  const letters = [...plain(whole)];
  const start = letters.slice(0, MAX_TITLE_LENGTH).join("") + (letters.length > MAX_TITLE_LENGTH ? "…" : "");
  // A command that the title gives only after the cut is still shown.
  const isTitle = tool?.command === whole;
  const title = tool && !isTitle ? toolHeadline({ ...tool, title: start }, MAX_TITLE_LENGTH) : start;
  return others.length > 0 ? `${title} (+${others.length})` : title;
}

/** An agent's text without its control sequences. Colours go too, as they would shift the columns. */
function plain(text: string): string {
  return new SafeText(false).push(text);
}
