import { isRecord, type SearchMatch, type SearchResult, type SessionUpdate } from "@holdfast/protocol";
import { readEvents } from "../sessions/read-events.js";
import type { Session } from "../sessions/session.js";

const CONTEXT_CHARS = 60;
const PROMPT_CHARS = 200;

/** Reads the logs through in flat memory. Text comes in pieces, so a match may span updates. */
export async function search(sessions: readonly Session[], text: string, limit: number): Promise<SearchResult> {
  const sought = new RegExp(text.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&"), "iu");
  const matches: SearchMatch[] = [];
  for (const session of sessions.toReversed()) {
    let turn: SearchMatch | undefined;
    /** The end of the turn's text so far, and how much the excerpt still lacks after its match. */
    let window = "";
    let lacks = 0;
    const take = (piece: string): void => {
      if (!turn) return;
      if (turn.excerpt !== "") {
        turn.excerpt += piece.slice(0, lacks);
        lacks = Math.max(0, lacks - piece.length);
        return;
      }
      window += piece;
      const at = window.search(sought);
      const end = at + text.length + CONTEXT_CHARS;
      if (at === -1) window = window.slice(-(text.length + CONTEXT_CHARS));
      else {
        turn.excerpt = window.slice(Math.max(0, at - CONTEXT_CHARS), end);
        lacks = Math.max(0, end - window.length);
        if (matches.length <= limit) matches.push(turn);
      }
    };
    await readEvents(session, session.head.sequence, (event, { generation, sequence, at }) => {
      if (event.type === "acp_updates") take(event.updates.map(textOf).join(""));
      if (event.type !== "turn_started") return;
      const prompt = event.prompt
        .map((block) => (block.type === "text" && !block._meta?.["holdfast/context"] ? block.text : ""))
        .join("");
      const cursor = { generation, sequence: sequence - 1 };
      turn = {
        activeSessionId: session.id,
        name: session.model.record.name,
        cursor,
        at,
        prompt: prompt.slice(0, PROMPT_CHARS),
        excerpt: "",
      };
      window = "";
      take(`${prompt}\n`);
    });
    if (matches.length > limit) break;
  }
  return { matches: matches.slice(0, limit), more: matches.length > limit };
}

function textOf(update: SessionUpdate): string {
  const { sessionUpdate, content, title } = update as Record<string, unknown>;
  if (sessionUpdate === "agent_message_chunk" && isRecord(content) && typeof content.text === "string")
    return content.text;
  const isTool = sessionUpdate === "tool_call" || sessionUpdate === "tool_call_update";
  return isTool && typeof title === "string" ? `\n${title}\n` : "";
}
