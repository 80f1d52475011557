/** The changes of a session or of one turn, from the snapshots that its turns left. */
import type { CommandResult, UnknownChanges } from "@holdfast/protocol";
import type { TurnRecord } from "@holdfast/store";
import { GitError, hasGit, type SnapshotPair } from "@holdfast/workspace";
import { runningPrompt } from "../decisions/draft.js";
import { Refusal } from "../refusal.js";
import type { Session } from "../sessions/session.js";
import { summarize, unknown, unknownFrom } from "./summary.js";
import { snapshotOf } from "./turn-snapshots.js";
import { treeRootOf } from "./work-trees.js";

const MAX_LISTED_FILES = 100_000;
const MAX_PATCH_BYTES = 256 * 1024 * 1024;
const PAGE_BYTES = 512 * 1024;
/** How long a patch is kept for a reader that has stopped. It is made again if the reader goes on. */
const PATCH_KEEP_MS = 30_000;

/** The turns from `first` to `last`. If that one still ran, `now` stands for its end. */
interface Span {
  first: number;
  last: number;
  now?: string;
}

/** The patch that each client is reading. */
const patches = new WeakMap<object, { key: string; bytes: Buffer; expiry: NodeJS.Timeout }>();

function turnsIn({ id, services: { store } }: Session, { first, last }: Span): TurnRecord[] {
  const turns = store.turns.between(id, first, last);
  // Snapshots of two trees cannot be compared, and a directory's tree changes with a `git init` in it.
  return turns.filter(({ root }) => root === turns.at(-1)?.root);
}

function pairOf({ number, before, after, unknown }: TurnRecord, { last, now }: Span): SnapshotPair[] {
  const end = number === last && now !== undefined ? now : unknown ? undefined : after;
  return before !== undefined && end !== undefined ? [{ before, after: end }] : [];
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
  const span: Span = { first: turn ?? 1, last: turn ?? started };
  const turns = turnsIn(session, span);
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
    const pairs = known.flatMap((each) => pairOf(each, span));
    const comparison = started > 0 ? await services.snapshots.compare(pairs, { signal }) : { files: [], skipped: [] };
    const numbers = new Set(known.map(({ number }) => number));
    const asked = Array.from({ length: span.last - span.first + 1 }, (_, index) => span.first + index);
    return {
      ...summarize(comparison, MAX_LISTED_FILES),
      shared: known.some(({ shared }) => shared),
      madeCommits,
      root: latest?.root ?? treeRootOf(model.record.cwd) ?? model.record.cwd,
      running: runs,
      unknownTurns: asked.filter((number) => !numbers.has(number)),
      patchId: `${span.first}-${span.last}${span.now === undefined ? "" : `-${span.now}`}`,
    };
  } catch (error) {
    return unknownFrom(error, "Reading the snapshots");
  }
}

async function makePatch(session: Session, patchId: string, signal: AbortSignal): Promise<Buffer> {
  const [, first, last, now] = /^(\d{1,15})-(\d{1,15})(?:-(\w[\w:/.-]*))?$/.exec(patchId) ?? [];
  if (first === undefined) throw new Refusal("invalid_command", { field: "patchId" });
  const span: Span = { first: Number(first), last: Number(last), now };
  const pairs = turnsIn(session, span).flatMap((turn) => pairOf(turn, span));
  if (pairs.length === 0) return Buffer.alloc(0);
  try {
    return await session.services.snapshots.patch(pairs, { signal, maxBytes: MAX_PATCH_BYTES });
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
