import type { LogRow, Store } from "@holdfast/store";
import { inlineTextFiles } from "../acp/text-files.js";
import type { Attributed, Effect } from "../decisions/draft.js";
import { freeCopies } from "../large-text.js";
import { withUndoNotice } from "../undo/notice.js";

/** Writes a decision's effects, and gives the rows that they added to the log after `head`. */
export function writeEffects(
  store: Store,
  sessionId: string,
  head: number,
  at: string,
  effects: readonly Effect[],
): LogRow[] {
  const rows: LogRow[] = [];
  let sequence = head;
  function log({ generation, correlationId }: Attributed, type: string, json: string, count: number): void {
    sequence += count;
    const row: LogRow = { sequence, count, generation, correlationId, at, type, json };
    freeCopies(json.length);
    store.log.append(sessionId, row);
    rows.push(row);
  }

  const added = new Map<string, string>();
  const contentOf = (promptId: string): string =>
    added.get(promptId) ?? store.sessions.promptContent(sessionId, promptId);

  for (const effect of effects) {
    switch (effect.type) {
      case "log":
        log(effect, effect.eventType, effect.json, effect.count);
        break;
      case "send":
        store.outbox.add(effect.incarnation, effect);
        break;
      case "forget_sent":
        store.outbox.forgetThrough(effect.incarnation, effect.through);
        break;
      case "add_prompt": {
        const { prompt, contentJson } = effect;
        // Only a prompt that outlasts this decision in the queue needs its content there.
        const waits = !effects.some((each) => each.type === "deliver" && each.promptId === prompt.id);
        added.set(prompt.id, contentJson);
        freeCopies(contentJson.length);
        store.sessions.addPrompt(sessionId, prompt, waits ? contentJson : "");
        break;
      }
      case "update_prompt":
        store.sessions.updatePrompt(sessionId, effect.prompt);
        break;
      case "requeue_prompt":
        store.sessions.requeuePrompt(sessionId, effect.promptId);
        break;
      case "end_undelivered": {
        const content = contentOf(effect.promptId);
        const json = `{"type":"turn_ended","outcome":${JSON.stringify(effect.outcome)},"prompt":${content}}`;
        log(effect, "turn_ended", json, 1);
        break;
      }
      case "deliver": {
        const content = contentOf(effect.promptId);
        sendPrompt(store, sessionId, effect, content);
        const warnings = (["policyWarning", "limitWarning"] as const)
          .map((key) => (effect[key] ? `,"${key}":${JSON.stringify(effect[key])}` : ""))
          .join("");
        log(effect, "turn_started", `{"type":"turn_started","prompt":${content}${warnings}}`, 1);
        break;
      }
    }
  }
  return rows;
}

function sendPrompt(
  store: Store,
  sessionId: string,
  effect: Extract<Effect, { type: "deliver" }>,
  content: string,
): void {
  const { number, incarnation } = effect;
  const sent = withUndoNotice(store, sessionId, effect.inlinesFiles ? inlineTextFiles(content) : content);
  const params = `{"sessionId":${JSON.stringify(effect.agentSessionId)},"prompt":${sent}}`;
  const line = `{"jsonrpc":"2.0","id":${number},"method":"session/prompt","params":${params}}`;
  freeCopies(line.length);
  store.outbox.add(incarnation, { number, line });
}
