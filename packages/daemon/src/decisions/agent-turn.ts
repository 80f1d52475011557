/**
 * Turns that an agent begins by itself. ACP has no start or end for them, so output with no prompt running begins one.
 * It lasts while the agent's own signal, an open tool or an open question shows it, and otherwise ends after a quiet time.
 */
import type { TurnSignal } from "@holdfast/agents";
import type { ToolCallUpdate } from "@holdfast/protocol";
import type { AgentTurnRecord, StoredSession } from "@holdfast/store";
import type { Updates } from "../acp/read-lines.js";
import { objectOr } from "../acp/read-payloads.js";
import { addTasks, MAX_TASKS, setWork, titleOf, workOf } from "./background-tasks.js";
import { type Draft, runningPrompt } from "./draft.js";
import { knownAgentOf } from "./known-agent.js";
import { hasEnded } from "./open-tools.js";
import { cancelPermissions } from "./permissions.js";

/** A turn that nothing else shows ends after this long without output. An agent has as long to wind down after a cancel. */
export const AGENT_TURN_QUIET_MS: number = 3000;
/** The same for a turn that has used a tool, if its agent says when a turn ends: its model may be thinking. */
const AWAITED_END_QUIET_MS = 60_000;

const OUTPUT_KINDS: readonly string[] = ["agent_message_chunk", "agent_thought_chunk", "tool_call"];

export function agentTurnOf(session: StoredSession): AgentTurnRecord | undefined {
  return workOf(session).agentTurn;
}

function isShown(session: StoredSession, turn: AgentTurnRecord): boolean {
  return turn.isSignalled === true || turn.tools.length > 0 || session.permissions.some((each) => !each.promptId);
}

/** Whether a prompt must wait for the agent's own turn. */
export function holdsPrompts(session: StoredSession): boolean {
  const turn = agentTurnOf(session);
  return turn !== undefined && (isShown(session, turn) || turn.awaitsEnd === true || turn.cancelledAt !== undefined);
}

/** How long after its last output the turn ends, if time can end it. */
export function quietTimeMs(session: StoredSession): number | undefined {
  const turn = agentTurnOf(session);
  if (!turn || isShown(session, turn)) return undefined;
  return turn.awaitsEnd ? AWAITED_END_QUIET_MS : AGENT_TURN_QUIET_MS;
}

/** Begins or prolongs the agent's own turn, unless a prompt's runs. The shell's late output is only its jobs'. */
export function noteActivity(draft: Draft, change: Partial<AgentTurnRecord> = {}): void {
  if (runningPrompt(draft.model) || draft.model.record.agent === null) return;
  const turn = agentTurnOf(draft.model) ?? { startedAt: draft.world.now, tools: [], activity: 0 };
  if (!turn.cancelledAt) setWork(draft, { agentTurn: { ...turn, ...change, activity: turn.activity + 1 } });
}

export function followAgentTurn(draft: Draft, { kinds, jsons, tools }: Updates): void {
  if (runningPrompt(draft.model)) return;
  const signals = knownAgentOf(draft.model)?.turnSignals;
  const sinceCancelMs = Date.parse(draft.world.now) - Date.parse(workOf(draft.model).promptCancelledAt ?? "");
  // A cancelled turn's last words can trail its response, and nothing will end a tool among them.
  const isTrailing = sinceCancelMs >= 0 && sinceCancelMs < AGENT_TURN_QUIET_MS && !agentTurnOf(draft.model);
  for (const [index, kind] of kinds.entries()) {
    const tool = tools[index];
    const update = (): unknown => tool ?? JSON.parse(jsons[index] as string);
    const is = (signal: TurnSignal | undefined): boolean => signal?.update === kind && matches(update(), signal);
    if (is(signals?.ended)) endAgentTurn(draft);
    else if (is(signals?.started)) noteActivity(draft, { isSignalled: true });
    else if (isTrailing) continue;
    else if (tool) followTool(draft, tool, kind, signals?.ended !== undefined);
    else if (OUTPUT_KINDS.includes(kind)) noteActivity(draft);
  }
}

function matches(update: unknown, { path, values }: TurnSignal): boolean {
  const value = path.reduce((parent, key) => objectOr(parent)[key], update);
  return typeof value === "string" && (values?.includes(value) ?? true);
}

function followTool(draft: Draft, update: ToolCallUpdate, kind: string, awaitsEnd: boolean): void {
  if (typeof update.toolCallId !== "string") return;
  const { tools = [] } = agentTurnOf(draft.model) ?? {};
  const others = tools.filter(({ id }) => id !== update.toolCallId);
  // News of an earlier turn's tool begins nothing.
  if (kind !== "tool_call" && others.length === tools.length) return;
  const known = draft.model.tools.get(update.toolCallId) ?? update;
  const open = hasEnded(update) ? [] : [{ id: update.toolCallId, title: titleOf(known.title, update.toolCallId) }];
  noteActivity(draft, { tools: [...others, ...open].slice(-MAX_TASKS), awaitsEnd });
}

/** Some agents never end a tool that was refused, so it is no sign of work. */
export function forgetRefusedTool(draft: Draft, toolCallId: string): void {
  const { tasks, refusedTools = [], agentTurn } = workOf(draft.model);
  if (agentTurn) noteActivity(draft, { tools: agentTurn.tools.filter(({ id }) => id !== toolCallId) });
  setWork(draft, {
    tasks: tasks.filter(({ id }) => id !== toolCallId),
    ...(runningPrompt(draft.model) && { refusedTools: [...refusedTools, toolCallId].slice(-MAX_TASKS) }),
  });
}

/** The tools that it leaves open go on in the background. */
export function endAgentTurn(draft: Draft): void {
  const turn = agentTurnOf(draft.model);
  if (!turn) return;
  setWork(draft, { agentTurn: undefined });
  addTasks(
    draft,
    turn.tools.map((tool) => ({ ...tool, kind: "tool", since: draft.world.now })),
  );
}

/** No response will confirm the cancel, so the turn ends at the agent's signal or after the quiet time. */
export function cancelAgentTurn(draft: Draft): void {
  if (!agentTurnOf(draft.model)) return;
  noteActivity(draft, { tools: [], isSignalled: false, awaitsEnd: false, cancelledAt: draft.world.now });
  draft.send({ method: "session/cancel", params: { sessionId: draft.model.binding?.agentSessionId } });
  cancelPermissions(draft);
}
