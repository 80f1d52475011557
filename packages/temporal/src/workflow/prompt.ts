import type { PermissionAnswer } from "@holdfast/agent-connection";
import { CancellationScope, sleep, uuid4 } from "@temporalio/workflow";
import type { Question, Route, TurnChoices, TurnResult } from "../contract.js";
import { checkOptions, checkText } from "./checks.js";
import { SessionFailure } from "./failure.js";
import type { Host } from "./host.js";

/** The pause between looks at an open question doubles, so that a wait of days adds little to the history. */
const FIRST_LOOK_MS = 10_000;
const MAX_LOOK_MS = 3_600_000;

/** What {@link HostedSession.prompt} takes. */
export interface PromptOptions extends TurnChoices {
  /** By default a new one. The same id and text, from any run, send nothing and join the first turn. */
  id?: string;
  /**
   * Gives the answer, however late, or nothing to leave it to another client. No activity is open while it waits. Its
   * scope is cancelled if the question is settled elsewhere. If it throws, so does `prompt`, and the turn goes on.
   */
  onQuestion?(question: Question): PermissionAnswer | undefined | Promise<PermissionAnswer | undefined>;
}

export async function runPrompt(host: Host, route: Route, text: string, options: PromptOptions): Promise<TurnResult> {
  checkText(text);
  checkOptions(options, ["id", "onQuestion", "approve", "permissions", "limits", "settings"]);
  const { id = uuid4(), onQuestion, ...choices } = options;
  const scope = CancellationScope.current();
  try {
    if (scope.consideredCancelled) await scope.cancelRequested;
    // The admission is waited for, so that a cancel cannot overtake its prompt.
    let { cursor: after } = await CancellationScope.nonCancellable(() =>
      host[options.id === undefined ? "send" : "call"]("holdfastPrompt", route, id, text, choices),
    );
    for (;;) {
      const progress = await host.call("holdfastFollow", route, id, { after, questions: onQuestion !== undefined });
      if (progress.type === "ended") return progress.result;
      if (progress.type === "failed") {
        const { message, code, mayHaveBeenDelivered } = progress;
        throw new SessionFailure(message, { code, mayHaveBeenDelivered, host: host.address.host });
      }
      if (onQuestion) await ask(host, route, progress.question, onQuestion);
      after = progress.cursor;
    }
  } catch (error) {
    // Only here is a turn cancelled. An activity cannot tell the workflow's wish from a timeout or a shutdown.
    if (scope.consideredCancelled) await CancellationScope.nonCancellable(() => host.call("holdfastCancel", route, id));
    throw error;
  }
}

async function ask(
  host: Host,
  route: Route,
  question: Question,
  onQuestion: NonNullable<PromptOptions["onQuestion"]>,
): Promise<void> {
  const scope = new CancellationScope();
  const answer = await scope
    .run(() => Promise.race([onQuestion(question), untilSettled(host, route, question.id)]))
    .finally(() => scope.cancel());
  if (answer !== undefined) await host.call("holdfastAnswer", route, question.id, answer);
}

/** Resolves once another client has answered, or the turn has ended. */
async function untilSettled(host: Host, route: Route, questionId: string): Promise<undefined> {
  for (let pause = FIRST_LOOK_MS; ; pause = Math.min(pause * 2, MAX_LOOK_MS)) {
    await sleep(pause);
    try {
      if (!(await host.call("holdfastIsAsking", route, questionId))) return;
    } catch (error) {
      // The host may be back before the person is.
      if (!(error instanceof SessionFailure) || error.code !== "host_gone") throw error;
    }
  }
}
