/** Tells the processes that a session's turns started from its agent's helpers and MCP servers. In doubt, one is a turn's. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { readlink } from "node:fs/promises";
import { basename } from "node:path";
import type { BackgroundTask, LaunchEnv } from "@holdfast/protocol";
import type { ProcessBaseline, StoredSession } from "@holdfast/store";
import { objectOr } from "../acp/read-payloads.js";
import { titleOf, workOf } from "../decisions/background-tasks.js";
import { knownAgentOf } from "../decisions/known-agent.js";
import { mcpServersIn } from "./launch-secrets.js";
import { type LiveProcess, listSessionProcesses } from "./session-processes.js";

/** How early a process's start time may be, at worst. */
const START_TIME_ERROR_MS = 1000;
/** An interpreter and its flag may stand before a program's own name. */
const PROGRAM_POSITIONS = [0, 1, 2];
const SERVER_NAME =
  /(?<![a-z])(mcp|modelcontextprotocol|lsp|langserver|language-?server|gopls|rust-analyzer|clangd|pylsp|jdtls|zls|tsserver)(?![a-z])/i;

/** A command line may hold a secret, so only this much of its hash is stored. */
function digestOf([program = "", ...args]: readonly string[]): string {
  return createHash("sha256")
    .update([basename(program), ...args].join(" "))
    .digest("hex")
    .slice(0, 8);
}

export function serverDigestsIn(env: LaunchEnv | undefined): string[] {
  return (JSON.parse(mcpServersIn(env) ?? "[]") as unknown[])
    .map(objectOr)
    .flatMap(({ command, args }) => (typeof command === "string" ? digestOf([command].concat(args as string[])) : []));
}

/** Start times are coarse, so on Linux the last pid that was given out orders the processes of this very moment. */
export function takeBaseline(servers: string[]): ProcessBaseline {
  const atMs = Date.now();
  try {
    return { atMs, servers, lastPid: Number(readFileSync("/proc/loadavg", "latin1").split(" ").at(-1)) || undefined };
  } catch {
    return { atMs, servers };
  }
}

function predates({ startedAtMs, identity }: LiveProcess, baseline: ProcessBaseline | null | undefined): boolean {
  if (!baseline) return baseline === null;
  if (startedAtMs + START_TIME_ERROR_MS <= baseline.atMs) return true;
  return startedAtMs < baseline.atMs + 20 && identity.pid <= (baseline.lastPid ?? 0);
}

function isNamedAsServer(args: readonly string[]): boolean {
  const [program = "", script = ""] = args;
  const names = /^(node|bun|deno|python[\d.]*|npx|uvx)$/.test(basename(program)) ? [script] : [program];
  return names.some((name) => SERVER_NAME.test(/^npm exec /.test(name) ? name : basename(name)));
}

/** A server is spoken to on its stdin, which a command in the background seldom is. */
function readsFromPipe({ identity }: LiveProcess): Promise<boolean> {
  return readlink(`/proc/${identity.pid}/fd/0`).then(
    (target) => /^(pipe|socket):/.test(target),
    () => false,
  );
}

/** Agents wrap a command in a sandbox or a long line of shell, so what those run names it better. */
const WRAPPER = /^-?(ba|z|da|fi)?sh$|sandbox|^bwrap$/;

/** One task for each tree of processes that a turn started. It rejects if the processes cannot be listed. */
export async function listTurnProcesses(homeId: string, session: StoredSession): Promise<BackgroundTask[]> {
  const { baseline, tasks } = workOf(session);
  const all = await listSessionProcesses(homeId, session);
  const byPid = new Map(all.map((each) => [each.identity.pid, each]));
  const { command = "", args: agentArgs = [] } = session.record.agent ?? {};
  const isAgentNamedAsServer = SERVER_NAME.test(
    [basename(command), ...agentArgs.map((arg) => basename(arg))].join(" "),
  );

  const servers = new Set<LiveProcess>();
  for (const each of all) {
    const isGiven = PROGRAM_POSITIONS.some((at) => baseline?.servers.includes(digestOf(each.args.slice(at))));
    const isNamed = !isAgentNamedAsServer && isNamedAsServer(each.args);
    if (isGiven || (isNamed && (predates(each, baseline) || (await readsFromPipe(each))))) servers.add(each);
  }
  const isOfServer = (each: LiveProcess): boolean => {
    const parent = byPid.get(each.parentPid);
    return servers.has(each) || (parent?.groupId === each.groupId && isOfServer(parent));
  };
  const helpers = knownAgentOf(session)?.helperProcesses ?? [];
  // The shell agent's one child is its shell, which it starts for the first command and keeps.
  const shellAgentPid = session.record.agent ? undefined : session.incarnation?.agent?.pid;
  const isHelper = ({ args, parentPid }: LiveProcess): boolean =>
    parentPid === shellAgentPid || helpers.some((pattern) => pattern.test(args.join(" ")));
  const work = new Set(all.filter((each) => !predates(each, baseline) && !isOfServer(each) && !isHelper(each)));

  const lastChildOf = new Map([...work].map((each) => [each.parentPid, each]));
  return [...work].flatMap((root): BackgroundTask[] => {
    if (work.has(byPid.get(root.parentPid) as LiveProcess)) return [];
    let named = root;
    while (WRAPPER.test(basename(named.args[0] ?? "")) && lastChildOf.has(named.identity.pid))
      named = lastChildOf.get(named.identity.pid) as LiveProcess;
    const title = titleOf(named.args.join(" "), "a process");
    if (tasks.some((task) => task.title.includes(title) || root.args.includes(task.title))) return [];
    return [{ kind: "process", title, since: new Date(root.startedAtMs).toISOString(), pid: root.identity.pid }];
  });
}
