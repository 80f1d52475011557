import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type { ProviderEvent } from "@holdfast/agent-connection";
import { decodeText } from "@holdfast/config";
import { CliError } from "../failure.js";
import { fieldsOf, parseJson, textOr } from "../json.js";
import type { EventKind, Provider } from "./providers.js";
import { readLastTurn, transcriptSize } from "./transcript-file.js";

/** The shared form of what a provider sent. Only `session_id` is needed: any other field may be null, missing or new. */
export function readPayload(provider: Provider, kind: EventKind, bytes: Buffer): ProviderEvent {
  const invalid = (): CliError => {
    const next = `Check that ${provider.name} runs this hook itself: holdfast hooks status ${provider.name}`;
    return new CliError("invalid_payload", "The hook's stdin is not a JSON object with a session_id.", { next });
  };
  const payload = fieldsOf(parseJson(decodeText(bytes, invalid)));
  const sessionId = textOr(payload.session_id);
  if (!sessionId) throw invalid();
  const transcriptPath = textOr(payload.transcript_path) ?? null;
  const event: ProviderEvent = {
    origin: { provider: provider.name, sessionId, transcriptPath },
    kind,
    key: keyOf(kind, payload, transcriptPath),
    cwd: resolve(textOr(payload.cwd) ?? "."),
    reason: textOr(payload.source ?? payload.trigger ?? payload.reason)?.slice(0, 100),
  };
  if (kind !== "turn_end") return event;
  const transcribed = transcriptPath ? readLastTurn(transcriptPath) : {};
  const prompt = textOr(payload.prompt) ?? transcribed.prompt;
  const answer = textOr(payload.last_assistant_message) ?? textOr(payload.prompt_response) ?? transcribed.answer;
  return { ...event, turn: { prompt, answer, files: transcribed.files } };
}

/** Claude Code's events have no id or time, so two turns that end alike differ only in the transcript's length. */
function keyOf(kind: EventKind, payload: Record<string, unknown>, transcriptPath: string | null): string {
  // One turn may be compacted many times.
  const hasIdentity = textOr(payload.timestamp) ?? (kind === "turn_end" && textOr(payload.turn_id));
  const fields = Object.entries(payload).sort(([a], [b]) => (a < b ? -1 : 1));
  const size = hasIdentity || !transcriptPath ? null : transcriptSize(transcriptPath);
  return createHash("sha256")
    .update(JSON.stringify([fields, size]))
    .digest("base64");
}
