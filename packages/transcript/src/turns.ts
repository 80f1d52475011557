import type { ContentBlock, TurnOutcome } from "@holdfast/protocol";
import { contentLabel } from "./content.js";
import type { Ending, PromptItem } from "./items.js";

export function readPrompt(content: readonly ContentBlock[]): Pick<PromptItem, "text" | "attachments" | "brief"> {
  const isBrief = (block: ContentBlock): boolean => Boolean(block._meta?.["holdfast/context"]);
  const own = content.filter((block) => !isBrief(block));
  const brief = content.filter(isBrief).map(contentLabel).join("\n");
  return {
    text: own.flatMap((block) => (block.type === "text" && block.text !== "" ? block.text : [])).join("\n"),
    attachments: own.filter(({ type }) => type !== "text"),
    ...(brief && { brief }),
  };
}

/** An outcome in one word. */
export function endingOf(outcome: TurnOutcome): Ending {
  if (outcome.status === "cancelled") return "withdrawn";
  if (outcome.status === "failed") return outcome.mayHaveBeenDelivered ? "failed" : "undelivered";
  if (outcome.limit) return "incomplete";
  if (outcome.endedByDenial) return "denied";
  if (outcome.stopReason === "cancelled") return "cancelled";
  return outcome.stopReason === "end_turn" ? "done" : "incomplete";
}
