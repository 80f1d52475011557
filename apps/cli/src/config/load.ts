/** The config that holds in a directory. The parser loads only if there is a file for it. */
import type { Context } from "../context.js";
import { CliError } from "../failure.js";
import { builtInDefinitions } from "./agents.js";
import type { Config } from "./config-file.js";
import { realDirectory } from "./directory.js";
import { findProjectConfig, findUserConfig } from "./locations.js";

export async function loadUserConfig({ options }: Context): Promise<Config> {
  const base = { defaults: {}, agents: builtInDefinitions() };
  const path = findUserConfig();
  if (path === undefined) return base;
  const [{ readJsonFile }, { applyConfigFile }] = await readers();
  return applyConfigFile(base, readJsonFile(path), options.host !== undefined);
}

/** The user's config, and over it the project's, which must be trusted. No project on this machine speaks for another. */
export async function loadConfig(context: Context, directory: string): Promise<Config> {
  const { host, "no-project": noProject } = context.options;
  const user = await loadUserConfig(context);
  const path = host || noProject ? undefined : findProjectConfig(realDirectory(directory));
  if (path === undefined) return user;
  const [{ readJsonFile }, { applyConfigFile }] = await readers();
  const otherWay = "Or leave it out with --no-project.";
  try {
    const root = readJsonFile(path);
    (await import("./consent.js")).requireConsent(context.home, root.source, otherWay);
    return applyConfigFile(user, root);
  } catch (error) {
    throw error instanceof CliError ? error.with({ next: "Mend it, or leave it out with --no-project." }) : error;
  }
}

function readers(): Promise<[typeof import("./json-value.js"), typeof import("./config-file.js")]> {
  return Promise.all([import("./json-value.js"), import("./config-file.js")]);
}
