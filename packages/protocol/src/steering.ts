import { fields, textWhere } from "./checks.js";
import { correlationId, id, route } from "./common-fields.js";
import type { Failure } from "./control.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/** The offer of `steer_turn`, and of a prompt's `interrupt`. No attach requests it. */
export const STEERING = "steering_v1";

/** What became of a steering message that was sent to the agent. */
export type SteerOutcome =
  { status: SteerResult["status"] } | { status: "failed"; failure: Failure; mayHaveBeenDelivered: boolean };

/** The agent has taken a steering message. */
export interface SteerResult {
  /** `injected` into the running turn. With `new_turn` that had ended, and the agent began one of its own for it. */
  status: "injected" | "new_turn";
  /** The id was known, so nothing was sent, and this is the first result. */
  duplicate: boolean;
}

const steeringCommands = {
  /** Adds a message to the running turn, and answers once the agent has said what became of it. */
  steer_turn: command({
    capability: STEERING,
    params: fields({
      ...route,
      sessionId: id,
      steerId: correlationId,
      message: textWhere((text) => text.trim() !== ""),
    }),
    result: typeOf<SteerResult>(),
    effect: "prompt",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default steeringCommands;

/** The command of `steering_v1`. */
export type SteeringCommands = CommandsOf<typeof steeringCommands>;
