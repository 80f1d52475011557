import { fields } from "./checks.js";
import { route } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/** The offer of {@link BackgroundWorkCommands}, and of `agentTurn` and `backgroundTasks` in a status. No attach requests it. */
export const BACKGROUND_WORK = "background_work_v1";

/** A turn that the agent began by itself. */
export interface AgentTurn {
  startedAt: string;
  /** Prompts wait for it. Text alone never makes them. */
  holdsPrompts: boolean;
  /** The titles of its open tools. */
  tools: string[];
}

/** Work that goes on outside any turn. */
export interface BackgroundTask {
  /** How it is known: the agent announced it, it is a tool that its turn left open, or it is a live process. */
  kind: "announced" | "tool" | "process";
  title: string;
  /** When it began, or for a tool when its turn ended. */
  since: string;
  pid?: number;
}

const backgroundWorkCommands = {
  /** Answers once the session has no turn running or waiting, and no background task. */
  wait_for_background: command({
    capability: BACKGROUND_WORK,
    params: fields(route),
    result: typeOf<undefined>(),
    effect: "read",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default backgroundWorkCommands;

/** The command of `background_work_v1`. */
export type BackgroundWorkCommands = CommandsOf<typeof backgroundWorkCommands>;
