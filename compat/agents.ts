import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isProcessRunning, scriptedAgent } from "@holdfast/testkit";

/** The far end of one cell, which keeps its own record. */
export interface Agent {
  /** The options that make a consumer choose it. */
  options: string[];
  /** The environment that a consumer needs to start it. */
  env?: object;
  /** The prompt that makes it say `text`. By default, the text itself. */
  promptFor?(text: string): string;
  prompts(): string[];
  /** Missing if the matrix does not know the agent's process. */
  isRunning?(): boolean;
  dispose(): unknown;
}

export function newScriptedAgent(): Agent {
  const agent = scriptedAgent();
  return {
    options: ["--agent", agent.commandLine],
    prompts: () => agent.prompts(),
    isRunning: () => agent.starts().some(isProcessRunning),
    dispose: () => agent.dispose(),
  };
}

/** The daemon's default agent, for an SDK that cannot name another. Each prompt records itself as it runs. */
export function newShellAgent(): Agent {
  const directory = mkdtempSync(join(tmpdir(), "holdfast-shell-"));
  const record = join(directory, "record");
  writeFileSync(record, "");
  return {
    options: ["--cwd", directory],
    promptFor: (text) => `echo ${text} >> record; printf '${text}'`,
    prompts: () => readFileSync(record, "utf8").split("\n"),
    dispose: () => rmSync(directory, { recursive: true, force: true }),
  };
}
