import type { CommandFrame, ErrorInfo } from "@holdfast/protocol";
import type { Store } from "@holdfast/store";
import { hashJson } from "../large-text.js";
import { Refusal } from "../refusal.js";

export type Admission = { receipt?: unknown } | { refusal: ErrorInfo };

/** Runs `admit` unless this command ran before, inside a commit. Either way it gives the first result. */
export function admitOnce({ journal }: Store, frame: CommandFrame, admit: () => unknown): Admission {
  // Not even a hash of the environment is stored.
  const fingerprint = hashJson({ ...frame.command, launchEnv: undefined }).digest("base64");
  const first = journal.find(frame.clientId, frame.id);
  if (first) {
    if (first.fingerprint !== fingerprint) throw new Refusal("command_id_conflict");
    return first.result as Admission;
  }
  let result: Admission;
  try {
    result = { receipt: admit() };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    result = { refusal: error.info };
  }
  const { activeSessionId } = frame.command as { activeSessionId?: unknown };
  const sessionId = typeof activeSessionId === "string" ? activeSessionId : undefined;
  journal.add(frame.clientId, frame.id, { fingerprint, sessionId, knowsRules: true, result });
  return result;
}
