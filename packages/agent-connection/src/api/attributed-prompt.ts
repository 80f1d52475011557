import { DaemonClientError, withDelivery } from "@holdfast/daemon-client";
import type { PromptLifecycle, TurnOutcome } from "@holdfast/protocol";
import type { Attachment } from "./attachment.js";
import { TurnError } from "./errors.js";
import type { RecordedPrompt } from "./recorded-prompt.js";
import { outcomeOf } from "./translator.js";
import type { PromptRequest } from "./turn-types.js";

/** Runs a correlated prompt on a daemon that has no log: its v7 events name their prompt, and a gap is for good. */
export async function runAttributedPrompt(
  attachment: Attachment,
  { text, correlationId, images, approve }: PromptRequest,
  prompt: RecordedPrompt,
): Promise<void> {
  const { connection } = attachment;
  let outcome: TurnOutcome | undefined;
  const advance = ({ phase, deliveryCrossed }: PromptLifecycle): void => {
    if (phase === "cancelled") prompt.end({ status: "cancelled" });
    if (phase === "completed") prompt.end(outcome ?? outcomeOf(undefined));
    if (phase !== "failed") return;
    const failure = outcome?.status === "failed" ? outcome.failure : { code: "command_failed", detail: "" };
    prompt.end({ status: "failed", failure, mayHaveBeenDelivered: deliveryCrossed });
  };
  const unlisten = attachment.listen((event) => {
    if (event.type === "translated" && event.record.correlationId === correlationId) {
      if (event.record.event.type === "turn_ended") outcome = event.record.event.outcome;
      else prompt.add(event.record);
    } else if (event.type === "lifecycle" && event.lifecycle.correlationId === correlationId) advance(event.lifecycle);
    else if (event.type === "resynced") prompt.abandon(new TurnError("updates_dropped"));
    else if (event.type === "interrupted" || event.type === "ended") {
      const error = new DaemonClientError("connection_lost", { mayHaveBeenDelivered: true });
      prompt.abandon(event.type === "ended" ? withDelivery(event.error, true) : error);
    }
  });
  const submitted = connection.submitCorrelatedPrompt(text, { correlationId, images, approve });
  prompt.cancel = async () => {
    await submitted;
    const { status } = await connection.cancelPromptLifecycle(correlationId);
    if (status === "too_late" && !prompt.isOver) await connection.abort();
  };
  try {
    advance((await submitted).lifecycle);
    prompt.admit();
    await prompt.over;
  } finally {
    unlisten();
  }
}
