import { readFile } from "node:fs/promises";
import { AGENTS, findKeyMethod } from "@holdfast/agents";
import type { LaunchEnv } from "@holdfast/protocol";

/** The logins that `env` has keys for, by agent. Which agent a program is shows only once it runs, so all are tried. */
export async function findKeyMethods(env: LaunchEnv, cwd: string): Promise<Record<string, string> | undefined> {
  const found: [string, string][] = [];
  for (const { name, login } of AGENTS) {
    const method = await findKeyMethod(login, env, cwd, (path) => readFile(path, "utf8"));
    if (method) found.push([name, method]);
  }
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}
