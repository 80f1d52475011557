/** Agents by name: the built-in table, and what config files add to it. */
import type { AgentCommand } from "@holdfast/agent-connection";
import { BUILT_IN_AGENTS } from "./built-in-agents.js";

export interface AgentDefinition {
  command: string;
  args: readonly string[];
  /** A value is worked out when it is needed, as it may name a variable that only some terminals have. */
  env: ReadonlyMap<string, () => string>;
  unset: readonly string[];
  /** The modes and options of its new sessions. */
  settings: Readonly<Record<string, string>>;
  /** The last file that had a say in it. */
  file?: string;
}

export type Definitions = ReadonlyMap<string, AgentDefinition>;

export function builtInDefinitions(): Definitions {
  return new Map(
    [...BUILT_IN_AGENTS].map(([name, { words, unset = [] }]) => [
      name,
      { command: words[0], args: words.slice(1), env: new Map(), unset, settings: {} },
    ]),
  );
}

export function isAgentName(text: string): boolean {
  return /^[\p{L}\d][\p{L}\p{M}\d._-]{0,63}$/u.test(text);
}

/** What a session stores of a definition: the names of its variables, and none of their values. */
export function commandOf(name: string, { command, args, env, unset }: AgentDefinition): AgentCommand {
  return { name, command, args, ...(unset.length > 0 && { unset }), ...(env.size > 0 && { needs: [...env.keys()] }) };
}

export function variablesOf({ env }: AgentDefinition): Record<string, string> {
  return Object.fromEntries([...env].map(([name, value]) => [name, value()]));
}
