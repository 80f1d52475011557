/** What the config adds to a session that exists: it may tighten its rules, and never widens them. */

import { joinRules } from "@holdfast/permissions/syntax";
import type { PermissionRules, SessionStatus } from "@holdfast/protocol";
import { realDirectory } from "./directory.js";
import { ConfigError } from "./error.js";
import { loadConfig } from "./load.js";
import { findProjectConfig, findUserConfig } from "./locations.js";
import type { ConfigContext } from "./types.js";
import { readUserFile } from "./user-file.js";

/**
 * The config's `deny` and `ask` rules that an existing session lacks. A file that has rules and cannot be used is a
 * warning, as the session keeps the rules that it has. With `beforeWork` a faulty file is an error, as the work would
 * run without a rule that its user believes in.
 */
export async function missingRestrictions(
  context: ConfigContext,
  { cwd, rules }: Pick<SessionStatus, "cwd" | "rules">,
  { beforeWork = false }: { beforeWork?: boolean } = {},
): Promise<PermissionRules | undefined> {
  const { env, remote, files = "all" } = context;
  const inProject = files === "all" && !remote && mentionsRules(() => findProjectConfig(realDirectory(cwd), context));
  const inUser = files !== "none" && mentionsRules(() => findUserConfig(env));
  const read = (directory?: string): Promise<PermissionRules | undefined> => readRules(context, directory, beforeWork);
  const configured = (inProject && (await read(cwd))) || (inUser && (await read())) || {};
  const missing = (effect: "ask" | "deny"): string[] | undefined => {
    const present = new Set(rules?.[effect]);
    return configured[effect]?.filter((rule) => !present.has(rule));
  };
  return joinRules({ ask: missing("ask"), deny: missing("deny") });
}

async function readRules(
  context: ConfigContext,
  directory: string | undefined,
  beforeWork: boolean,
): Promise<PermissionRules | undefined> {
  try {
    return (await loadConfig(context, directory)).defaults.permissions;
  } catch (error) {
    if (!(error instanceof ConfigError) || (beforeWork && error.code !== "untrusted_file")) throw error;
    const lines = [
      "The session keeps its rules, and gets no new ones from this file:",
      error.message,
      error.hints.next,
    ];
    context.onWarning?.(lines.filter(Boolean).join("\n"));
    return undefined;
  }
}

/** A file with no rules costs a prompt no parser, and its faults are no concern of an existing session. */
function mentionsRules(find: () => string | undefined): boolean {
  try {
    const path = find();
    // Without its NULs, UTF-16 has the word too.
    const text = path && readUserFile(path, { mayBePipe: false }).toString("latin1").replaceAll("\0", "");
    return text?.includes("permissions") === true;
  } catch (error) {
    if (error instanceof ConfigError) return false;
    throw error;
  }
}
