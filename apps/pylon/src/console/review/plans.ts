/** What an undo, a merge or a discard would do. Each is done only while that is still what the user confirmed. */
import { createHash } from "node:crypto";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "../../session/errors.js";

/** A dry run, and a digest of all that it rests on. */
export interface Plan<Result> {
  result: Result;
  seal: string;
}

function sealed<Result>(result: Result, ...grounds: unknown[]): Plan<Result> {
  const json = JSON.stringify([result, grounds]);
  return { result, seal: createHash("sha256").update(json).digest("base64") };
}

/** The plan names its turn, so another that ends meanwhile matters only if it touched the same files. */
export async function planUndo(
  client: sdk.HoldfastClient,
  activeSessionId: string,
  { turn, redo }: Pick<sdk.UndoOptions, "turn" | "redo">,
): Promise<Plan<sdk.UndoResult>> {
  return sealed(await client.undo({ activeSessionId }, { turn, redo, dryRun: true }));
}

/** A dry run only names files, and later work on the same ones would not show in it. So their times count too. */
export async function planWorktree<Result extends { files: string[] }>(
  client: sdk.HoldfastClient,
  activeSessionId: string,
  dryRun: (session: sdk.SessionRef) => Promise<Result>,
): Promise<Plan<Result>> {
  const { worktree, lastTurn } = await client.sessionStatus({ activeSessionId }, { quick: true });
  const result = await dryRun({ activeSessionId });
  const stamps = result.files.map((file) =>
    lstat(join(worktree?.path ?? "", file)).then(
      ({ size, mtimeMs }) => [size, mtimeMs],
      () => null,
    ),
  );
  return sealed(result, lastTurn?.endedAt, await Promise.all(stamps));
}

export function checkSeal(now: Plan<unknown>, confirmed: string): void {
  if (now.seal === confirmed) return;
  throw new PylonError(
    "plan_changed",
    "The work changed while you were looking, so nothing was done. Read what would happen now, and confirm again.",
  );
}
