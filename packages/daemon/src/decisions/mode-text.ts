import type { Updates } from "../acp/read-lines.js";
import { objectOr } from "../acp/read-payloads.js";
import type { Draft } from "./draft.js";
import { knownAgentOf } from "./known-agent.js";
import { optionFor } from "./offered-options.js";

/** Replaces each chunk of text in which an agent reports its mode with ACP's own update. */
export function translateModeText(draft: Draft, updates: Updates): Updates {
  const modeText = knownAgentOf(draft.model)?.options?.modeText;
  if (!modeText) return updates;
  const [kinds, jsons] = [[...updates.kinds], [...updates.jsons]];
  for (const [index, json] of jsons.entries()) {
    if (kinds[index] !== "agent_message_chunk" || !json.includes(modeText.prefix)) continue;
    const { text } = objectOr(JSON.parse(json).content);
    const mode = optionFor(draft, "mode")?.choices.find(({ value }) => text === modeText.prefix + value)?.value;
    // A model can write the same words, and a mode that is followed is set again after each restore.
    if (!mode || (modeText.onlyWhenSet.includes(mode) && draft.incarnation.setting?.value !== mode)) continue;
    kinds[index] = "current_mode_update";
    jsons[index] = JSON.stringify({ sessionUpdate: "current_mode_update", currentModeId: mode });
  }
  return { ...updates, kinds, jsons };
}
