import type { DaemonAgentConnection } from "@holdfast/agent-connection";
import type { Frame } from "./daemon.js";
import type { Model } from "./model.js";
import type { Call } from "./story.js";

export interface AttachCall {
  route: string;
  outcome: "pending" | "settled";
  isSuperseded: boolean;
  /** The attaches that were written for it. */
  commands: Frame[];
  wasValidated: boolean;
}

/** A connection, its model, and what its app has done and heard. */
export interface User {
  readonly name: string;
  readonly id: string;
  readonly connection: DaemonAgentConnection;
  readonly model: Model;
  readonly heard: Set<number>;
  readonly lastHeard: Map<string, number>;
  readonly inListener: Call[];
  calls: AttachCall[];
  status: string;
  isDisposed: boolean;
  overflows: number;
}

export function noteValidation({ calls, model }: User): void {
  const call = calls.at(-1);
  if (call?.commands.includes(model.validated as Frame)) call.wasValidated = true;
}
