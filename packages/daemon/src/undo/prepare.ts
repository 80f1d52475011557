/** Chooses the turn of an undo or a redo, and finds all that stands in its way. */
import type { Command, UndoObstacle, UndoResult } from "@holdfast/protocol";
import type { TurnRecord } from "@holdfast/store";
import { findWorkTree, planUndo, treeRootOf, type UndoAction, type UndoPlan } from "@holdfast/workspace";
import type { Session } from "../sessions/session.js";
import { filesOf, forcible, obstacle, obstaclesOf, refusal } from "./results.js";

export type UndoRequest = Pick<Command<"undo_turn">, "turn" | "force" | "redo" | "dryRun">;

/** It has a `plan` if files are to change, and `result` is then what that will give. */
export interface Prepared {
  result: UndoResult;
  plan?: UndoPlan;
}

export const actionOf = ({ redo }: UndoRequest): UndoAction => (redo ? "redo" : "undo");

/** The work tree that a request is about, if the session has a recorded turn. */
export function rootFor({ id, services: { store } }: Session, { turn }: UndoRequest): string | undefined {
  return ((turn === undefined ? undefined : store.turns.find(id, turn)) ?? store.turns.latest(id))?.root;
}

export function turnsStarted({ id, head, services }: Session): number {
  return services.store.turns.countStarted(id, head.sequence);
}

export function runningIn({ services }: Session, root: string): UndoObstacle | undefined {
  const names = services.trees.workingIn(root).map(({ id, model }) => model.record.name ?? id);
  if (names.length === 0) return undefined;
  return obstacle(
    "turn_running",
    `A turn is running in this work tree, in ${names.join(", ")}. Wait for it, or cancel it.`,
  );
}

export function whyNoRecord(session: Session, action: UndoAction): UndoObstacle {
  const { cwd, snapshots } = session.model.record;
  if (snapshots === false) return obstacle("not_recorded", "The session's snapshots are turned off.");
  if (!treeRootOf(cwd)) return obstacle("not_recorded", "The session's directory is not in a git work tree.");
  if (turnsStarted(session) > 0) return obstacle("not_recorded", "No snapshots were taken of the session's turns.");
  return obstacle(`nothing_to_${action}`, "The session has had no turn.");
}

/** Runs while the tree is held. */
export async function prepare(session: Session, root: string, request: UndoRequest): Promise<Prepared> {
  const action = actionOf(request);
  const { undos } = session.services.store;
  const refuse = (cause: UndoObstacle): Prepared => ({ result: refusal(action, request.turn ?? null, cause) });
  const running = runningIn(session, root);
  if (running) return refuse(running);

  const count = turnsStarted(session);
  const named = request.turn ?? (request.redo ? undos.lastUndoneTurn(session.id) : undefined);
  if (named !== undefined) {
    if (named > count) return refuse(obstacle("unknown_turn", `There is no turn ${named}. The last is turn ${count}.`));
    return prepareTurn(session, root, named, request);
  }
  if (request.redo) return refuse(obstacle("nothing_to_redo", "No turn is undone."));
  for (let number = count; number >= 1; number--) {
    const prepared = await prepareTurn(session, root, number, request);
    if (prepared.result.obstacles[0]?.cause !== "nothing_to_undo") return prepared;
  }
  return refuse(obstacle("nothing_to_undo", "No turn has changes left to take back."));
}

function whyUnknown(number: number, turn: TurnRecord | undefined): UndoObstacle {
  const cause = turn?.unknown?.detail ?? "It has no snapshots in this work tree.";
  const next = number > 1 ? " To undo an earlier turn, give its number." : "";
  return obstacle("changes_unknown", `The changes of turn ${number} are unknown. ${cause}${next}`);
}

async function prepareTurn(session: Session, root: string, number: number, request: UndoRequest): Promise<Prepared> {
  const { store, snapshots } = session.services;
  const action = actionOf(request);
  const refuse = (cause: UndoObstacle): Prepared => ({ result: refusal(action, number, cause) });
  const turn = store.turns.find(session.id, number);
  if (!turn?.before || !turn.after || turn.root !== root) return refuse(whyUnknown(number, turn));
  const unchanged = obstacle(`nothing_to_${action}`, `Turn ${number} has no files to ${action}.`);
  if (turn.before === turn.after) return refuse(unchanged);

  const latest = store.undos.latest(session.id, number);
  const isComplete = latest?.result.status !== "incomplete";
  if (isComplete && (latest?.result.action ?? "redo") === action) {
    return refuse(obstacle(`nothing_to_${action}`, `Turn ${number} is ${request.redo ? "not" : "already"} undone.`));
  }
  const tree = await findWorkTree(root);
  if (tree?.root !== root) return refuse(obstacle("not_restorable", `The work tree of turn ${number} is gone.`));

  const last = latest && { plan: storedPlan(session, latest.id), isComplete };
  const pair = { before: turn.before, after: turn.after };
  const { plan, hindrances } = await planUndo(snapshots, { action, tree, pair, owner: session.id, last });
  const obstacles = obstaclesOf(action, hindrances);
  if (!request.redo && plan.replacements.length === 0 && obstacles.length === 0) return refuse(unchanged);
  if (!request.redo && turn.shared) {
    const detail = `Another session worked in this tree during turn ${number}, so some of its changes may be that one's.`;
    obstacles.unshift(forcible(obstacle("shared", detail)));
  }
  const status = obstacles.length > 0 && !request.force ? "refused" : request.dryRun ? "ready" : "done";
  const commitsRemain = turn.madeCommits === true;
  const result: UndoResult = { action, status, turn: number, ...filesOf(plan.replacements), obstacles, commitsRemain };
  return status === "done" ? { result, plan } : { result };
}

export function storedPlan({ services }: Session, id: string): UndoPlan {
  return JSON.parse(services.store.undos.planJson(id) as string) as UndoPlan;
}
