/**
 * The settings of one turn. A prompt's own wait with it, become the session's when it is next, and stay so afterwards.
 * Overrides are Holdfast's own choice for a turn, and are undone before a turn that does not need them.
 */

import type { PromptRecord } from "@holdfast/store";
import { Refusal } from "../refusal.js";
import { holdsPrompts } from "./agent-turn.js";
import { askingMode } from "./asking.js";
import { type Draft, hasTakenSettings } from "./draft.js";
import { isSameOption, optionFor, problemWith, resolveSetting } from "./offered-options.js";
import { applyNextSetting, isWanted, send, wantNext } from "./settings.js";

/**
 * 0.2.0 would run a waiting prompt in the session's mode, which may ask for nothing, so no policy can make that safe.
 * It fails a prompt that needs something unknown, undelivered, with "The agent does not offer to take" and these words.
 */
const PENDING = "a queued prompt's own mode or model under this release of Holdfast";

type Needs = Pick<PromptRecord, "needs">;

/**
 * The values, in the agent's terms, that Holdfast itself needs for this prompt's turn. It is asked once the wanted
 * settings are taken, and must name a value for as long as it is needed, even if the agent has it already.
 */
function overridesFor(draft: Draft, prompt: PromptRecord): Record<string, string> {
  const mode = askingMode(draft, prompt);
  return mode === undefined ? {} : { mode };
}

/** Whether the settings that it is to run under are not yet the session's. */
export function awaitsSettings({ needs }: Needs): boolean {
  return needs?.includes(PENDING) === true;
}

function pending({ needs = [] }: Needs): Needs {
  return { needs: [...needs, PENDING] };
}

/** Refuses what a live agent is known not to offer, and gives the mark of a prompt that depends on settings to come. */
export function admitSettings(
  draft: Draft,
  prompt: Pick<PromptRecord, "needs" | "settings">,
  goesFirst: boolean,
): Needs {
  const given = Object.entries(prompt.settings ?? {});
  const waiting = goesFirst ? [] : draft.model.prompts.filter(({ turn }) => !turn);
  // Another model can offer other choices.
  const changesModel = waiting.some(({ settings = {} }) => Object.keys(settings).some((key) => isModel(draft, key)));
  for (const setting of draft.phase.state === "live" && !changesModel ? given : []) {
    const [key, value] = resolveSetting(draft, ...setting);
    // One that the session wants too must fail a prompt, as only that withdraws it.
    if (problemWith(draft, key, value) && !isWanted(draft, key, value)) throw new Refusal("option_rejected");
  }
  return given.length > 0 || waiting.some(awaitsSettings) ? pending(prompt) : {};
}

function isModel(draft: Draft, key: string): boolean {
  return isSameOption(draft, key, "model");
}

/** Sends the agent the next setting that it lacks for the next prompt. With none under way, the prompt can go. */
export function prepareAgent(draft: Draft): void {
  let count: number;
  // A refusal fails a prompt, and the one behind it has settings of its own.
  do {
    count = draft.model.prompts.length;
    adoptSettings(draft);
    applyNextSetting(draft);
  } while (draft.model.prompts.length < count);
  applyNextOverride(draft);
}

/** The prompt that is next, once no turn runs and no setting awaits its response. */
function nextPrompt({ model }: Draft): PromptRecord | undefined {
  const [first] = model.prompts;
  return first?.turn || holdsPrompts(model) || model.incarnation?.setting ? undefined : first;
}

function adoptSettings(draft: Draft): void {
  // One that was next, and that an interrupt has overtaken, needs its settings again.
  for (const prompt of draft.model.prompts.slice(1))
    if (prompt.settings && !awaitsSettings(prompt)) draft.setPrompt({ ...prompt, ...pending(prompt) });

  const prompt = nextPrompt(draft);
  if (!prompt || !awaitsSettings(prompt)) return;
  draft.setPrompt({ ...prompt, needs: prompt.needs?.filter((need) => need !== PENDING) });
  const rank = ([key]: [string, string]): number => Number(!isModel(draft, key));
  for (const given of Object.entries(prompt.settings ?? {}).sort((a, b) => rank(a) - rank(b))) {
    const [key, value] = resolveSetting(draft, ...given);
    if (!isWanted(draft, key, value) || optionFor(draft, key)?.value !== value) wantNext(draft, key, value);
  }
}

/** One that the agent refuses is logged, and the prompt goes without it. */
function applyNextOverride(draft: Draft): void {
  const prompt = nextPrompt(draft);
  if (!prompt || draft.phase.state !== "live" || !draft.model.linked || !hasTakenSettings(draft.incarnation)) return;
  const { overrides = {}, triedOverrides } = draft.incarnation;
  const tried = triedOverrides?.promptId === prompt.id ? triedOverrides.ids : [];
  const needed = new Map(
    Object.entries(overridesFor(draft, prompt)).map(([key, value]) => [optionFor(draft, key)?.id, value]),
  );
  for (const id of new Set([...needed.keys(), ...Object.keys(overrides)])) {
    if (id === undefined || tried.includes(id)) continue;
    const actual = optionFor(draft, id)?.value ?? "";
    const before = overrides[id]?.before ?? actual;
    const value = needed.get(id) ?? before;
    const { [id]: _ended, ...others } = draft.incarnation.overrides ?? {};
    if (value === before && overrides[id]) draft.setIncarnation({ overrides: others });
    if (value === actual || problemWith(draft, id, value)) continue;
    if (value !== before) draft.setIncarnation({ overrides: { ...others, [id]: { value, before } } });
    draft.setIncarnation({ triedOverrides: { promptId: prompt.id, ids: [...tried, id] } });
    send(draft, id, value, true);
    return;
  }
}
