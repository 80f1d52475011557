import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "./errors.js";
import type { Mode } from "./mode.js";
import { errorOf } from "./translate.js";
import type { Prompt, PromptResult, TurnEvent } from "./types.js";

/** What is known of one prompt. The code that sends it fills this in, and its first ending stands. */
export class PromptRecord implements Prompt {
  readonly result: Promise<PromptResult>;
  phase: sdk.PromptPhase | undefined;
  /** `unsent` until the moment before it is written, which happens once. */
  stage: "unsent" | "sent" | "over" = "unsent";
  answer = "";
  outcome: sdk.TurnOutcome | undefined;
  /** Some of its events may have been missed. */
  hasGap = false;
  cancelWanted = false;
  /** Passes a cancel on to the daemon, once the prompt is sent. */
  sendCancel: (() => void) | undefined;
  #resolve!: (result: PromptResult) => void;

  constructor(
    readonly id: string,
    readonly text: string,
    public mode: Mode,
  ) {
    this.result = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  get isOver(): boolean {
    return this.stage === "over";
  }

  cancel(): void {
    this.cancelWanted = true;
    if (this.stage === "unsent") this.end("cancelled");
    else if (this.stage === "sent") this.sendCancel?.();
  }

  take(event: TurnEvent): void {
    if (event.type === "turn_ended") this.outcome = event.outcome;
    if (event.type !== "update" || event.update.sessionUpdate !== "agent_message_chunk") return;
    if (event.update.content?.type === "text") this.answer += event.update.content.text;
  }

  /** Ends a prompt whose turn the daemon says is over. */
  conclude(): void {
    const { outcome } = this;
    if (outcome?.status === "failed") this.end("failed", errorOf(outcome.failure));
    else if (outcome?.status === "completed" && outcome.endedByDenial) {
      this.end("failed", new PylonError("permission_denied", "The agent stopped because a permission was denied."));
    } else if (outcome?.status === "cancelled" || outcome?.stopReason === "cancelled") this.end("cancelled");
    else if (outcome && outcome.stopReason !== "end_turn") {
      this.end("completed", new PylonError("turn_incomplete", `The agent stopped early: ${outcome.stopReason}.`));
    } else if (this.hasGap) {
      this.end(
        "completed",
        new PylonError("updates_dropped", "A part of the answer may be missing. Read the session."),
      );
    } else this.end("completed");
  }

  /** Ends a prompt that can no longer be followed. */
  abandon({ code, message }: PylonError): void {
    if (this.stage === "unsent") this.end("failed", new PylonError(code, `${message} The prompt was not sent.`));
    else this.end("uncertain", new PylonError(code, `${message} The prompt may have run, and is not sent again.`));
  }

  end(outcome: PromptResult["outcome"], error: PylonError | null = null): void {
    this.stage = "over";
    this.#resolve({ ...this.mode, outcome, text: this.answer, error });
  }
}
