/** Allowing a request from now on, by a rule that Holdfast keeps. */
import type { HoldfastClient, SessionRef } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import { usageError } from "./failure.js";
import { oneLine } from "./output/text.js";

/** The narrowest rules that would allow the request next time. It throws if there are none. */
export async function rulesToSave(
  client: HoldfastClient,
  session: SessionRef,
  { request, fields, rule }: Question,
): Promise<string[]> {
  if (fields) throw usageError("That request is a form, which no rule can answer.", "Leave --always out.");
  const next = "To allow it once, leave --always out.";
  if (rule) throw usageError(`The rule ask ${oneLine(rule.text)} wins over any rule that allows.`, next);
  const { rules, reason } = await client.suggestRules(session, request.requestId);
  if (rules.length === 0)
    throw usageError("No narrow rule can cover that request, so nothing was answered.", next).with({
      detail: reason && oneLine(reason),
    });
  return rules;
}

/** The same for a menu, which only goes without the choice. A fault of the link shows when the answer is sent. */
export function rulesToOffer(client: HoldfastClient, session: SessionRef, question: Question): Promise<string[]> {
  return rulesToSave(client, session, question).catch(() => []);
}
