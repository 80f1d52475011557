import { dirname, join } from "node:path";

const CLI_SOURCES = "apps/cli/src/";

/** The CLI's folders and top-level files, lowest first. Each may import only those before it, and that goes for types too. */
const CLI_LAYERS: readonly string[] = [
  "json",
  "failure",
  "waiting",
  "session-name",
  "executable",
  "hooks",
  "command-line",
  "output",
  "remote",
  "context",
  "ephemeral",
  "lifecycle",
  "find-latest",
  "latest-records",
  "allow-always",
  "explain-worktree",
  "explain",
  "terminal",
  "sessions",
  "commands",
  "main",
  "bin",
];

/** The only imports that go against the order: for each file, the layers above it that it uses. */
const EXCEPTIONS: Readonly<Record<string, readonly string[]>> = {
  "output/markdown.ts": ["terminal"],
  "output/permission-text.ts": ["terminal"],
  "output/safe-text.ts": ["terminal"],
  "output/show-events.ts": ["context", "terminal"],
};

/** Why `file` may not import the relative `specifier`, if the order of the CLI's folders forbids it. */
export function layerFault(file: string, specifier: string): string | undefined {
  const target = join(dirname(file), specifier);
  if (!file.startsWith(CLI_SOURCES) || !target.startsWith(CLI_SOURCES)) return undefined;
  const [from, to] = [layerOf(file), layerOf(target)];
  const unlisted = [from, to].find((layer) => !CLI_LAYERS.includes(layer));
  if (unlisted) return `needs a place for ${unlisted} in tools/imports/layers.ts`;
  if (CLI_LAYERS.indexOf(to) <= CLI_LAYERS.indexOf(from)) return undefined;
  if (EXCEPTIONS[file.slice(CLI_SOURCES.length)]?.includes(to)) return undefined;
  return `is above ${from} in tools/imports/layers.ts`;
}

function layerOf(path: string): string {
  return path.slice(CLI_SOURCES.length).replace(/[/.].*/, "");
}
