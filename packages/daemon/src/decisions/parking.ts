/** When a session may park: when it is asked to, and by itself. */
import type { StoredSession } from "@holdfast/store";
import { Refusal } from "../refusal.js";
import { agentTurnOf, holdsPrompts } from "./agent-turn.js";
import { workOf } from "./background-tasks.js";
import { assertAcceptsPrompts, canRestore, stopAndPark } from "./binding.js";
import type { Draft } from "./draft.js";

export function park(draft: Draft): void {
  const { state } = draft.phase;
  assertAcceptsPrompts(draft);
  if (state === "new" || state === "parked") return;
  if (!canRestore(draft) && state === "live") throw new Refusal("cannot_restore");
  if (state === "starting" || draft.model.prompts.length > 0 || holdsPrompts(draft.model))
    throw new Refusal("session_busy");
  stopAndPark(draft);
}

/** Whether the session could park itself, if no process of its turns runs: it is at rest, nobody owns it, and it would come back. */
export function mayParkItself(session: StoredSession): boolean {
  const { record, binding, incarnation, prompts, permissions } = session;
  const hasWork = prompts.length + permissions.length + workOf(session).tasks.length > 0 || agentTurnOf(session);
  const isAtRest = record.phase.state === "live" && !hasWork && !incarnation?.setting;
  return isAtRest && record.owner === null && Boolean(binding?.profile.restoreBy);
}
