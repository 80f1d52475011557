/** Says why a policy or a rule that the user chose is not in force. */
import type { Asking } from "@holdfast/agents";
import type { PromptRecord, StoredSession } from "@holdfast/store";
import { quote } from "../acp/read-payloads.js";
import { chosenMode, modeIn } from "./asking.js";
import { knownAgentOf } from "./known-agent.js";
import { optionFor, resolveSetting } from "./offered-options.js";
import { needsAsking } from "./policy.js";

const NOT_IN_FORCE = "The permission policy is not in force:";

/** For this prompt's turn, or else for the session. */
export function policyWarning(model: StoredSession, prompt?: PromptRecord): string | undefined {
  const { record } = model;
  if (!needsAsking(record, prompt) || record.external || record.phase.state === "closed") return undefined;
  if (record.agent === null) return `${NOT_IN_FORCE} the shell runs each prompt as it is, and never asks.`;
  const asking = knownAgentOf(model)?.asking;
  if (!asking) return "The permission policy covers only what this agent asks about: Holdfast cannot make it ask.";
  const hasCommandRule = [record.rules, prompt?.rules]
    .flatMap((rules) => [...(rules?.ask ?? []), ...(rules?.deny ?? [])])
    .some((rule) => rule.trimStart().startsWith("execute"));
  return (
    modeWarning(model, asking, prompt) ??
    optionWarning(model, asking) ??
    launchWarning(model, asking) ??
    (hasCommandRule ? asking.sandboxNote : undefined)
  );
}

/** The first warning that an open prompt has, or else the session's. */
export function statusWarning(model: StoredSession): string | undefined {
  for (const prompt of model.prompts) {
    const warning = policyWarning(model, prompt);
    if (warning) return warning;
  }
  return policyWarning(model);
}

function modeWarning(model: StoredSession, { modes }: Asking, prompt?: PromptRecord): string | undefined {
  if (!modes) return undefined;
  const isLive = model.record.phase.state === "live";
  const { setting, unapplied } = model.incarnation ?? {};
  const actual = optionFor({ model }, "mode")?.value;
  // Until the agent has had its settings, only the user's own choice can stand in the way.
  const isSettled = isLive && (prompt ? prompt.turn !== null : !setting && !unapplied?.length);
  if (isSettled && actual === undefined) return `${NOT_IN_FORCE} the agent offers no mode in which it asks.`;
  const given = isSettled ? actual : (modeIn(model, prompt?.settings) ?? chosenMode(model));
  if (!given) return undefined;
  const [key, mode] = resolveSetting({ model }, "mode", given);
  const isIn = (list: readonly string[]): boolean => list.some((each) => each === mode || each.endsWith(`#${mode}`));
  if (key !== "mode" || isIn([modes.set, ...modes.strict])) return undefined;
  const advice = `It asks in the mode ${modes.set.split("#").at(-1)}.`;
  if (isIn(modes.loose)) return `${NOT_IN_FORCE} the agent acts without asking in the mode ${mode}. ${advice}`;
  return isSettled
    ? `The permission policy may not be in force: Holdfast does not know the mode ${quote(mode)}. ${advice}`
    : undefined;
}

function optionWarning(model: StoredSession, { looseOptions = {} }: Asking): string | undefined {
  const loose = Object.entries(looseOptions).find(
    ([id, value]) => (model.record.settings?.wanted[id] ?? optionFor({ model }, id)?.value) === value,
  );
  return loose && `${NOT_IN_FORCE} the agent acts without asking while its option ${loose[0]} is ${loose[1]}.`;
}

function launchWarning({ record, incarnation }: StoredSession, { variables }: Asking): string | undefined {
  if (!variables || record.phase.state !== "live" || incarnation?.askingLaunch === "set") return undefined;
  return incarnation?.askingLaunch === "failed"
    ? `${NOT_IN_FORCE} Holdfast could not add its settings to ${Object.keys(variables).join(" and ")}. Make each a plain JSON object, and restart the session.`
    : `${NOT_IN_FORCE} this agent can be made to ask only as it starts, and it was already running. Restart the session once its work is done.`;
}
