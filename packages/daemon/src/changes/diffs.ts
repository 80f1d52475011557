/** The changes of a session or of one turn, from the snapshots that its turns left. */
import { setImmediate as nextTurn } from "node:timers/promises";
import type { CommandResult, UnknownChanges } from "@holdfast/protocol";
import type { TurnRecord } from "@holdfast/store";
import { type ChangeStep, GitError, hasGit, type SnapshotPair, treeRootOf } from "@holdfast/workspace";
import { runningPrompt } from "../decisions/draft.js";
import { Refusal } from "../refusal.js";
import type { Session } from "../sessions/session.js";
import { storedPlan } from "../undo/prepare.js";
import { madeBy } from "../undo/results.js";
import { summarize, unknown, unknownFrom } from "./summary.js";
import { snapshotOf } from "./turn-snapshots.js";

const MAX_LISTED_FILES = 100_000;
const MAX_PATCH_BYTES = 256 * 1024 * 1024;
const TURNS_PER_SLICE = 1024;
const PAGE_BYTES = 512 * 1024;
/** How long a patch is kept for a reader that has stopped. It is made again if the reader goes on. */
const PATCH_KEEP_MS = 30_000;

/** The turns from `first` to `last`. If that one still ran, `now` stands for its end. */
interface Span {
  first: number;
  last: number;
  /** How many of the session's undos and redos count, so that a later one changes no patch that is being read. */
  undos: number;
  now?: string;
}

/** The patch that each client is reading. */
const patches = new WeakMap<object, { key: string; bytes: Buffer; expiry: NodeJS.Timeout }>();

async function turnsIn({ id, services: { store } }: Session, { first, last }: Span): Promise<TurnRecord[]> {
  const turns: TurnRecord[] = [];
  const end = Math.min(last, store.turns.latest(id)?.number ?? 0);
  for (let from = first; from <= end; from += TURNS_PER_SLICE) {
    if (from > first) await nextTurn();
    turns.push(...store.turns.between(id, from, Math.min(end, from + TURNS_PER_SLICE - 1)));
  }
  // Snapshots of two trees cannot be compared, and a directory's tree changes with a `git init` in it.
  return turns.filter(({ root }) => root === turns.at(-1)?.root);
}

function pairOf({ number, before, after, unknown }: TurnRecord, { last, now }: Span): SnapshotPair[] {
  const end = number === last && now !== undefined ? now : unknown ? undefined : after;
  return before !== undefined && end !== undefined ? [{ before, after: end }] : [];
}

/** The turns, and the undos and redos of them, in the order in which they changed files. */
function stepsOf(session: Session, turns: TurnRecord[], span: Span): ChangeStep[] {
  const numbers = new Set<number | null>(turns.map(({ number }) => number));
  const undos = session.services.store.undos
    .ended(session.id)
    .slice(0, span.undos)
    .filter(({ result }) => numbers.has(result.turn))
    .map(({ id, result, afterTurn = span.last }) => ({
      at: afterTurn,
      step: { replacements: madeBy(storedPlan(session, id), result) },
    }));
  const pairs = turns.flatMap((turn) => pairOf(turn, span).map((step) => ({ at: turn.number, step })));
  return [...pairs, ...undos].sort((a, b) => a.at - b.at).map(({ step }) => step);
}

async function whyNotRecorded({ model: { record } }: Session): Promise<UnknownChanges | undefined> {
  if (treeRootOf(record.cwd) === undefined) return unknown("not_a_repository");
  if (record.snapshots === false) return unknown("snapshots_off");
  return (await hasGit()) ? undefined : unknown("no_git");
}

export async function diffOf(
  session: Session,
  turn: number | undefined,
  signal: AbortSignal,
): Promise<CommandResult<"get_diff">> {
  const { id, head, model, services } = session;
  const started = services.store.turns.countStarted(id, head.sequence);
  const undos = turn === undefined ? services.store.undos.ended(id).length : 0;
  const span: Span = { first: turn ?? 1, last: turn ?? started, undos };
  const turns = await turnsIn(session, span);
  const latest = turns.at(-1);
  const reason = latest ? undefined : await whyNotRecorded(session);
  if (reason) return reason;
  if (span.last > started) {
    const has = started === 0 ? "has had no turn" : `has turns 1 to ${started}`;
    return unknown("unknown_turn", `There is no turn ${turn}: the session ${has}.`);
  }

  try {
    let madeCommits = turns.some((each) => each.madeCommits);
    const runs = latest?.before !== undefined && !latest.unknown && latest.promptId === runningPrompt(model)?.id;
    if (runs) {
      const now = await snapshotOf(services.snapshots, id, latest.root, signal);
      span.now = now.id;
      madeCommits ||= now.head !== latest.head;
    }
    const known = turns.filter((each) => pairOf(each, span).length > 0);
    if (known.length === 0 && started > 0) return latest?.unknown ?? unknown("not_recorded");
    const steps = stepsOf(session, known, span);
    const comparison = started > 0 ? await services.snapshots.compare(steps, { signal }) : { files: [], skipped: [] };
    const numbers = new Set(known.map(({ number }) => number));
    const asked = Array.from({ length: span.last - span.first + 1 }, (_, index) => span.first + index);
    return {
      ...summarize(comparison, MAX_LISTED_FILES),
      shared: known.some(({ shared }) => shared),
      madeCommits,
      root: latest?.root ?? treeRootOf(model.record.cwd) ?? model.record.cwd,
      running: runs,
      unknownTurns: asked.filter((number) => !numbers.has(number)),
      patchId: `${span.first}-${span.last}${undos > 0 ? `.${undos}` : ""}${span.now === undefined ? "" : `-${span.now}`}`,
    };
  } catch (error) {
    return unknownFrom(error, "Reading the snapshots");
  }
}

async function makePatch(session: Session, patchId: string, signal: AbortSignal): Promise<Buffer> {
  const [, first, last, undos = 0, now] =
    /^(\d{1,15})-(\d{1,15})(?:\.(\d{1,15}))?(?:-(\w[\w:/.-]*))?$/.exec(patchId) ?? [];
  if (first === undefined) throw new Refusal("invalid_command", { field: "patchId" });
  const span: Span = { first: Number(first), last: Number(last), undos: Number(undos), now };
  const steps = stepsOf(session, await turnsIn(session, span), span);
  if (steps.length === 0) return Buffer.alloc(0);
  try {
    return await session.services.snapshots.patch(steps, { signal, maxBytes: MAX_PATCH_BYTES });
  } catch (error) {
    throw error instanceof GitError && error.code === "git_output_too_large" ? new Refusal("patch_too_large") : error;
  }
}

export async function readPatch(
  session: Session,
  reader: { closed: AbortSignal },
  { patchId, offset }: { patchId: string; offset: number },
): Promise<CommandResult<"read_patch">> {
  const key = `${session.id} ${patchId}`;
  const kept = patches.get(reader);
  const bytes = kept?.key === key ? kept.bytes : await makePatch(session, patchId, reader.closed);
  const more = offset + PAGE_BYTES < bytes.length;
  clearTimeout(patches.get(reader)?.expiry);
  if (more)
    patches.set(reader, { key, bytes, expiry: setTimeout(() => patches.delete(reader), PATCH_KEEP_MS).unref() });
  else patches.delete(reader);
  return { data: bytes.subarray(offset, offset + PAGE_BYTES).toString("base64"), more };
}
