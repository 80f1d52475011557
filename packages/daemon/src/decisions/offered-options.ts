/** What a user's key and value mean among the options that an agent offers. */
import type { OfferedOption } from "@holdfast/protocol";
import type { StoredSession } from "@holdfast/store";
import { quote } from "../acp/read-payloads.js";
import { knownAgentOf } from "./known-agent.js";

type Session = { model: StoredSession };

function offeredBy({ model }: Session): OfferedOption[] {
  return model.record.settings?.offered ?? [];
}

export function optionFor(session: Session, key: string): OfferedOption | undefined {
  const offered = offeredBy(session);
  return offered.find(({ id }) => id === key) ?? offered.find(({ category }) => category === key);
}

export function isSameOption(session: Session, key: string, other: string): boolean {
  const option = optionFor(session, key);
  return key === other || (option !== undefined && option === optionFor(session, other));
}

/** The options that a key may mean: its own, and for `mode` those in which the agent keeps other modes. */
function candidatesFor(session: Session, key: string): OfferedOption[] {
  const more = key === "mode" ? (knownAgentOf(session.model)?.options?.otherModeOptions ?? []) : [];
  return [key, ...more].flatMap((each) => optionFor(session, each) ?? []);
}

/** The choice with that value, or else the only one whose URL ends in it, as `…#plan` does. */
function choiceFor({ choices }: OfferedOption, value: string): string | undefined {
  if (choices.some((choice) => choice.value === value)) return value;
  const [match, second] = choices.filter((choice) => choice.value.endsWith(`#${value}`));
  return second ? undefined : match?.value;
}

/** A setting in the agent's own terms. One that matches nothing stays as it is. */
export function resolveSetting(session: Session, key: string, value: string): [key: string, value: string] {
  if (value === "") return [key, value];
  for (const option of candidatesFor(session, key)) {
    const choice = choiceFor(option, value);
    if (choice !== undefined) return [option === optionFor(session, key) ? key : option.id, choice];
  }
  const alias = session.model.record.settings?.modelAlias;
  return [key, alias?.name === value && isSameOption(session, key, "model") ? alias.value : value];
}

/** Whether it is a model that the agent does not list, and may still know. */
export function isLeftToAgent(session: Session, key: string, value: string): boolean {
  const option = optionFor(session, key);
  const resolves = knownAgentOf(session.model)?.options?.resolvesModels === true;
  return resolves && option?.category === "model" && choiceFor(option, value) === undefined;
}

/** Why the agent cannot be asked for a resolved setting, if it cannot. */
export function problemWith(session: Session, key: string, value: string): string | undefined {
  const option = optionFor(session, key);
  const ids = offeredBy(session).map(({ id }) => id);
  if (!option) return `The agent has no option ${key}. It has: ${quote(ids.join(", ") || "none")}.`;
  if (option.choices.some((choice) => choice.value === value) || isLeftToAgent(session, key, value)) return undefined;
  const values = candidatesFor(session, key).flatMap(({ choices }) => choices.map((choice) => choice.value));
  return `The agent has no ${key} ${value}. It has: ${quote(values.join(", "))}.`;
}
