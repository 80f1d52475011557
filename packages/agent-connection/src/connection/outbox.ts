import { type AnyCommand, type DaemonLink, type Envelope, HoldfastError, withDelivery } from "@holdfast/daemon-client";
import {
  CORRELATED_PROMPT_LIFECYCLE,
  PERMISSION_RULES,
  PROMPT_SETTINGS,
  TURN_BUDGETS,
  traitsOf,
} from "@holdfast/protocol";
import { isProved } from "./attachment.js";
import type { State } from "./attachment-state.js";
import { DaemonAgentConnectionError } from "./errors.js";

/** Commands that wait for a connection to recover. */
const MAX_WAITING_COMMANDS = 1024;

interface Pending {
  readonly envelope: Envelope;
  /** The conversation that the caller knew of. */
  readonly sessionId: string | undefined;
  /** Present while the command is on a transport. */
  stopWaiting?: () => void;
  settle(outcome: { data: unknown } | HoldfastError): void;
}

/** Whether a command may be written now, has to wait, or never may. */
function admit(state: State, { envelope, sessionId }: Pending): "send" | "wait" | HoldfastError {
  const { phase } = state;
  if (phase.kind === "ended") return phase.cause;
  if (state.recovery) return "wait";
  const cause = phase.kind === "detached" ? phase.cause : undefined;
  if (cause && !state.greeting) return cause;
  if (isCorrelatedCommand(envelope.type)) {
    const proved = isProved(state, CORRELATED_PROMPT_LIFECYCLE) && envelope.command.activeSessionId === state.route;
    return proved ? "send" : (cause ?? new DaemonAgentConnectionError("capability_not_proved"));
  }
  if (sessionId === undefined || !traitsOf(envelope.type).actsOnConversation) return "send";
  if (sessionId !== state.sessionId) return new DaemonAgentConnectionError("session_replaced");
  // A connection that does not follow its session cannot know which conversation is behind the route.
  if (phase.kind === "detached") return cause ?? new DaemonAgentConnectionError("not_attached");
  return phase.kind === "connecting" || (phase.kind === "attaching" && !phase.fallback.attachment) ? "wait" : "send";
}

/** A connection's unanswered commands. After a recovery it sends them again, in order and with the same ids. */
export class Outbox {
  readonly #link: DaemonLink;
  readonly #state: () => State;
  readonly #pending = new Set<Pending>();

  constructor(link: DaemonLink, state: () => State) {
    this.#link = link;
    this.#state = state;
  }

  /** Resolves with the response's data. */
  call(command: AnyCommand, signal?: AbortSignal): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const state = this.#state();
      if (signal?.aborted) throw new DaemonAgentConnectionError("aborted");
      if (state.recovery && this.#pending.size >= MAX_WAITING_COMMANDS) {
        throw new DaemonAgentConnectionError("too_many_waiting_commands");
      }
      const onAbort = (): void => this.#refuse(pending, new DaemonAgentConnectionError("aborted"));
      const pending: Pending = {
        envelope: this.#link.prepare(command),
        sessionId: state.sessionId,
        settle: (outcome) => {
          this.#pending.delete(pending);
          pending.stopWaiting?.();
          signal?.removeEventListener("abort", onAbort);
          outcome instanceof HoldfastError ? reject(outcome) : resolve(outcome.data);
        },
      };
      signal?.addEventListener("abort", onAbort);
      this.#pending.add(pending);
      this.#advance(pending);
    });
  }

  /** Looks again at each command, because the connection's phase has changed. */
  review(): void {
    const hasEnded = this.#state().phase.kind === "ended";
    for (const pending of this.#pending) {
      if (hasEnded || !pending.stopWaiting) this.#advance(pending);
    }
  }

  #advance(pending: Pending): void {
    const state = this.#state();
    // A peer's listener can call after the transport's end, before this connection is notified and reviews.
    const isStale = state.greeting !== undefined && state.greeting !== this.#link.greeting;
    if (isStale && state.phase.kind !== "detached" && state.phase.kind !== "ended") return;
    const verdict = admit(state, pending);
    if (verdict === "send" && this.#wouldLoseTerms(pending))
      this.#refuse(pending, new DaemonAgentConnectionError("capability_not_offered"));
    else if (verdict === "send") this.#send(pending);
    else if (verdict !== "wait") this.#refuse(pending, verdict);
  }

  /** The daemon may have been rolled back since, and would run a prompt without its rules or limits, or in another mode. */
  #wouldLoseTerms({ envelope: { command } }: Pending): boolean {
    if (command.permissions !== undefined && !this.#link.offers(PERMISSION_RULES)) return true;
    if (command.limits !== undefined && !this.#link.offers(TURN_BUDGETS)) return true;
    const hasSettings = "message" in command && Object.keys(command.settings ?? {}).length > 0;
    return hasSettings && !this.#link.offers(PROMPT_SETTINGS);
  }

  #send(pending: Pending): void {
    const { envelope } = pending;
    pending.stopWaiting = this.#link.send(envelope, {
      onResponse: (response) => pending.settle(response.success ? { data: response.data } : envelope.refusal(response)),
      onFailure: (error, end) => {
        if (end && this.#state().recovery) pending.stopWaiting = undefined;
        else pending.settle(error);
      },
    });
  }

  #refuse(pending: Pending, error: HoldfastError): void {
    pending.settle(withDelivery(error, pending.envelope.mayHaveBeenDelivered));
  }
}

/** Whether a command needs the proof of `correlated_prompt_lifecycle_v1`. */
export function isCorrelatedCommand(type: string): boolean {
  return traitsOf(type).capability === CORRELATED_PROMPT_LIFECYCLE;
}
