import { resolve } from "node:path";
import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "./errors.js";

/** Quotes and backslashes group words as in a shell, and nothing is expanded. A relative path begins at `cwd`. */
export function parseAgent(line: string, cwd = "."): sdk.AgentCommand | undefined {
  const word = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs;
  const quoted = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs;
  const [command, ...args] = (line.match(word) ?? []).map((each) =>
    each.replace(quoted, (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1")),
  );
  if (!command || line.replace(word, "").trim())
    throw new PylonError("usage", "An agent is a command, with its quotes closed.");
  if (command === "shell" && args.length === 0) return undefined;
  return { command: command.includes("/") ? resolve(cwd, command) : command, args };
}
