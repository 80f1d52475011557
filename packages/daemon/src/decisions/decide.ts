import type {
  Checkpoint,
  DaemonErrorCode,
  Handover,
  PermissionAnswer,
  PermissionRules,
  ProviderEvent,
  UndoResult,
  WorktreeEvent,
} from "@holdfast/protocol";
import type { Incarnation, ProcessRecord, SessionRecord, Step, WorktreeRecord } from "@holdfast/store";
import type { AgentMessage } from "../acp/read-lines.js";
import { takeAgentOutput } from "./agent-output.js";
import { endAgentTurn } from "./agent-turn.js";
import { keepAsking, keepModeForRollback, noteChosenSettings, relaunchFor } from "./asking.js";
import { forgetStaleWork, stampWork } from "./background-tasks.js";
import * as binding from "./binding.js";
import { adoptBudget, checkTime } from "./budgets.js";
import { Draft, type Effect, type Model, type Surroundings } from "./draft.js";
import { close, leftoversGone, leftoversListed, takeWindDownAnswers } from "./ending.js";
import { addCheckpoint, addExternalTurn, addHandover } from "./episode.js";
import { withStderr } from "./failure-details.js";
import { interruptFor } from "./interrupt.js";
import { warnOfDroppedServers } from "./mcp-servers.js";
import { NO_TOOLS } from "./open-tools.js";
import { park } from "./parking.js";
import { answerPermission } from "./permissions.js";
import { admitPrompt, cancelPrompt, deliverNext, failAllPrompts, type NewPrompt } from "./prompts.js";
import { changeRules } from "./rules.js";
import { setOption, wantSettings } from "./settings.js";
import { keepStandIns, logPolicyNotice } from "./stand-ins.js";
import { sendSteer } from "./steering.js";
import { changeWorktree } from "./worktree.js";

/** What a client, or the daemon itself, asks of a session. */
export type Request =
  | { type: "check_stored" }
  | {
      type: "configure";
      settings: Partial<
        Pick<
          SessionRecord,
          | "approve"
          | "isApproveChosen"
          | "startTimeoutMs"
          | "parkAfterMs"
          | "mcp"
          | "agent"
          | "startup"
          | "snapshots"
          | "notify"
        >
      >;
      options?: Record<string, string>;
    }
  | { type: "set_option"; key: string; value: string }
  | { type: "start"; hasEnvironment: boolean }
  | { type: "prompt"; prompt: NewPrompt; hasEnvironment: boolean; interrupt?: boolean; mayRelaunch?: boolean }
  | { type: "steer"; id: string; text: string }
  | { type: "cancel"; promptId?: string }
  | { type: "answer"; requestId: string; answer: PermissionAnswer; save?: PermissionRules }
  | { type: "change_rules"; add?: PermissionRules; remove?: PermissionRules }
  | { type: "park" }
  | { type: "restart"; fresh: boolean; hasEnvironment: boolean }
  | { type: "close"; reason: "killed" | "completed" }
  | { type: "wind_down" }
  | { type: "worktree"; change?: Partial<WorktreeRecord>; event?: WorktreeEvent }
  /** The next prompt may now be able to go. */
  | { type: "tree_ready" }
  /** The running turn's time may be up. */
  | { type: "check_time" }
  | { type: "leftovers_listed"; incarnation: string | null; found: readonly ProcessRecord[] }
  | { type: "leftovers_gone"; incarnation: string | null }
  | { type: "checkpoint"; checkpoint: Checkpoint }
  | { type: "undone"; result: UndoResult }
  | { type: "handover"; handover: Handover }
  | { type: "handed_over"; successor: string }
  | { type: "external_turn"; turn: ProviderEvent["turn"] };

/** What happened to the session's incarnation. `number` is that of the holder's record. */
export type Observation =
  | { type: "linked"; holder: ProcessRecord }
  | { type: "unlinked" }
  | {
      type: "agent_started";
      number: number;
      agent: ProcessRecord;
      keyMethods?: Record<string, string>;
      askingLaunch?: Incarnation["askingLaunch"];
    }
  | { type: "agent_output"; number: number; messages: readonly AgentMessage[] }
  /** A turn that the agent began by itself has been silent for its whole quiet time. */
  | { type: "quiet" }
  | { type: "elapsed"; step: Step["name"] }
  | { type: "failed"; number?: number; detail: string; code?: DaemonErrorCode }
  | { type: "exited"; number?: number; detail: string; code?: DaemonErrorCode; stderrTail?: string; isCopy?: boolean }
  | { type: "request_unsent"; detail: string; code: DaemonErrorCode }
  | { type: "processes_gone" };

export type Input = Request | Observation;

/** The next model, and what to commit with it. It does no I/O, and throws a `Refusal` to refuse a request. */
export function decide(model: Model, input: Input, world: Surroundings): { model: Model; effects: Effect[] } {
  const draft = new Draft(model, world);
  if ("number" in input && input.number !== undefined) draft.setIncarnation({ inbox: input.number });
  adoptBudget(draft);
  take(draft, input);
  binding.createIncarnation(draft);
  keepAsking(draft);
  deliverNext(draft);
  keepModeForRollback(draft);
  warnOfDroppedServers(draft);
  keepStandIns(draft);
  stampWork(draft);
  return draft;
}

function take(draft: Draft, input: Input): void {
  switch (input.type) {
    case "check_stored":
      logPolicyNotice(draft);
      forgetStaleWork(draft);
      binding.checkStored(draft);
      break;
    case "configure":
      draft.setRecord(input.settings);
      if (input.settings.approve) draft.setRecord({ policyNotice: undefined });
      noteChosenSettings(draft, input.options);
      wantSettings(draft, input.options ?? {});
      break;
    case "set_option":
      noteChosenSettings(draft, { [input.key]: input.value });
      setOption(draft, input.key, input.value);
      break;
    case "start":
      binding.startIfResting(draft, input.hasEnvironment);
      break;
    case "prompt":
      binding.restartForLogin(draft, input.hasEnvironment);
      if (input.mayRelaunch) relaunchFor(draft, input.prompt, input.hasEnvironment);
      noteChosenSettings(draft, input.prompt.settings);
      admitPrompt(draft, input.prompt, input.interrupt);
      if (input.interrupt) interruptFor(draft, input.prompt.id);
      binding.startIfResting(draft, input.hasEnvironment);
      break;
    case "steer":
      sendSteer(draft, input.id, input.text);
      break;
    case "cancel":
      cancelPrompt(draft, input.promptId);
      break;
    case "answer":
      answerPermission(draft, input.requestId, input.answer);
      changeRules(draft, { add: input.save });
      break;
    case "change_rules":
      changeRules(draft, input);
      break;
    case "park":
      park(draft);
      break;
    case "restart":
      binding.restart(draft, input.fresh, input.hasEnvironment);
      break;
    case "close":
      close(draft, input.reason);
      break;
    case "worktree":
      changeWorktree(draft, input.change, input.event);
      break;
    case "wind_down":
      binding.stopForShutdown(draft);
      break;
    case "check_time":
      checkTime(draft);
      break;
    case "tree_ready":
      break;
    case "leftovers_listed":
      leftoversListed(draft, input.incarnation, input.found);
      break;
    case "leftovers_gone":
      leftoversGone(draft, input.incarnation);
      break;
    case "checkpoint":
      addCheckpoint(draft, input.checkpoint);
      break;
    case "undone":
      draft.log({ type: "turn_undone", ...input.result });
      break;
    case "handover":
      addHandover(draft, input.handover);
      break;
    case "handed_over":
      draft.setRecord({ successor: input.successor });
      break;
    case "external_turn":
      addExternalTurn(draft, input.turn ?? {});
      break;

    case "linked":
      draft.set({ linked: true });
      if (!draft.incarnation.holder) draft.setIncarnation({ holder: input.holder });
      // A holder that answers on this home's socket is this home's, whichever release or store recorded it.
      if (draft.incarnation.homeId !== draft.world.homeId) draft.setIncarnation({ homeId: draft.world.homeId });
      break;
    case "unlinked":
      draft.set({ linked: false });
      break;
    case "agent_started":
      if (input.keyMethods) draft.setIncarnation({ keyMethods: input.keyMethods });
      if (input.askingLaunch) draft.setIncarnation({ askingLaunch: input.askingLaunch });
      binding.agentStarted(draft, input.agent);
      break;
    case "agent_output":
      takeAgentOutput(draft, input.messages);
      takeWindDownAnswers(draft, input.messages);
      break;
    case "quiet":
      endAgentTurn(draft);
      break;
    case "elapsed":
      if (draft.incarnation.step.name === input.step) binding.stepElapsed(draft);
      break;
    case "failed":
      binding.fail(draft, input.detail, input.code);
      break;
    case "request_unsent":
      binding.requestUnsent(draft, { code: input.code, detail: input.detail });
      break;
    case "exited":
      // The original home may have delivered the prompts that wait in its copy.
      if (input.isCopy) failAllPrompts(draft, { code: "session_lost", detail: input.detail }, true);
      binding.fail(draft, withStderr(input.detail, input.stderrTail), input.code);
      draft.setStep({ name: "exited" });
      if (input.stderrTail !== undefined) draft.setRecord({ stderrTail: input.stderrTail });
      break;
    case "processes_gone":
      draft.effects.push({ type: "forget_sent", incarnation: draft.incarnation.id, through: draft.incarnation.outbox });
      draft.set({ incarnation: null, linked: false, tools: NO_TOOLS });
      break;
  }
}
