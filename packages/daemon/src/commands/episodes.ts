import type { Checkpoint, EpisodeCommands, Handover } from "@holdfast/protocol";
import { briefOf } from "../episodes/brief.js";
import { readDigest } from "../episodes/digest.js";
import { type GitReading, readGit } from "../episodes/git.js";
import { recordProviderEvent } from "../episodes/provider-events.js";
import { Refusal } from "../refusal.js";
import { findProblems } from "../self-check.js";
import { type Call, type Handlers, preparedMutation } from "./handler.js";

/** Gives the handover, and whether the log has it already. */
async function composeHandover({ host, command }: Call<"record_handover">): Promise<[Handover, boolean]> {
  const session = host.registry.get(command.activeSessionId);
  const { record } = session.model;
  const [digest, { git }] = await Promise.all([readDigest(session), readGit(record.cwd)]);
  const { lastHandover } = digest;
  if (command.reuse && lastHandover?.isCurrent) return [lastHandover.handover, true];
  const note = command.note ?? (command.reuse ? lastHandover?.handover.note : null) ?? null;
  return [{ note, brief: briefOf(session.model, digest, git, note) }, false];
}

export const episodeHandlers: Handlers<keyof EpisodeCommands> = {
  record_checkpoint: preparedMutation<"record_checkpoint", GitReading>(
    async ({ host, command }) => readGit(host.registry.get(command.activeSessionId).model.record.cwd),
    ({ host, command }, reading) => {
      const session = host.registry.get(command.activeSessionId);
      const checkpoint: Checkpoint = { note: command.note ?? null, cursor: session.head, ...reading };
      session.apply({ type: "checkpoint", checkpoint });
      return checkpoint;
    },
  ),

  record_handover: preparedMutation(composeHandover, ({ host, command }, [handover, isLogged]) => {
    const { activeSessionId, successor } = command;
    const session = host.registry.get(activeSessionId);
    if (successor === activeSessionId) throw new Refusal("invalid_command", { field: "successor" });
    if (successor !== undefined) {
      if (!host.registry.has(successor)) throw new Refusal("unknown_session");
      session.apply({ type: "handed_over", successor });
    }
    if (!isLogged) session.apply({ type: "handover", handover });
    return handover;
  }),

  // An event's own key makes a resend safe, so a repeat writes nothing, not even to the commands' journal.
  record_provider_event: { answer: ({ host, command }) => recordProviderEvent(host, command.event) },

  check_daemon: { answer: async ({ host }) => ({ problems: await findProblems(host.store) }) },
};
