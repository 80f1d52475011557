import type { ObjectCheck } from "./checks.js";

/**
 * What a command does to the daemon.
 *
 * - `read`: nothing that lasts, so its result needs no acknowledgement.
 * - `journaled`: a change that is recorded under the command's ids, so that a resend gets the first result.
 * - `prompt`: a journaled change that may reach an agent, which every failure must then say.
 * - `unjournaled`: a change that is harmless to repeat.
 */
export type CommandEffect = "read" | "journaled" | "prompt" | "unjournaled";

/** How clients and daemons treat a command. None has a default, so that each new command decides them all. */
export interface CommandTraits<Effect extends CommandEffect = CommandEffect> {
  /** What a daemon must offer before the command is sent, or `null` for the session core. */
  readonly capability: string | null;
  readonly effect: Effect;
  /** It waits for an agent or reads whole logs, so it has no default timeout. */
  readonly answersLate: boolean;
  /** It acts on whichever conversation is behind its route, so a client must not send it after a replacement. */
  readonly actsOnConversation: boolean;
}

/** Stands for a type in a descriptor. Results are not checked, as they come from the daemon's own code. */
export interface TypeOf<Value> {
  readonly type?: Value;
}

export function typeOf<Value>(): TypeOf<Value> {
  return {};
}

/** All that is known of one command. */
export interface Descriptor<Params = unknown, Result = unknown, Effect extends CommandEffect = CommandEffect>
  extends CommandTraits<Effect> {
  readonly params: ObjectCheck<Params>;
  readonly result: TypeOf<Result>;
  /** Never set. It gives {@link CommandsOf} the types. */
  readonly types?: { params: Params; result: Result; effect: Effect };
}

export function command<Params, Result, Effect extends CommandEffect>(
  descriptor: Descriptor<Params, Result, Effect>,
): Descriptor<Params, Result, Effect> {
  return descriptor;
}

/** What each command in a table of descriptors takes, gives and does. */
export type CommandsOf<Table extends Record<string, Descriptor>> = {
  [Type in keyof Table]: NonNullable<Table[Type]["types"]>;
};
