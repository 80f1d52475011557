/**
 * A session's binding to one agent session:
 *
 *     new, parked ── prompt ───► starting ──► live ── park ──► parked (new, if it was never prompted)
 *     lost, blocked ─ restart ─►    │           └── the agent or holder ends unasked ──► lost
 *                                   ├── fails, certain to have created nothing ──► where it came from
 *                                   └── fails once the guard stands ──► blocked
 *
 * Only `beginStart` leads to an agent, and from `lost` or `blocked` only `restart` calls it: that is all of
 * "no silent replacement".
 */

import { type DaemonErrorCode, type Failure, isRecord, type RestoreEvidence } from "@holdfast/protocol";
import type { AgentProfile, HeldUpdate, ProcessRecord, RestingState, Step } from "@holdfast/store";
import type { AgentResponse, Updates } from "../acp/read-lines.js";
import {
  ACP_VERSION,
  describeError,
  failureOf,
  needsLogin,
  objectOr,
  quote,
  readProfile,
} from "../acp/read-payloads.js";
import { Refusal } from "../refusal.js";
import { MCP_PLACEHOLDER } from "../sessions/launch-secrets.js";
import { VERSION } from "../version.js";
import { agentTurnOf, holdsPrompts } from "./agent-turn.js";
import { setWork } from "./background-tasks.js";
import { type Draft, MAX_HELD_CHARS, runningPrompt } from "./draft.js";
import { close, endLeftovers, stopAgent, stopAgentGracefully } from "./ending.js";
import { hasSplitMessage, withSkippedLines } from "./failure-details.js";
import { knownAgentOf } from "./known-agent.js";
import { tryLogin } from "./login.js";
import { mayParkItself } from "./parking.js";
import { failPrompt } from "./prompts.js";
import { followUpdates, resetSettings, takeOffer } from "./settings.js";
import { refuseUnoffered, startupParams } from "./startup.js";
import { assertWorktreeReady } from "./worktree.js";

type Guarded = Extract<Step, { name: "binding" | "settling" }>;

/** Updates that describe the agent's session as it is now. During a restore, all others are its history. */
const CURRENT_STATE_KINDS: readonly string[] = [
  "available_commands_update",
  "config_option_update",
  "current_mode_update",
  "session_info_update",
  "usage_update",
];
/** How many updates an agent may send before it names its new session. */
const MAX_HELD_UPDATES = 1024;

// Starting

export function assertAcceptsPrompts({ phase: { state } }: Draft): void {
  if (["lost", "blocked", "closed", "external"].includes(state)) throw new Refusal(`session_${state}`);
}

/** Refuses work in the states that take none, and starts the agent of a session that rests on purpose. */
export function startIfResting(draft: Draft, hasEnvironment: boolean): void {
  const { state } = draft.phase;
  assertAcceptsPrompts(draft);
  if (state === "new" || state === "parked")
    beginStart(draft, state === "new" ? "create" : "restore", state, hasEnvironment);
}

export function restart(draft: Draft, fresh: boolean, hasEnvironment: boolean): void {
  const { phase } = draft;
  if (phase.state === "closed" || phase.state === "external") throw new Refusal(`session_${phase.state}`);
  if (phase.state === "starting") {
    if (fresh && phase.goal === "restore") throw new Refusal("session_busy");
    return;
  }
  if (
    phase.state === "live" &&
    !fresh &&
    !draft.model.record.conversation.prompted &&
    draft.model.prompts.length === 0
  ) {
    stopAndPark(draft);
    beginStart(draft, "create", "new", hasEnvironment);
    return;
  }
  const goal = fresh || phase.state === "new" ? "create" : "restore";
  if (goal === "restore" && !canRestore(draft)) throw new Refusal("cannot_restore");
  if (phase.state !== "live") {
    beginStart(draft, goal, phase.state, hasEnvironment);
    return;
  }
  // A turn is cut short only after its agent has ignored a cancel.
  if (runningPrompt(draft.model)?.turn?.cancelRequestedAt === null) throw new Refusal("session_busy");
  if (holdsPrompts(draft.model) && !agentTurnOf(draft.model)?.cancelledAt) throw new Refusal("session_busy");
  stopAgentGracefully(draft, { code: "session_restarted", detail: "The session was restarted." });
  beginStart(draft, goal, canRestore(draft) ? "parked" : "lost", hasEnvironment);
}

/**
 * An agent that asked for a login may never read a new one, and its environment cannot change. So the next prompt
 * gets a new agent, if nothing is lost by that.
 */
export function restartForLogin(draft: Draft, hasEnvironment: boolean): void {
  const { model } = draft;
  if (model.incarnation?.login !== "needed" || !hasEnvironment) return;
  if (mayParkItself({ ...model, record: { ...model.record, owner: null } })) restart(draft, false, hasEnvironment);
}

function beginStart(draft: Draft, goal: "create" | "restore", from: RestingState, hasEnvironment: boolean): void {
  assertWorktreeReady(draft.model.record.worktree);
  if (!hasEnvironment) throw new Refusal("environment_required");
  draft.enter({ state: "starting", goal, from });
}

/** A start gets its incarnation only when the one before is seen to be gone. */
export function createIncarnation(draft: Draft): void {
  if (draft.phase.state !== "starting" || draft.model.incarnation) return;
  const id = draft.world.mintId();
  const { homeId } = draft.world;
  draft.set({
    incarnation: { id, homeId, step: { name: "spawning" }, holder: null, agent: null, inbox: 0, outbox: 0 },
  });
  setWork(draft, { baseline: null });
  draft.setRecord({ stderrTail: "", skippedLines: { count: 0, sample: [] } });
}

export function agentStarted(draft: Draft, agent: ProcessRecord): void {
  draft.setIncarnation({ agent });
  if (draft.incarnation.step.name !== "spawning") return;
  const clientInfo = { name: "holdfast", version: VERSION };
  // Neither fs nor terminal is offered: they would die, or run again, with the daemon.
  const clientCapabilities = { elicitation: { form: {} } };
  const request = draft.request("initialize", { protocolVersion: ACP_VERSION, clientCapabilities, clientInfo });
  draft.setStep({ name: "initializing", request });
}

export function initialized(draft: Draft, response: AgentResponse): void {
  const { step } = draft.incarnation;
  if (step.name === "initializing" && step.profile) {
    authenticated(draft, step.profile, response);
    return;
  }
  const profile = "result" in response ? readProfile(response.result) : undefined;
  if (!profile) {
    const detail =
      "error" in response
        ? describeError("initialize", response.error)
        : `The agent's answer to initialize is not that of ACP version ${ACP_VERSION}: ${quote(response.result)}`;
    abandonStart(draft, { code: "agent_start_failed", detail });
    return;
  }
  const restoring = draft.phase.state === "starting" && draft.phase.goal === "restore";
  if (restoring && !profile.restoreBy) {
    abandonStart(draft, { code: "cannot_restore", detail: "The agent no longer offers to resume or load a session." });
    return;
  }
  const unoffered = draft.model.record.mcp?.transports?.find((each) => !offersMcpOver(each, response));
  if (unoffered) {
    const detail = `The agent does not offer to reach MCP servers over ${unoffered}.`;
    abandonStart(draft, { code: "agent_start_failed", detail });
    return;
  }
  const lacking = refuseUnoffered(draft, profile);
  if (lacking) abandonStart(draft, lacking);
  else requestBinding(draft, triesLoadNext(draft, profile) ? { ...profile, restoreBy: "load" } : profile);
}

/** The restarts of a blocked session take turns with the ways that its agent offers. */
function triesLoadNext({ phase, model }: Draft, { offers }: AgentProfile): boolean {
  const wasBlocked = phase.state === "starting" && phase.goal === "restore" && phase.from === "blocked";
  return wasBlocked && model.record.lastRestoreBy === "resume" && offers?.capabilities.loadSession === true;
}

function authenticated(draft: Draft, profile: AgentProfile, response: AgentResponse): void {
  if ("error" in response) {
    const detail = describeError("authenticate", response.error);
    abandonStart(draft, { code: "authentication_required", detail, authMethods: profile.authMethods });
  } else requestBinding(draft, profile);
}

function requestBinding(draft: Draft, profile: AgentProfile): void {
  const restoring = draft.phase.state === "starting" && draft.phase.goal === "restore";
  const { cwd, mcp, startup } = draft.model.record;
  const _meta = knownAgentOf(draft.model, profile)?.sessionMeta;
  // The placeholder must be the last parameter.
  const params = { cwd, ...startupParams(startup), _meta, mcpServers: mcp ? MCP_PLACEHOLDER : [] };
  draft.setRecord({ lastRestoreBy: restoring ? profile.restoreBy : undefined });
  const request = restoring
    ? draft.request(`session/${profile.restoreBy}`, { sessionId: draft.model.binding?.agentSessionId, ...params })
    : draft.request("session/new", params);
  const { guard } = draft.model;
  const before = guard ? { before: { kind: guard.kind, incarnation: guard.incarnation } } : {};
  draft.set({ guard: { kind: restoring ? "restoring" : "creating", incarnation: draft.incarnation.id, ...before } });
  draft.setStep({ name: "binding", request, profile, held: [], replayed: false });
}

function offersMcpOver(transport: string, response: AgentResponse): boolean {
  const { agentCapabilities } = objectOr("result" in response && response.result);
  return objectOr(objectOr(agentCapabilities).mcpCapabilities)[transport] === true;
}

// Under the guard

/** The guarded request needed secrets that died with a daemon, and the holder has said that it never got it. */
export function requestUnsent(draft: Draft, failure: Failure): void {
  if (draft.incarnation.step.name !== "binding") return;
  draft.set({ guard: draft.model.guard?.before ?? null });
  abandonStart(draft, failure);
}

function isRestoring(draft: Draft): boolean {
  return draft.model.guard?.kind === "restoring";
}

/** Nobody sees an update before the session is bound, and a restore's history is already in the log. */
export function holdUpdates(draft: Draft, step: Guarded, { agentSessionId, kinds, jsons }: Updates): void {
  const arrived = kinds.map((kind, index): HeldUpdate => ({ agentSessionId, kind, json: jsons[index] as string }));
  if (!isRestoring(draft)) {
    const held = [...step.held, ...arrived];
    const chars = held.reduce((sum, { json }) => sum + json.length, 0);
    if (held.length <= MAX_HELD_UPDATES && chars <= MAX_HELD_CHARS) draft.setStep({ ...step, held });
    else block(draft, "The agent sent more updates than can be held before it answered session/new.");
  } else if (agentSessionId !== draft.model.binding?.agentSessionId) {
    block(draft, "The agent sent another session's updates while it restored this one.");
  } else {
    const all = [...step.held, ...arrived];
    const held = CURRENT_STATE_KINDS.flatMap((kind) => all.findLast((update) => update.kind === kind) ?? []);
    const replayed = step.replayed || kinds.some((kind) => !CURRENT_STATE_KINDS.includes(kind));
    draft.setStep({ ...step, held, replayed });
  }
}

export function bindingAnswered(draft: Draft, step: Guarded, response: AgentResponse): void {
  if (tryLogin(draft, step.profile, response)) return;
  if (isRestoring(draft)) restoreAnswered(draft, step, response);
  else createAnswered(draft, step, response);
}

function createAnswered(draft: Draft, step: Guarded, response: AgentResponse): void {
  if ("error" in response) {
    const failure = failureOf("session/new", response.error, "session_blocked", step.profile);
    if (!needsLogin(response.error)) block(draft, failure.detail);
    else {
      draft.set({ guard: null });
      abandonStart(draft, failure);
    }
    return;
  }
  const agentSessionId = isRecord(response.result) ? response.result.sessionId : undefined;
  if (typeof agentSessionId !== "string" || agentSessionId === "") {
    block(draft, `The agent's answer to session/new has no session id: ${quote(response.result)}`);
    return;
  }
  if (draft.phase.state === "starting" && draft.phase.from !== "new") replaceConversation(draft);
  takeOffer(draft, response.result);
  serve(draft, step, agentSessionId, null);
}

function restoreAnswered(draft: Draft, step: Guarded, response: AgentResponse): void {
  const method = `session/${step.profile.restoreBy}`;
  const boundId = draft.model.binding?.agentSessionId as string;
  if ("error" in response) {
    // A missing login says nothing against this way to restore.
    if (needsLogin(response.error)) draft.setRecord({ lastRestoreBy: undefined });
    block(draft, describeError(method, response.error), needsLogin(response.error) ? step.profile : undefined);
    return;
  }
  const { result } = response;
  // ACP has allowed null as the result of a load.
  if (!isRecord(result) && !(result === null && step.profile.restoreBy === "load")) {
    block(draft, `The agent's answer to ${method} is malformed: ${quote(result)}`);
  } else if ((result?.sessionId ?? boundId) !== boundId) {
    block(draft, `The agent answered ${method} with another session's id.`);
  } else {
    takeOffer(draft, result);
    if (step.profile.restoreBy === "resume") serve(draft, step, boundId, "resumed");
    else draft.setStep({ name: "settling", profile: step.profile, held: step.held, replayed: step.replayed });
  }
}

/** The current step's time is up: a load has been quiet for long enough, or the agent silent for too long. */
export function stepElapsed(draft: Draft): void {
  const { step } = draft.incarnation;
  if (step.name === "settling") {
    const evidence = step.replayed || !draft.model.record.conversation.prompted ? "replayed" : "unverified";
    serve(draft, step, draft.model.binding?.agentSessionId as string, evidence);
  } else {
    const handshake = "profile" in step ? "authenticate" : "initialize";
    const awaited = step.name !== "binding" ? handshake : isRestoring(draft) ? "the restore" : "session/new";
    if (hasSplitMessage(draft)) fail(draft, "The agent spread JSON over several lines. ACP needs each message on one.");
    else fail(draft, `The agent did not answer ${awaited} in time.`, "agent_start_timeout");
  }
}

function replaceConversation(draft: Draft): void {
  // A correlated prompt named the conversation that it expects.
  for (const prompt of draft.model.prompts.filter(({ correlated }) => correlated)) {
    failPrompt(draft, prompt, { code: "session_replaced", detail: "The session was restarted fresh." });
  }
  const conversation = { id: draft.world.mintId(), generation: draft.world.mintId(), prompted: false };
  draft.setRecord({ conversation });
  draft.log({ type: "conversation_replaced", sessionId: conversation.id });
}

function serve(draft: Draft, step: Guarded, agentSessionId: string, restore: RestoreEvidence | null): void {
  draft.set({ binding: { agentSessionId, profile: step.profile }, guard: null });
  draft.setStep({ name: "serving" });
  draft.setRecord({ restore });
  if (!restore) draft.setIncarnation({ costBeginsAnew: true });
  const held = step.held.filter((update) => update.agentSessionId === agentSessionId);
  const jsons = held.map(({ json }) => json);
  followUpdates(draft, { kinds: held.map(({ kind }) => kind), jsons });
  resetSettings(draft);
  draft.enter({ state: "live" });
  draft.logUpdates(jsons);
}

// Failing

/** The incarnation can no longer be trusted. How far it had come decides what the session becomes. */
export function fail(draft: Draft, detail: string, codeIfCertain: DaemonErrorCode = "agent_start_failed"): void {
  switch (draft.incarnation.step.name) {
    case "spawning":
    case "initializing":
      abandonStart(draft, { code: codeIfCertain, detail: withSkippedLines(draft, detail) });
      break;
    case "binding":
    case "settling":
      block(draft, withSkippedLines(draft, detail));
      break;
    case "serving":
      rest(draft, "lost", { code: "session_lost", detail });
      break;
    case "stopping":
    case "exited":
      break;
  }
}

function abandonStart(draft: Draft, failure: Failure): void {
  if (draft.phase.state === "starting") rest(draft, draft.phase.from, failure);
}

function block(draft: Draft, detail: string, loginFrom?: AgentProfile): void {
  rest(draft, "blocked", { code: "session_blocked", detail, ...(loginFrom && { authMethods: loginFrom.authMethods }) });
}

function rest(draft: Draft, state: RestingState, failure: Failure): void {
  stopAgent(draft, failure);
  draft.enter({ state }, failure);
}

/**
 * Checks that state, guard, binding and incarnation agree. They can differ only if another writer has been in the
 * store, and then the guard has the last word.
 */
export function checkStored(draft: Draft): void {
  const { guard, binding, incarnation } = draft.model;
  const { phase } = draft;
  const step = incarnation?.step.name;
  const underGuard = step === "binding" || step === "settling";
  if (phase.state === "closed" || phase.state === "blocked") return;
  const guardExplained = phase.state === "starting" && (underGuard || phase.from === "blocked");
  const needsBinding =
    phase.state === "live" || phase.state === "parked" || (phase.state === "starting" && phase.goal === "restore");
  if (guard ? !guardExplained : underGuard) block(draft, "The store's guard does not match the session's state.");
  else if (needsBinding && !binding) block(draft, "The store has no binding for the session.");
  else if (phase.state === "live" && step !== "serving") {
    rest(draft, "lost", { code: "session_lost", detail: "The store has no agent for the session." });
  }
}

// Stopping

export function canRestore(draft: Draft): boolean {
  return Boolean(draft.model.binding?.profile.restoreBy);
}

export function stopAndPark(draft: Draft): void {
  stopAgentGracefully(draft, { code: "session_parked", detail: "The session was parked." });
  // Some agents cannot load a session that was never prompted, and it has nothing to lose.
  const { prompted } = draft.model.record.conversation;
  if (!prompted) draft.set({ binding: null });
  draft.enter({ state: prompted ? "parked" : "new" });
}

/** Ends the session's agent, whatever it is doing: parks the session if it can be restored, and else closes it. */
export function stopForShutdown(draft: Draft): void {
  const { phase } = draft;
  const failure: Failure = { code: "session_parked", detail: "The daemon stopped all sessions during the start." };
  if (phase.state !== "closed") endLeftovers(draft);
  if (draft.model.record.owner !== null) close(draft, "killed");
  else if (phase.state === "starting") {
    if (draft.model.guard?.incarnation === draft.incarnation.id) block(draft, failure.detail);
    else abandonStart(draft, failure);
  } else if (phase.state === "live") {
    if (canRestore(draft)) stopAndPark(draft);
    else close(draft, "killed");
  }
}
