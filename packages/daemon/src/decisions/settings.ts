/**
 * A session's modes and config options. What is wanted is stored, and each new agent must take all of it before it gets
 * a prompt: a session that was in `plan` mode never goes on in another unawares.
 */
import type { Failure, OfferedOption, SessionUsage } from "@holdfast/protocol";
import type { PromptRecord, SessionRecord } from "@holdfast/store";
import type { AgentResponse, Updates } from "../acp/read-lines.js";
import { readConfigOptions, readModels, readModes } from "../acp/read-options.js";
import { describeError, objectOr, quote, usageIn } from "../acp/read-payloads.js";
import { Refusal } from "../refusal.js";
import { holdsPrompts } from "./agent-turn.js";
import { type Draft, hasTakenSettings, runningPrompt } from "./draft.js";
import { isLeftToAgent, isSameOption, optionFor, problemWith, resolveSetting } from "./offered-options.js";
import { failPrompt } from "./prompts.js";
import { takeTitle } from "./titles.js";
import { awaitsSettings } from "./turn-settings.js";

type Settings = NonNullable<SessionRecord["settings"]>;

function settingsOf({ settings }: SessionRecord): Settings {
  return settings ?? { wanted: {}, offered: [] };
}

function change(draft: Draft, part: Partial<Settings>): void {
  draft.setRecord({ settings: { ...settingsOf(draft.model.record), ...part } });
}

/** What `values` has for an option, under any of its names. */
function valueIn(draft: Draft, key: string, values: Record<string, string> = {}): string | undefined {
  return Object.entries(values).findLast(([each]) => isSameOption(draft, key, each))?.[1];
}

/** What a prompt's own settings have for an option, in the agent's terms. */
function ownValue(draft: Draft, { settings = {} }: PromptRecord, key: string): string | undefined {
  const resolved = Object.entries(settings).map((given) => resolveSetting(draft, ...given));
  return valueIn(draft, key, Object.fromEntries(resolved));
}

/** The value that the next prompt would get, if it is known. */
function nextValue(draft: Draft, key: string): string | undefined {
  return valueIn(draft, key, settingsOf(draft.model.record).wanted) ?? optionFor(draft, key)?.value;
}

/** Stores `value` in place of whatever was wanted of that option under any name. An empty one stores nothing. */
function want(draft: Draft, key: string, value: string): void {
  const isOther = (each: string): boolean => !isSameOption(draft, key, each);
  const { wanted, fallbacks = {} } = settingsOf(draft.model.record);
  const others = Object.entries(wanted).filter(([each]) => isOther(each));
  change(draft, {
    wanted: Object.fromEntries(value === "" ? others : [...others, [key, value]]),
    fallbacks: Object.fromEntries(Object.entries(fallbacks).filter(([each]) => isOther(each))),
  });
  const { unapplied, overrides } = draft.model.incarnation ?? {};
  if (overrides)
    draft.setIncarnation({ overrides: Object.fromEntries(Object.entries(overrides).filter(([id]) => isOther(id))) });
  if (unapplied?.length) draft.setIncarnation({ unapplied: unapplied.filter(isOther), isSettingRejected: false });
}

/** Wants a value that no agent has taken yet, and remembers what to go back to if it is refused. */
function propose(draft: Draft, key: string, value: string): void {
  const { wanted, fallbacks } = settingsOf(draft.model.record);
  const fallback = valueIn(draft, key, fallbacks) ?? valueIn(draft, key, wanted) ?? "";
  want(draft, key, value);
  if (value !== "" && value !== fallback)
    change(draft, { fallbacks: { ...settingsOf(draft.model.record).fallbacks, [key]: fallback } });
}

/** Has a live agent take `value` before its next prompt. */
function wantBeforePrompt(draft: Draft, key: string, value: string, store: typeof want = want): void {
  store(draft, key, value);
  draft.setIncarnation({ unapplied: [...(draft.incarnation.unapplied ?? []), key] });
}

/**
 * Sets options for the prompts that follow. What a live agent does not offer is refused now, and so is a change that
 * would also reach a prompt that waits: one that was sent for `plan` mode must not run in a later prompt's mode.
 */
export function wantSettings(draft: Draft, settings: Record<string, string>): void {
  const isLive = draft.phase.state === "live";
  const waiting = draft.model.prompts.filter(({ turn }) => !turn);
  for (const given of Object.entries(settings)) {
    const [key, value] = resolveSetting(draft, ...given);
    if (isLive && problemWith(draft, key, value)) throw new Refusal("option_rejected");
    if (waiting.some((prompt) => (ownValue(draft, prompt, key) ?? nextValue(draft, key)) !== value))
      throw new Refusal("session_busy");
    wantNext(draft, key, value);
  }
}

/** Wants a value that no agent has taken yet, from the next prompt on. */
export function wantNext(draft: Draft, key: string, value: string): void {
  if (draft.phase.state === "live") wantBeforePrompt(draft, key, value, propose);
  else propose(draft, key, value);
}

export function isWanted(draft: Draft, key: string, value: string): boolean {
  return valueIn(draft, key, settingsOf(draft.model.record).wanted) === value;
}

/** Sets one option at once, in mid-turn too. It is stored only when the agent has taken it. */
export function setOption(draft: Draft, givenKey: string, givenValue: string): void {
  const [key, value] = resolveSetting(draft, givenKey, givenValue);
  const { state } = draft.phase;
  if (state === "closed" || state === "external") throw new Refusal(`session_${state}`);
  const isKnown = state === "live" || (state === "parked" && draft.model.record.settings?.offered.length);
  if (value !== "" && isKnown && problemWith(draft, key, value)) throw new Refusal("option_rejected");
  if (state === "live" && draft.incarnation.setting) throw new Refusal("session_busy");
  if (state === "live" && value !== "") send(draft, key, value);
  else {
    propose(draft, key, value);
    draft.log({ type: "option_changed", key, value });
  }
}

/** Takes the options from the result of a create or restore. One that names none leaves those from before. */
export function takeOffer(draft: Draft, result: unknown): void {
  const { configOptions, modes, models } = objectOr(result);
  const options = readConfigOptions(configOptions);
  const has = (kind: string): boolean => options?.some(({ id, category }) => id === kind || category === kind) === true;
  const model = has("model") ? undefined : readModels(models);
  const mode = has("mode") ? undefined : readModes(modes);
  if (!options && !model && !mode) return;
  change(draft, {
    offered: [...(options ?? []), ...(model ? [model] : []), ...(mode ? [mode] : [])],
    hasPlainModes: mode !== undefined,
    hasPlainModels: model !== undefined,
  });
}

/** An agent has begun to serve. The model goes first, as it can decide what else there is to choose. */
export function resetSettings(draft: Draft): void {
  // Only now is it known what the keys and values mean. Of the keys that name one option, the last that was given wins.
  const { wanted, fallbacks = {} } = settingsOf(draft.model.record);
  if (Object.keys(wanted).length > 0) change(draft, { wanted: {}, fallbacks: {} });
  for (const [key, value] of Object.entries(wanted)) {
    const resolved = resolveSetting(draft, key, value);
    const isUntried = Object.hasOwn(fallbacks, key);
    if (isUntried && fallbacks[key]) want(draft, key, fallbacks[key]);
    (isUntried ? propose : want)(draft, ...resolved);
  }
  const keys = Object.keys(settingsOf(draft.model.record).wanted);
  const rank = (key: string): number => Number(optionFor(draft, key)?.category !== "model");
  if (keys.length > 0) draft.setIncarnation({ unapplied: keys.sort((a, b) => rank(a) - rank(b)) });
}

/** Sends the next setting that the agent is still to take, between turns. */
export function applyNextSetting(draft: Draft): void {
  const { incarnation, linked, prompts, record } = draft.model;
  const key = incarnation?.unapplied?.[0];
  if (key === undefined && prompts.length > 0 && record.failure?.code === "option_rejected")
    draft.setRecord({ failure: null });
  if (
    key === undefined ||
    draft.phase.state !== "live" ||
    !linked ||
    incarnation?.setting ||
    runningPrompt(draft.model) ||
    holdsPrompts(draft.model)
  )
    return;
  if (incarnation?.isSettingRejected && prompts.length === 0) return;
  const value = settingsOf(record).wanted[key] ?? "";
  const problem = problemWith(draft, key, value);
  if (problem) reject(draft, key, value, problem);
  else send(draft, key, value);
}

/** The option's id, if it stands for ACP's older modes or models, which each have a method of their own. */
function plainKind(draft: Draft, key: string): "mode" | "model" | undefined {
  const { hasPlainModes, hasPlainModels } = settingsOf(draft.model.record);
  const id = optionFor(draft, key)?.id;
  return (id === "mode" && hasPlainModes) || (id === "model" && hasPlainModels) ? id : undefined;
}

export function send(draft: Draft, key: string, value: string, isOverride?: true): void {
  const sessionId = draft.model.binding?.agentSessionId;
  const kind = plainKind(draft, key);
  const request = kind
    ? draft.request(`session/set_${kind}`, { sessionId, [`${kind}Id`]: value })
    : draft.request("session/set_config_option", { sessionId, configId: optionFor(draft, key)?.id, value });
  draft.setIncarnation({ setting: { request, key, value, isOverride } });
}

export function settingAnswered(draft: Draft, key: string, value: string, response: AgentResponse): void {
  if (draft.incarnation.setting?.isOverride) {
    overrideAnswered(draft, key, value, response);
    return;
  }
  draft.setIncarnation({ setting: undefined });
  if ("error" in response) {
    reject(draft, key, value, describeError(`the setting of ${key}`, response.error));
    return;
  }
  const options = readConfigOptions(objectOr(response.result).configOptions);
  const { id, category } = optionFor(draft, key) ?? {};
  const others = category === "model" ? takenBeside(draft, key) : [];
  const isAlias = isLeftToAgent(draft, key, value);
  if (options && !plainKind(draft, key)) takeOptions(draft, options);
  else takeValue(draft, id, value);
  const actual = optionFor(draft, key)?.value;
  if (actual === undefined || (actual !== value && !isAlias)) {
    reject(draft, key, value, `The agent left ${key} at ${quote(actual)}.`);
    return;
  }
  want(draft, key, actual);
  if (isAlias) change(draft, { modelAlias: { name: value, value: actual } });
  if (draft.model.record.failure) draft.setRecord({ failure: null });
  draft.log({ type: "option_changed", key, value: actual });
  setAgain(draft, others);
  if (category === "model") overrideAgain(draft);
}

/** The setting counts as open until the end, so that the change is not read as the agent's own choice. */
function overrideAnswered(draft: Draft, id: string, value: string, response: AgentResponse): void {
  if ("result" in response) {
    const options = readConfigOptions(objectOr(response.result).configOptions);
    if (options && !plainKind(draft, id)) takeOptions(draft, options);
    else takeValue(draft, id, value);
  }
  const actual = optionFor(draft, id)?.value;
  const detail =
    "error" in response
      ? describeError(`the setting of ${id}`, response.error)
      : `The agent left ${id} at ${quote(actual)}.`;
  const failure: Failure = { code: "option_rejected", detail };
  draft.log({ type: "option_changed", key: id, value, ...(actual !== value && { failure }) });
  draft.setIncarnation({ setting: undefined });
}

interface Taken {
  key: string;
  value: string;
  isMode: boolean;
}

/** The wanted settings that the agent has taken, but for that of `except`. */
function takenBeside(draft: Draft, except: string): Taken[] {
  const { unapplied = [], overrides = {} } = draft.incarnation;
  const skipped = [except, ...unapplied, ...Object.keys(overrides)];
  return Object.entries(settingsOf(draft.model.record).wanted)
    .filter(([key]) => !skipped.some((each) => isSameOption(draft, key, each)))
    .map(([key, value]) => ({ key, value, isMode: isSameOption(draft, key, "mode") }));
}

/** A change of model can reset other options. One that the new model lacks is given up, unless it is the mode. */
function setAgain(draft: Draft, taken: readonly Taken[]): void {
  for (const { key, value, isMode } of taken) {
    if (optionFor(draft, key)?.value === value) continue;
    const isOffered = !problemWith(draft, key, value);
    if (isOffered || isMode) wantBeforePrompt(draft, key, value);
    else want(draft, key, "");
    if (isOffered && isMode && runningPrompt(draft.model)) send(draft, key, value);
  }
}

/** A change of model in mid-turn must not take the turn out of the mode that Holdfast set for it. */
function overrideAgain(draft: Draft): void {
  const { overrides = {}, setting } = draft.incarnation;
  const reset = Object.entries(overrides).find(([id, { value }]) => optionFor(draft, id)?.value !== value);
  if (reset && !setting && runningPrompt(draft.model)) send(draft, reset[0], reset[1].value, true);
}

/** A prompt's own value fails it alone. The session's fails those that wait, up to one that brings another. */
function promptsThatNeed(draft: Draft, key: string, value: string): PromptRecord[] {
  const waiting = draft.model.prompts.filter(({ turn }) => !turn);
  const index = waiting.findIndex((prompt) => ownValue(draft, prompt, key) !== undefined);
  if (index < 0) return waiting;
  const first = waiting[0] as PromptRecord;
  const isOwn = index === 0 && (!awaitsSettings(first) || ownValue(draft, first, key) === value);
  return waiting.slice(0, isOwn ? 1 : index);
}

function reject(draft: Draft, key: string, value: string, detail: string): void {
  draft.log({ type: "option_changed", key, value, failure: { code: "option_rejected", detail } });
  if (draft.incarnation.unapplied?.[0] !== key) return;
  const waiting = promptsThatNeed(draft, key, value);
  // Until a prompt has failed for it, nobody knows of the refusal, and the setting must stand.
  const notes = waiting.length > 0 ? withdrawRefused(draft, key, value) : [];
  const failure: Failure = { code: "option_rejected", detail: [detail, ...notes].join("\n") };
  draft.setRecord({ failure });
  draft.setIncarnation({ isSettingRejected: true });
  for (const prompt of waiting) failPrompt(draft, prompt, failure);
}

/** Takes back the refused setting and any other that is not offered, and says so. One that was in force before stays. */
function withdrawRefused(draft: Draft, refusedKey: string, refusedValue: string): string[] {
  const { wanted, fallbacks = {} } = settingsOf(draft.model.record);
  return Object.entries(fallbacks).flatMap(([key, fallback]) => {
    const value = wanted[key] ?? "";
    if (!(key === refusedKey && value === refusedValue) && !problemWith(draft, key, value)) return [];
    (fallback ? wantBeforePrompt : want)(draft, key, fallback);
    const next = nextValue(draft, key);
    return `The ${key} ${value} is not kept${next ? `: the next prompt gets ${quote(next)}` : ""}.`;
  });
}

/** Once it has taken its settings, an agent's own changes are wanted too: leaving `plan` mode must outlast a restore. */
function offer(draft: Draft, offered: OfferedOption[]): void {
  const before = settingsOf(draft.model.record).offered;
  const isOwnChoice = draft.phase.state === "live" && hasTakenSettings(draft.incarnation);
  for (const old of isOwnChoice ? before : []) {
    const value = offered.find(({ id }) => id === old.id)?.value ?? "";
    if (value !== old.value) want(draft, old.id, value);
  }
  change(draft, { offered });
}

function takeOptions(draft: Draft, options: OfferedOption[]): void {
  const plain = settingsOf(draft.model.record).offered.filter(({ id }) => plainKind(draft, id));
  offer(draft, [...options.filter(({ id }) => !plain.some((each) => each.id === id)), ...plain]);
}

function takeValue(draft: Draft, id: string | undefined, value: string): void {
  offer(
    draft,
    settingsOf(draft.model.record).offered.map((option) => (option.id === id ? { ...option, value } : option)),
  );
}

/** Follows the updates that tell of the agent's options, usage and title. */
export function followUpdates(draft: Draft, { kinds, jsons }: Pick<Updates, "kinds" | "jsons">): void {
  for (let index = 0; index < kinds.length; index++) {
    const kind = kinds[index];
    if (kind === "session_info_update") takeTitle(draft, JSON.parse(jsons[index] as string).title);
    if (kind !== "usage_update" && kind !== "current_mode_update" && kind !== "config_option_update") continue;
    const update = JSON.parse(jsons[index] as string) as Record<string, unknown>;
    const options = readConfigOptions(update.configOptions);
    if (kind === "usage_update") takeUsage(draft, usageIn(update));
    else if (options) takeOptions(draft, options);
    else if (typeof update.currentModeId === "string")
      takeValue(draft, optionFor(draft, "mode")?.id, update.currentModeId);
  }
}

function takeUsage(draft: Draft, usage: SessionUsage): void {
  draft.setRecord({ usage: { ...draft.model.record.usage, ...usage } });
  if (usage.cost && draft.incarnation.costBeginsAnew) draft.setIncarnation({ costBeginsAnew: undefined });
}
