import * as z from "zod/mini";
import { PylonError } from "../../session/errors.js";
import type { Daemon } from "../daemon.js";
import { readChanges, readFilePatch } from "../review/changes.js";
import { checkSeal, planUndo, planWorktree } from "../review/plans.js";
import { define, id } from "./define.js";

const turn = z.int().check(z.minimum(1));
const flag = z.optional(z.boolean());

export const actions = {
  undo: define({ session: id, seal: id, turn, redo: flag, force: flag }, async (action, { daemon }) => {
    const { session, turn, redo, force } = action;
    const client = await daemon.clientFor("undo");
    checkSeal(await planUndo(client, session, { turn, redo }), action.seal);
    return client.undo({ activeSessionId: session }, { turn, redo, force });
  }),
  merge: define({ session: id, seal: id }, async ({ session, seal }, { daemon }) => {
    checkSeal(await planMerge(daemon, session), seal);
    return (await daemon.clientFor("worktrees")).merge({ activeSessionId: session });
  }),
  discard: define({ session: id, seal: id, force: flag }, async ({ session, seal, force }, { daemon }) => {
    checkSeal(await planDiscard(daemon, session), seal);
    return (await daemon.clientFor("worktrees")).discard({ activeSessionId: session }, { force });
  }),
};

export const queries = {
  changes: define({ session: id, turn: z.optional(turn) }, async ({ session, turn }, { daemon }) => {
    const diff = await (await daemon.clientFor("changes")).diff({ activeSessionId: session }, { turn });
    return diff.status === "known" ? readChanges(diff) : diff;
  }),
  file_patch: define({ session: id, turn: z.optional(turn), key: z.string() }, async (query, { daemon }) => {
    const client = await daemon.clientFor("changes");
    const diff = await client.diff({ activeSessionId: query.session }, { turn: query.turn });
    if (diff.status !== "known") throw new PylonError(diff.cause, diff.detail);
    return readFilePatch(diff, query.key);
  }),
  undo_plan: define({ session: id, turn: z.optional(turn), redo: flag }, async (query, { daemon }) =>
    planUndo(await daemon.clientFor("undo"), query.session, query),
  ),
  merge_plan: define({ session: id }, ({ session }, { daemon }) => planMerge(daemon, session)),
  discard_plan: define({ session: id }, ({ session }, { daemon }) => planDiscard(daemon, session)),
};

async function planMerge(daemon: Daemon, session: string) {
  const client = await daemon.clientFor("worktrees");
  return planWorktree(client, session, (ref) => client.merge(ref, { dryRun: true }));
}

async function planDiscard(daemon: Daemon, session: string) {
  const client = await daemon.clientFor("worktrees");
  return planWorktree(client, session, (ref) => client.discard(ref, { dryRun: true }));
}
