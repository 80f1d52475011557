import { usageError } from "../failure.js";
import type { Options } from "./options.js";

/** The hosts of `--host`, of which parsing has left each once. */
export function hostsOf({ host }: Options): string[] {
  return host?.split(",") ?? [];
}

export function checkHosts(command: string, options: Options): void {
  const hosts = hostsOf(options);
  for (const host of hosts) {
    // ssh would take a leading dash for an option.
    if (!/^[^-\s\p{Cc}][^\s\p{Cc}]*$/u.test(host)) {
      throw usageError(`Not a host: "${host}"`, "Give [USER@]HOST, with no space and no leading dash.");
    }
  }
  if (hosts.length > 1 && command !== "ls") throw usageError(`${command} takes one --host. Only ls takes several.`);
  if (hosts.length > 0 && options.home !== undefined) {
    throw usageError("--home is a directory on this machine, and --host does not use it.", "Give --remote-home DIR.");
  }
  for (const name of ["remote-bin", "remote-home"] as const) {
    if (hosts.length === 0 && options[name] !== undefined) throw usageError(`--${name} needs --host.`);
  }
}
