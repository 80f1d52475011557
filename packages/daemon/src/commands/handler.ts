import type { Command, CommandResult, Commands, CommandType } from "@holdfast/protocol";
import type { Store } from "@holdfast/store";
import type { SnapshotStore } from "@holdfast/workspace";
import type { WorkTrees } from "../changes/work-trees.js";
import type { Committer } from "../committer.js";
import type { Home } from "../home.js";
import type { Searcher } from "../search/searcher.js";
import type { Client } from "../server/client.js";
import type { Owners } from "../sessions/owners.js";
import type { Registry } from "../sessions/registry.js";
import type { Undoer } from "../undo/undoer.js";
import type { Eraser } from "../upkeep/erase.js";

/** The daemon, as its commands see it. */
export interface Host {
  home: Home;
  store: Store;
  committer: Committer;
  registry: Registry;
  owners: Owners;
  trees: WorkTrees;
  snapshots: SnapshotStore;
  undoer: Undoer;
  eraser: Eraser;
  searcher: Searcher;
  startedAt: string;
  /** Names the store without giving its path away. */
  storeRef: string;
  stop(reason: "shutdown" | "update"): void;
}

/** One command from one client. */
export interface Call<Type extends CommandType> {
  command: Command<Type>;
  clientId: string;
  client: Client;
  host: Host;
  /** Responds now, for a command whose frames must follow its response. Its handler's result is then ignored. */
  respond(data: CommandResult<Type> | Encoded): void;
}

/** A result that is JSON already. */
export class Serialized {
  constructor(readonly json: string) {}
}

/** A large result as pieces of JSON, which cost nothing more to send. */
export class Encoded {
  constructor(readonly pieces: readonly (string | Buffer)[]) {}
}

type Answer<Type extends CommandType> =
  CommandResult<Type> | Serialized | Encoded | Promise<CommandResult<Type> | Encoded>;

/**
 * A mutating command has `admit`, which runs inside a commit and whose receipt or refusal is journaled with its effect.
 * `answer` runs after that commit, and again for each resend, in this daemon or a later one: so it works only from the
 * receipt and from what is stored.
 */
export interface Handler<Type extends CommandType> {
  /** Finds out, before the commit, what cannot be read inside one. It changes nothing. With no promise, the command keeps its place in line. */
  prepare?(call: Call<Type>): Promise<unknown> | undefined;
  admit?(call: Call<Type>, prepared: never): unknown;
  answer(call: Call<Type>, receipt: never): Answer<Type>;
}

export type Mutation<Type extends CommandType> = Handler<Type> & Required<Pick<Handler<Type>, "admit">>;

/** A command has `admit` exactly if its descriptor says that it is journaled. */
export type Handlers<Types extends CommandType> = {
  [Type in Types]: Commands[Type]["effect"] extends "journaled" | "prompt"
    ? Mutation<Type>
    : Handler<Type> & { admit?: never };
};

/** Ties a mutating command's two halves to one type of receipt. */
export function mutation<Type extends CommandType, Receipt>(
  admit: (call: Call<Type>) => Receipt,
  answer: (call: Call<Type>, receipt: Receipt) => Answer<Type>,
): Mutation<Type> {
  return { admit, answer };
}

/** A mutating command whose receipt is its result, and that must look at the world first. */
export function preparedMutation<Type extends CommandType, Prepared>(
  prepare: (call: Call<Type>) => Promise<Prepared>,
  admit: (call: Call<Type>, prepared: Prepared) => CommandResult<Type>,
): Mutation<Type> {
  return { prepare, admit, answer: (_call, receipt) => receipt };
}

export function nothing(): undefined {
  return undefined;
}
