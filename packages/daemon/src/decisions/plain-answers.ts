/** Which of a request's options a plain yes or no means. Holdfast never guesses among several. */
import type { PermissionOption, PermissionRequest } from "@holdfast/protocol";
import type { Draft } from "./draft.js";
import { knownAgentOf } from "./known-agent.js";

/** The only option of that kind, or else the one that is known to be this agent's plain answer. */
export function plainOption(
  draft: Draft,
  { options }: PermissionRequest,
  kind: "allow_once" | "reject_once",
): PermissionOption | undefined {
  const ofKind = options.filter((option) => option.kind === kind);
  if (ofKind.length < 2) return ofKind[0];
  const known = knownAgentOf(draft.model)?.plainAnswers ?? [];
  return ofKind.find(({ optionId }) => known.includes(optionId));
}

/** Whether it can be allowed once in several ways, among which only a person can choose. */
export function needsChoice(draft: Draft, request: PermissionRequest): boolean {
  return request.options.some(({ kind }) => kind === "allow_once") && !plainOption(draft, request, "allow_once");
}
