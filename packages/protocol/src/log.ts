import type { ContentBlock, SessionUpdate, StopReason } from "@agentclientprotocol/sdk";
import type { ExceededLimit } from "./budgets.js";
import type { Failure, RestoreEvidence, SessionStateName } from "./control.js";
import type { Checkpoint, Handover } from "./episodes.js";
import type { DecidingRule, FormContent, PermissionRequest, PermissionRules, PolicyNotice } from "./permissions.js";
import type { SteerOutcome } from "./steering.js";
import type { TurnChanges } from "./turn-changes.js";
import type { UndoResult } from "./undo.js";
import type { WorktreeEvent } from "./worktrees.js";

/** How a prompt ended. */
export type TurnOutcome =
  | {
      status: "completed";
      stopReason: StopReason;
      /** Permission requests of this turn that were denied. */
      denials: number;
      /** The agent stopped at a denial: after it, it said nothing and began no other tool. */
      endedByDenial: boolean;
      /** Tools that edited, deleted, moved or executed with no request, under a policy that needed one. Absent if none did. */
      unasked?: number;
      /** The agent's own count, as it came. */
      usage?: Record<string, unknown>;
      /** With `turn_changes_v1`, in a git work tree, unless snapshots are off. */
      changes?: TurnChanges;
      /** With `turn_budgets_v1`: the limit that the turn went past. The stop reason is then `cancelled`, unless it had already ended. */
      limit?: ExceededLimit;
      /** Why a limit could not be held. */
      limitWarning?: string;
    }
  /** It was withdrawn before it reached the agent. A running turn that is cancelled completes, with that stop reason. */
  | { status: "cancelled" }
  | {
      status: "failed";
      failure: Failure;
      mayHaveBeenDelivered: boolean;
      unasked?: number;
      changes?: TurnChanges;
      limit?: ExceededLimit;
      limitWarning?: string;
    };

/** An event in a session's log. A newer daemon may log other types, which readers pass over. */
export type LogEvent =
  /** The agent's updates as they came. Each takes one sequence number; every other event takes one in all. */
  | { type: "acp_updates"; updates: SessionUpdate[] }
  /** A prompt is on its way to the agent. `policyWarning` says why the chosen policy or rules are not in force for it, and `limitWarning` the same of its `maxCost`. */
  | { type: "turn_started"; prompt: ContentBlock[]; policyWarning?: string; limitWarning?: string }
  /** Every prompt gets exactly one. If it never started, `prompt` has its content, which no other event does. */
  | { type: "turn_ended"; outcome: TurnOutcome; prompt?: ContentBlock[] }
  /** A steering message is on its way to the agent. */
  | { type: "steer_sent"; steerId: string; prompt: ContentBlock[] }
  /** What became of it. This can come after its turn's end. */
  | { type: "steer_ended"; steerId: string; outcome: SteerOutcome }
  /** `open` is false if a rule, a policy or a cancel answers it at once. `doubt` says why the rules could not judge it. */
  | { type: "permission_requested"; request: PermissionRequest; open: boolean; rule?: DecidingRule; doubt?: string }
  | {
      type: "permission_resolved";
      requestId: string;
      decision: "allowed" | "denied" | "cancelled";
      optionId?: string;
      /** A form's values, but for the fields that the agent marked as secret. */
      content?: FormContent;
      by: "client" | "policy" | "daemon";
      /** The rule that answered it. `by` is then `policy`. */
      rule?: DecidingRule;
    }
  /** The session's rules changed. */
  | { type: "rules_changed"; added: PermissionRules; removed: PermissionRules }
  /** After a rollback, the session went on with the stricter of two policies. */
  | ({ type: "policy_narrowed" } & PolicyNotice)
  /** Not logged between `idle` and `busy`, which the turn's events show. */
  | { type: "state_changed"; state: SessionStateName; failure?: Failure; restore?: RestoreEvidence }
  | WorktreeEvent
  /** A fresh restart: from here on, the agent remembers nothing that came before. It begins a new generation. */
  | { type: "conversation_replaced"; sessionId: string }
  /** A mode or config option was set, or with `failure` was not. */
  | { type: "option_changed"; key: string; value: string; failure?: Failure }
  /** An undo or a redo has ended, as `done` or `incomplete`. */
  | ({ type: "turn_undone" } & UndoResult)
  | ({ type: "checkpoint" } & Checkpoint)
  | ({ type: "handover" } & Handover);
