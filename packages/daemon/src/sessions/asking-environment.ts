/** The variables with which an agent is started so that it asks. */
import { isRecord, type LaunchEnv } from "@holdfast/protocol";
import type { Incarnation, StoredSession } from "@holdfast/store";
import { isAskingNeeded } from "../decisions/asking.js";
import { knownAgentOf } from "../decisions/known-agent.js";

export function askingEnvironment(
  session: StoredSession,
  env: LaunchEnv,
): { env: LaunchEnv; askingLaunch?: Incarnation["askingLaunch"] } {
  const variables = knownAgentOf(session)?.asking?.variables;
  if (!variables || !isAskingNeeded(session)) return { env };
  try {
    const added = Object.entries(variables).map(([name, fields]) => [
      name,
      JSON.stringify(withFields(JSON.parse(env[name] || "{}"), fields)),
    ]);
    return { env: { ...env, ...Object.fromEntries(added) }, askingLaunch: "set" };
  } catch {
    return { env, askingLaunch: "failed" };
  }
}

/** The user's own values all stay. Throws if one of them is no object where fields must go. */
function withFields(own: unknown, fields: Record<string, unknown>): Record<string, unknown> {
  if (!isRecord(own)) throw new TypeError("Fields can be added only to an object.");
  const added = Object.entries(fields).map(([key, value]) => [
    key,
    isRecord(value) ? withFields(own[key] ?? {}, value) : (own[key] ?? value),
  ]);
  return { ...own, ...Object.fromEntries(added) };
}
