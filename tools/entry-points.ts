import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface EntryPoint {
  /** What a program imports, such as `@holdfast/agent-connection/client`. */
  specifier: string;
  /** The path of its declarations, if it has any. */
  types: string | undefined;
}

type Target = string | null | { [condition: string]: Target };

/** Each subpath in the `exports` of the built package in `directory`, with patterns expanded. */
export function entryPointsOf(directory: string): EntryPoint[] {
  const { name, exports } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  if (!exports) return [];
  const subpaths: Record<string, Target> = Object.keys(exports)[0]?.startsWith(".") ? exports : { ".": exports };
  return Object.entries(subpaths).flatMap(([subpath, target]) => {
    const files = filesOf(target);
    const types = files.find((file) => /\.d\.[cm]?ts$/.test(file));
    const file = types ?? files[0];
    if (file === undefined) return [];
    return (file.includes("*") ? matchesOf(directory, file) : [""]).map((match) => ({
      specifier: name + subpath.slice(1).replace("*", match),
      types: types && join(directory, types.replace("*", match)),
    }));
  });
}

function filesOf(target: Target): string[] {
  return typeof target === "string" ? [target] : Object.values(target ?? {}).flatMap(filesOf);
}

/** What the `*` of `pattern` can stand for. */
function matchesOf(directory: string, pattern: string): string[] {
  const [, folder = "", prefix = "", suffix = ""] = /^(.*\/)(.*)\*(.*)$/.exec(pattern) ?? [];
  return readdirSync(join(directory, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => path.startsWith(prefix) && path.endsWith(suffix))
    .map((path) => path.slice(prefix.length, path.length - suffix.length));
}
