import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type { ProviderEvent } from "@holdfast/agent-connection";
import { decodeText } from "@holdfast/config";
import { CliError } from "../failure.js";
import { fieldsOf, parseJson, textOr } from "../json.js";
import type { HookKind, Provider } from "./providers.js";
import { readTurns, type TranscribedTurn, type Turn, transcriptSize } from "./transcript-file.js";

/** How many turns before its own a hook looks through for those that no hook reported. */
const MAX_EARLIER_TURNS = 20;

type Payload = Record<string, unknown>;

export interface HookReading {
  event: ProviderEvent;
  /** The turns just before it that were cancelled or failed, oldest first. A provider may have run no hook for them. */
  earlier: ProviderEvent[];
}

/** The shared form of what a provider sent. Only `session_id` is needed: any other field may be null, missing or new. */
export function readPayload(provider: Provider, kind: HookKind, bytes: Buffer): HookReading {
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
    kind: kind === "cancelled" || kind === "failed" ? "turn_end" : kind,
    key: keyOf(kind, payload, transcriptPath),
    cwd: resolve(textOr(payload.cwd) ?? "."),
    reason: textOr(payload.source ?? payload.trigger ?? payload.reason)?.slice(0, 100),
    sessionMark: textOr(process.env.HOLDFAST_SESSION_MARK),
  };
  if (kind === "start" || kind === "pre_compaction") return { event, earlier: [] };

  const turnId = textOr(payload.turn_id) ?? textOr(payload.prompt_id);
  const turns = readTurns(provider, transcriptPath);
  const own = kind === "end" ? undefined : takeTurn(turns, turnId);
  const earlier = unfinishedTurns(turns).map(({ ids: [id = ""], ...turn }): ProviderEvent => {
    return { ...event, kind: "turn_end", key: keyOfUnfinished(id), reason: undefined, turn };
  });
  if (kind === "end") return { event, earlier };
  const turn = turnOf(kind, payload, own);
  const id = own?.ids[0] ?? turnId;
  return { event: { ...event, turn, key: turn.outcome && id ? keyOfUnfinished(id) : event.key }, earlier };
}

/** The next turn may have begun by the time that a hook runs, and the hook's own may never have been written. */
function takeTurn(turns: Iterator<TranscribedTurn>, id: string | undefined): TranscribedTurn | undefined {
  for (let next = turns.next(), isLatest = true; !next.done; next = turns.next(), isLatest = false) {
    const { ids } = next.value;
    if (id === undefined || ids.includes(id) || (isLatest && ids.length === 0)) return next.value;
  }
  return undefined;
}

/** It stops at a turn that was answered, whose own hook has looked further back. */
function unfinishedTurns(turns: Iterable<TranscribedTurn>): TranscribedTurn[] {
  const found: TranscribedTurn[] = [];
  let seen = 0;
  for (const turn of turns) {
    if (++seen > MAX_EARLIER_TURNS || (turn.answer && !turn.outcome)) break;
    // Without an id, it could not be told from a turn that is recorded already.
    if (turn.outcome && turn.ids.length > 0) found.unshift(turn);
  }
  return found;
}

function turnOf(kind: HookKind, payload: Payload, { prompt, answer, files }: Turn = {}): Turn {
  const turn = { prompt: textOr(payload.prompt) ?? prompt, answer, files };
  const said = textOr(payload.last_assistant_message) ?? textOr(payload.prompt_response);
  if (kind === "cancelled") return { ...turn, outcome: { status: "cancelled" } };
  if (kind !== "failed") return { ...turn, answer: said ?? answer };
  const detail = said ?? textOr(payload.error_details) ?? textOr(payload.error) ?? "";
  return { ...turn, outcome: { status: "failed", detail } };
}

/** Claude Code's events have no id or time, so two turns that end alike differ only in the transcript's length. */
function keyOf(kind: HookKind, payload: Payload, transcriptPath: string | null): string {
  // One turn may be compacted many times.
  const hasIdentity = textOr(payload.timestamp) ?? (kind === "turn_end" && textOr(payload.turn_id));
  const fields = Object.entries(payload).sort(([a], [b]) => (a < b ? -1 : 1));
  const size = hasIdentity || !transcriptPath ? null : transcriptSize(transcriptPath);
  return digestOf([fields, size]);
}

/** It is the same whether the turn's own hook or a later one reports it. */
function keyOfUnfinished(turnId: string): string {
  return digestOf(["unfinished", turnId]);
}

function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64");
}
