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
  const unlisten = attachment.listen((news) => {
    if (news.type === "translated" && news.record.correlationId === correlationId) {
      if (news.record.event.type === "turn_ended") outcome = news.record.event.outcome;
      else prompt.add(news.record);
    } else if (news.type === "lifecycle" && news.lifecycle.correlationId === correlationId) advance(news.lifecycle);
    else if (news.type === "resynced") prompt.abandon(new TurnError("updates_dropped"));
    else if (news.type === "interrupted" || news.type === "ended") {
      const error = new DaemonClientError("connection_lost", { mayHaveBeenDelivered: true });
      prompt.abandon(news.type === "ended" ? withDelivery(news.error, true) : error);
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
