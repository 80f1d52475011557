/** Sets a known agent up to ask, while the user's policy or rules hold only if it does. */
import type { PromptRecord, StoredSession } from "@holdfast/store";
import { holdsPrompts } from "./agent-turn.js";
import { restart } from "./binding.js";
import { type Draft, hasTakenSettings, runningPrompt } from "./draft.js";
import { knownAgentOf } from "./known-agent.js";
import { isSameOption, optionFor, problemWith } from "./offered-options.js";
import { mayParkItself } from "./parking.js";
import { needsAsking, policyOf } from "./policy.js";
import { send } from "./settings.js";

type TurnChoice = Pick<PromptRecord, "approve" | "rules">;

/** For the session, whose agent may begin a turn by itself, or for any of its open prompts. */
export function isAskingNeeded({ record, prompts }: StoredSession): boolean {
  return needsAsking(record) || prompts.some((prompt) => needsAsking(record, prompt));
}

/** The mode among these settings, if they have one. */
export function modeIn(model: StoredSession, settings: Record<string, string> = {}): string | undefined {
  return Object.entries(settings).findLast(([key]) => isSameOption({ model }, key, "mode"))?.[1];
}

function wantedMode(model: StoredSession): string | undefined {
  return modeIn(model, model.record.settings?.wanted);
}

/** The session's mode, if the user chose it. */
export function chosenMode(model: StoredSession): string | undefined {
  const mode = wantedMode(model);
  return mode === model.record.unchosenMode?.value ? undefined : mode;
}

/** A mode that the user gives is their choice, even if the session had come to it in another way. */
export function noteChosenSettings(draft: Draft, settings: Record<string, string> | undefined): void {
  if (draft.model.record.unchosenMode && modeIn(draft.model, settings) !== undefined)
    draft.setRecord({ unchosenMode: undefined });
}

/** Takes note of a mode that the agent has come to by itself since `before`. */
export function noteOwnMode(draft: Draft, before: StoredSession): void {
  if (draft.model.record.settings === before.record.settings) return;
  const value = wantedMode(draft.model);
  if (value !== undefined && value !== wantedMode(before) && knownAgentOf(draft.model)?.asking?.modes)
    draft.setRecord({ unchosenMode: { value, by: "agent" } });
}

/** The mode that Holdfast keeps the agent in for this prompt's turn, or else for the session. */
export function askingMode({ model }: Draft, prompt?: TurnChoice): string | undefined {
  const modes = knownAgentOf(model)?.asking?.modes;
  const option = optionFor({ model }, "mode");
  if (!modes || !option) return undefined;
  const override = model.incarnation?.overrides?.[option.id];
  const chosen = chosenMode(model);
  // The end of an override must not undo the user's own choice of the same mode.
  if (chosen !== undefined) return chosen === override?.value ? chosen : undefined;
  const isNeeded = needsAsking(model.record) || needsAsking(model.record, prompt);
  return isNeeded && modes.loose.includes(override?.before ?? option.value) ? modes.set : undefined;
}

/** Sets the mode where no prompt is next to do it: in mid-turn, and at rest. It is tried once for each change. */
export function keepAsking(draft: Draft): void {
  const { model } = draft;
  if (draft.phase.state !== "live" || !model.linked || !hasTakenSettings(draft.incarnation)) return;
  const running = runningPrompt(model);
  if (!running && model.prompts.length > 0 && !holdsPrompts(model)) return;
  const value = askingMode(draft, running);
  const option = value === undefined ? undefined : optionFor(draft, "mode");
  const { overrides } = draft.incarnation;
  if (value === undefined || !option || overrides?.[option.id] || problemWith(draft, option.id, value)) return;
  if (running && knownAgentOf(model)?.asking?.modes?.isFixedInTurn) return;
  draft.setIncarnation({ overrides: { ...overrides, [option.id]: { value, before: option.value } } });
  send(draft, option.id, value, true);
}

/**
 * 0.2.0 gives a new agent only the wanted settings, so the asking mode is kept among them. A start under this release
 * goes without it, as the agent may begin in a stricter mode of the user's.
 */
export function keepModeForRollback(draft: Draft): void {
  const { model } = draft;
  const { record, incarnation } = model;
  const modes = knownAgentOf(model)?.asking?.modes;
  if (!modes || chosenMode(model) !== undefined) return;
  if (draft.phase.state === "live" && incarnation && !hasTakenSettings(incarnation)) return;
  const mode = wantedMode(model);
  const isKept = mode !== undefined && record.unchosenMode?.by === "holdfast";
  const current = mode ?? optionFor(draft, "mode")?.value ?? modes.set;
  const isDue =
    draft.phase.state !== "starting" &&
    needsAsking(record) &&
    (modes.loose.includes(current) || (current === modes.set && (isKept || mode === undefined)));
  if (isDue === isKept) return;
  const settings = record.settings ?? { wanted: {}, offered: [] };
  const others = Object.entries(settings.wanted).filter(([key]) => !isSameOption(draft, key, "mode"));
  draft.setRecord({
    settings: { ...settings, wanted: Object.fromEntries(isDue ? [...others, ["mode", modes.set]] : others) },
    unchosenMode: isDue ? { value: modes.set, by: "holdfast" } : undefined,
  });
}

/** Whether this prompt needs an agent that was started otherwise, and nothing that is stored speaks against a restart. */
export function needsRelaunch(model: StoredSession, prompt: TurnChoice): boolean {
  const { record, incarnation } = model;
  if (!knownAgentOf(model)?.asking?.variables || record.parkAfterMs === 0) return false;
  const isWrong =
    needsAsking(record) || needsAsking(record, prompt)
      ? incarnation?.askingLaunch === undefined
      : incarnation?.askingLaunch === "set" && policyOf(record, prompt) === "ask";
  return isWrong && mayParkItself({ ...model, record: { ...record, owner: null } });
}

/** The caller has seen that no process of the agent's turns runs. */
export function relaunchFor(draft: Draft, prompt: TurnChoice, hasEnvironment: boolean): void {
  if (hasEnvironment && needsRelaunch(draft.model, prompt)) restart(draft, false, true);
}
