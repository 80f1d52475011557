/** The config that applies in a directory. The parser loads only if there is a file for it. */
import { builtInDefinitions } from "./definitions.js";
import { realDirectory } from "./directory.js";
import { withHints } from "./error.js";
import { defaultUserConfig, findProjectConfig, findUserConfig } from "./locations.js";
import type { Config, ConfigContext } from "./types.js";

/** The user's config, and over it that of the project in `directory`, which needs consent. */
export async function loadConfig(context: ConfigContext, directory?: string): Promise<Config> {
  const { home, env, remote, files = "all" } = context;
  const user = await loadUserConfig(context);
  if (directory === undefined || remote || files !== "all") return user;
  const path = findProjectConfig(realDirectory(directory), context);
  if (path === undefined) return user;
  const [{ readJsonFile }, { applyProjectFile }] = await loadParsers();
  try {
    const root = readJsonFile(path, env);
    (await import("./consent.js")).requireConsent(home, root.source, "Or leave it out with --no-project.");
    return applyProjectFile(user, root);
  } catch (error) {
    throw withHints(error, { next: "Mend it, or leave it out with --no-project." });
  }
}

async function loadUserConfig({ env, remote, files }: ConfigContext): Promise<Config> {
  const path = files === "none" ? undefined : findUserConfig(env);
  const userFile = { path: path ?? defaultUserConfig(env), exists: path !== undefined };
  const base = { defaults: {}, agents: builtInDefinitions(), userFile };
  if (path === undefined) return base;
  const [{ readJsonFile }, { applyUserFile }] = await loadParsers();
  return applyUserFile(base, readJsonFile(path, env), remote !== undefined);
}

function loadParsers(): Promise<[typeof import("./json-value.js"), typeof import("./config-file.js")]> {
  return Promise.all([import("./json-value.js"), import("./config-file.js")]);
}
