/** `--format result`: one JSON object for a turn, however the command ends. */
import type {
  HoldfastClient,
  LogEntry,
  SessionStatus,
  Turn,
  TurnOutcome,
  TurnSummary,
} from "@holdfast/agent-connection";
import { endingOf, TurnSummarizer } from "@holdfast/transcript";
import type { CliError } from "../failure.js";
import type { Output } from "./output.js";
import { label } from "./status-text.js";

interface Known extends TurnSummary {
  session?: string;
  id?: string;
  duplicate?: boolean;
}

export class Results {
  readonly #output: Output;
  readonly #summarizer = new TurnSummarizer();
  /** The failures that have been printed. `undefined` stands for a success. */
  readonly #printed = new Set<CliError | undefined>();
  readonly #sessions = new Set<string | undefined>();
  #turn: Pick<Known, "id" | "duplicate"> = {};
  #outcome: TurnOutcome | undefined;

  constructor(output: Output) {
    this.#output = output;
  }

  /** Names the command's own turn, whose events `take` gets. */
  begin({ id, admission }: Turn): void {
    this.#turn = { id };
    admission.then(({ duplicate }) => Object.assign(this.#turn, { duplicate })).catch(() => {});
  }

  take(entry: LogEntry): void {
    this.#summarizer.take(entry);
    if (entry.event.type === "turn_ended") this.#outcome = entry.event.outcome;
  }

  /** Prints the last turn of a session that has come to rest. */
  async printLast(client: HoldfastClient, status: SessionStatus, failure: CliError | undefined): Promise<void> {
    const turn = await client.turnResult(status);
    this.#sessions.add(label(status));
    this.#print({ text: "", durationMs: 0, session: label(status) }, turn, failure);
  }

  /** Prints how the command ended, unless that has been printed. `cause` is the failure before it was explained. */
  finish(session: string | undefined, failure?: CliError, cause: CliError | undefined = failure): void {
    if (this.#printed.has(cause)) return;
    // A wait that ends early says nothing more of a session that has its result.
    const subject = this.#sessions.has(session) ? undefined : session;
    this.#print({ session: subject, ...this.#turn, ...this.#summarizer.summary }, this.#outcome, failure);
  }

  #print({ session, ...known }: Known, outcome: TurnOutcome | undefined, failure: CliError | undefined): void {
    const { status, ...fields } = outcome ?? {};
    const delivered = status === "completed" || (status === "cancelled" ? false : undefined);
    this.#printed.add(failure);
    this.#output.report({
      type: "result",
      ok: failure === undefined,
      session: session ?? null,
      ending: outcome ? endingOf(outcome) : null,
      stopReason: status === "cancelled" ? "cancelled" : null,
      delivered,
      ...known,
      ...fields,
      // Once a prompt is on its way, only its outcome or the failure itself can rule out that it arrived.
      error: failure && {
        ...(this.#turn.id !== undefined && { mayHaveBeenDelivered: delivered ?? true }),
        ...this.#output.errorOf(failure),
      },
    });
  }
}
