import { DaemonCommandError } from "@holdfast/daemon-client";
import { filterSessions, PROTOCOL, parseCommand, type SessionFilter, type SessionStatus } from "@holdfast/protocol";
import type { Channel } from "./channel.js";
import { directoryOf } from "./open.js";

/** A daemon without `session_list_v1` neither checks nor applies a filter, so both are done here too. */
export async function listSessions(
  channel: Channel,
  { all, states, cwd, name, agent, limit }: { all?: boolean } & SessionFilter,
): Promise<SessionStatus[]> {
  const filter = { states, cwd: typeof cwd === "string" ? directoryOf(channel, { cwd }) : cwd, name, agent, limit };
  const command = { type: "list_session_statuses", all, ...filter } as const;
  const parsed = parseCommand(JSON.stringify({ type: "command", id: "0", clientId: "0", protocol: PROTOCOL, command }));
  if (!parsed.valid) throw new DaemonCommandError({ code: parsed.code, field: parsed.field });
  return filterSessions((await channel.call(command)).sessions, filter, (status) => status);
}
