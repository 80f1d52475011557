import type { Context } from "../../context.js";
import { CliError } from "../../failure.js";
import { age } from "../../output/status-text.js";
import { table } from "../../output/table.js";
import { oneLine, shellQuote, shorten } from "../../output/text.js";
import { ANYTHING, type Offer, offersForSessions, SESSION_PAGE, type SessionPage } from "./answers.js";
import { automaticMethod } from "./inspect.js";
import { isLoginDemand, type Probe, withProbe } from "./probe.js";
import { findAgentProgram } from "./program.js";

const TITLE_LENGTH = 80;

type Listed = SessionPage["sessions"][number];

export async function listOwnSessions(context: Context): Promise<void> {
  const { output, options, args } = context;
  const program = await findAgentProgram(context, args[0]);
  const cwd = options.all ? undefined : program.cwd;
  const listed = await withProbe(program, (probe, offer) => listWithLogin(probe, offer, cwd));
  const timeOf = ({ updatedAt = "" }: Listed): number => Date.parse(updatedAt) || 0;
  const sessions = listed.sort((one, other) => timeOf(other) - timeOf(one));
  if (output.json) {
    for (const session of sessions)
      output.result({ ...session, title: session.title ?? null, updatedAt: session.updatedAt ?? null }, "");
    return;
  }
  if (sessions.length === 0) {
    output.note(
      cwd ? `The agent has no session in ${cwd}. --all lists every directory's.` : "The agent has no session.",
    );
    return;
  }
  const rows = sessions.map((session) => [
    session.sessionId,
    session.updatedAt && timeOf(session) ? `${age(session.updatedAt)} ago` : "-",
    ...(cwd ? [] : [session.cwd]),
    shorten(oneLine(session.title ?? ""), TITLE_LENGTH),
  ]);
  output.result({}, table([["ID", "UPDATED", ...(cwd ? [] : ["DIRECTORY"]), "TITLE"], ...rows]));
  output.note(
    `Adopt one, in its directory, with: holdfast open NAME --agent ${shellQuote(args[0] as string)} --resume ID`,
  );
}

async function listWithLogin(probe: Probe, offer: Offer, cwd: string | undefined): Promise<Listed[]> {
  if (!offersForSessions(offer, "list")) {
    const next = "Find the id in the agent's own CLI.";
    throw new CliError("agent_lacks_option", "The agent does not offer to list its sessions.", { next });
  }
  try {
    return await listPages(probe, cwd);
  } catch (error) {
    const methodId = isLoginDemand(error) && (await automaticMethod(probe, offer));
    if (!methodId) throw error;
    await probe.request("authenticate", ANYTHING, { methodId });
    return listPages(probe, cwd);
  }
}

async function listPages(probe: Probe, cwd: string | undefined): Promise<Listed[]> {
  const sessions = new Map<string, Listed>();
  const asked = new Set<string | undefined>();
  // The last page has no cursor, as the first has none, and an agent that repeats one would be asked for ever.
  for (let cursor: string | undefined; !asked.has(cursor); ) {
    asked.add(cursor);
    const page: SessionPage = await probe.request("session/list", SESSION_PAGE, { cwd, cursor });
    for (const session of page.sessions) sessions.set(session.sessionId, session);
    cursor = page.nextCursor || undefined;
  }
  return [...sessions.values()];
}
