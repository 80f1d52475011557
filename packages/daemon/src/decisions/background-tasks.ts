/** The work that an agent says goes on outside its turns: tasks that it announced, and tools that a turn left open. */
import type { StoredSession, TaskRecord, Work } from "@holdfast/store";
import type { Updates } from "../acp/read-lines.js";
import { objectOr } from "../acp/read-payloads.js";
import type { Draft } from "./draft.js";
import { hasEnded } from "./open-tools.js";

/** They are stored with every commit of their session, so there are few, and short. */
export const MAX_TASKS = 64;
const MAX_TITLE_CHARS = 200;
const ENDED_STATES: readonly unknown[] = ["completed", "failed", "stopped"];
const NO_WORK: Work = { tasks: [] };

/** It all ends with the agent. */
export function workOf({ incarnation }: StoredSession): Work {
  return (incarnation?.step.name === "serving" && incarnation.work) || NO_WORK;
}

export function setWork(draft: Draft, change: Partial<Work>): void {
  const { incarnation } = draft.model;
  if (incarnation) draft.setIncarnation({ work: { ...(incarnation.work ?? NO_WORK), ...change } });
}

/** Notes that the work is known as of the agent's latest line. */
export function stampWork(draft: Draft): void {
  const { work, inbox = 0, outbox = 0 } = draft.model.incarnation ?? {};
  if (work && work.atLine !== inbox + outbox) setWork(draft, { atLine: inbox + outbox });
}

/** What an older release has left behind would hold prompts for ever. Without it, any process counts as work. */
export function forgetStaleWork(draft: Draft): void {
  const { work, inbox = 0, outbox = 0 } = draft.model.incarnation ?? {};
  if (work && work.atLine !== inbox + outbox) draft.setIncarnation({ work: undefined });
}

export function titleOf(title: unknown, fallback: string): string {
  return (typeof title === "string" && title !== "" ? title : fallback).slice(0, MAX_TITLE_CHARS);
}

export function addTasks(draft: Draft, added: readonly TaskRecord[]): void {
  const { tasks } = workOf(draft.model);
  const isNew = ({ id }: TaskRecord): boolean => !tasks.some((task) => task.id === id || task.toolCallId === id);
  setWork(draft, { tasks: [...tasks, ...added.filter(isNew)].slice(0, MAX_TASKS) });
}

function removeTasks(draft: Draft, hasGone: (task: TaskRecord) => boolean): void {
  const { tasks } = workOf(draft.model);
  if (tasks.some(hasGone)) setWork(draft, { tasks: tasks.filter((task) => !hasGone(task)) });
}

function isTaskUpdate(kind: string): boolean {
  return kind.startsWith("async_task_");
}

/** Follows the tasks, and gives the updates without the vendor's `async_task_*`, which are not valid ACP. */
export function followTasks(draft: Draft, updates: Updates): Updates {
  const { kinds, jsons, tools } = updates;
  const hasTools = workOf(draft.model).tasks.some(({ kind }) => kind === "tool");
  for (const [index, kind] of kinds.entries()) {
    const tool = tools[index];
    if (isTaskUpdate(kind)) followAnnounced(draft, kind, objectOr(JSON.parse(jsons[index] as string)));
    else if (hasTools && tool) {
      // A start under a known id is another call, which its own turn accounts for.
      if (hasEnded(tool) || kind === "tool_call")
        removeTasks(draft, (task) => task.kind === "tool" && task.id === tool.toolCallId);
      else if (tool.status === "in_progress") markStarted(draft, tool.toolCallId);
    }
  }
  if (!kinds.some(isTaskUpdate)) return updates;
  const isKept = (_: unknown, index: number): boolean => !isTaskUpdate(kinds[index] as string);
  return { ...updates, kinds: kinds.filter(isKept), jsons: jsons.filter(isKept), tools: tools.filter(isKept) };
}

function markStarted(draft: Draft, toolCallId: string): void {
  const { tasks } = workOf(draft.model);
  setWork(draft, { tasks: tasks.map((task) => (task.id === toolCallId ? { ...task, isPending: false } : task)) });
}

function followAnnounced(draft: Draft, kind: string, update: Record<string, unknown>): void {
  const { asyncTaskId: id, toolCallId, name, description, state } = update;
  if (typeof id !== "string") return;
  if (kind === "async_task_spawned") {
    const tool = typeof toolCallId === "string" ? { toolCallId } : {};
    removeTasks(draft, (task) => task.kind === "tool" && task.id === toolCallId);
    addTasks(draft, [
      { kind: "announced", id, title: titleOf(name ?? description, id), since: draft.world.now, ...tool },
    ]);
  } else if (ENDED_STATES.includes(state)) removeTasks(draft, (task) => task.kind === "announced" && task.id === id);
}

/** A turn that ends by itself leaves its open tools running. One that was cut short has abandoned them. */
export function keepOpenTools(draft: Draft, hasEndedByItself: boolean): void {
  const { refusedTools = [] } = workOf(draft.model);
  // A tool that a whole further turn has not started never will.
  removeTasks(draft, ({ isPending }) => isPending === true);
  setWork(draft, { refusedTools: undefined, promptCancelledAt: hasEndedByItself ? undefined : draft.world.now });
  if (!hasEndedByItself) return;
  const open = [...draft.model.tools.values()].filter(
    (tool) => !hasEnded(tool) && !refusedTools.includes(tool.toolCallId),
  );
  addTasks(
    draft,
    open
      // A bare update is the echo of a tool that began elsewhere.
      .filter(({ title }) => title != null)
      .map(({ toolCallId: id, title, status }) => ({
        kind: "tool",
        id,
        title: titleOf(title, id),
        since: draft.world.now,
        isPending: status !== "in_progress",
      })),
  );
}
