import { realpath } from "node:fs/promises";
import type { ListSessionsRequest, ListSessionsResponse, SessionInfo } from "@agentclientprotocol/sdk";
import type { AgentCommand, HoldfastClient, SessionStateName, SessionStatus } from "@holdfast/agent-connection";
import { CliError } from "../../failure.js";
import { label } from "../../output/status-text.js";
import { oneLine } from "../../output/text.js";

const PAGE_SIZE = 50;
const OPEN_STATES: SessionStateName[] = ["new", "starting", "idle", "busy", "parked", "lost", "blocked"];
const MAX_OPENING_LENGTH = 80;

interface Filter extends ListSessionsRequest {
  /** Only this agent's sessions. */
  agent: AgentCommand | null | undefined;
}

/** The sessions that an editor can go on with, newest first. A lost one is among them, and its load says why not. */
export async function listSessions(client: HoldfastClient, filter: Filter): Promise<ListSessionsResponse> {
  const { cursor } = filter;
  if (cursor != null && !/^\d{4}-\S+ \S+$/.test(cursor)) {
    throw new CliError("invalid_params", "The cursor is not one that session/list gave.");
  }
  const found = await findNewest(client, filter);
  const page = found.sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1)).slice(0, PAGE_SIZE);
  const last = found.length > PAGE_SIZE ? page.at(-1) : undefined;
  const sessions: SessionInfo[] = [];
  for (const status of page) sessions.push(await infoOf(client, status));
  return { sessions, nextCursor: last && placeOf(last) };
}

/** More than a page of the newest that match, or else all. It looks further back only while it has too few. */
async function findNewest(client: HoldfastClient, { cwd, cursor, agent }: Filter): Promise<SessionStatus[]> {
  const directory = cwd && (await resolved(cwd));
  const realPaths = new Map<string, string>();
  const isHere = async (path: string): Promise<boolean> => {
    if (!realPaths.has(path)) realPaths.set(path, await resolved(path));
    return realPaths.get(path) === directory;
  };
  for (let limit = 2 * PAGE_SIZE; ; limit *= 8) {
    const listed = await client.listSessions({ states: OPEN_STATES, limit });
    // The limit may have cut between sessions of the same millisecond.
    const cutAt = listed.length < limit ? undefined : listed.map(({ createdAt }) => createdAt).sort()[0];
    const found: SessionStatus[] = [];
    for (const status of listed) {
      if (status.clientOwned || status.createdAt === cutAt) continue;
      if (agent !== undefined && programOf(status.agent) !== programOf(agent)) continue;
      if (cursor != null && placeOf(status) >= cursor) continue;
      // An editor knows a worktree's session by the project that it was opened in.
      if (!directory || (await isHere(status.cwd)) || (await isHere(projectOf(status)))) found.push(status);
    }
    if (cutAt === undefined || found.length > PAGE_SIZE) return found;
  }
}

/** It stays a good cursor when its session is removed. */
function placeOf({ createdAt, activeSessionId }: SessionStatus): string {
  return `${createdAt} ${activeSessionId}`;
}

function projectOf({ cwd, worktree }: SessionStatus): string {
  return worktree?.originCwd ?? cwd;
}

function programOf(agent: AgentCommand | null): string {
  return JSON.stringify(agent && [agent.command, ...agent.args]);
}

function resolved(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

async function infoOf(client: HoldfastClient, status: SessionStatus): Promise<SessionInfo> {
  const { activeSessionId, state, lastOutputAt, createdAt } = status;
  const name = `${label(status)}${state === "lost" || state === "blocked" ? ` (${state})` : ""}`;
  // The session may have been removed since it was listed.
  const opening = await openingWords(client, status).catch(() => "");
  const title = opening ? `${name}: ${opening}` : name;
  return { sessionId: activeSessionId, cwd: projectOf(status), title, updatedAt: lastOutputAt ?? createdAt };
}

async function openingWords(client: HoldfastClient, status: SessionStatus): Promise<string> {
  for await (const item of client.transcript(status)) {
    if (item.type === "prompt" && item.started) return oneLine(startOf(item.text.trim()));
  }
  return "";
}

/** Half of a surrogate pair would make the whole frame unreadable to some editors. */
function startOf(text: string): string {
  return text.slice(0, MAX_OPENING_LENGTH).replace(/[\ud800-\udbff]$/, "");
}
