import type { TranscriptCommands } from "@holdfast/protocol";
import { latestRecord } from "../sessions/latest-record.js";
import type { Handlers } from "./handler.js";

export const transcriptHandlers: Handlers<keyof TranscriptCommands> = {
  find_turn_start: {
    answer({ host, command }) {
      const { id, head } = host.registry.get(command.activeSessionId);
      const row = host.store.log.lastOfType(id, command.sequence, "turn_started");
      if (!row) return { cursor: null, head };
      const number = host.store.turns.countStarted(id, row.sequence);
      return { cursor: { generation: row.generation, sequence: row.sequence - 1 }, number, head };
    },
  },
  find_latest_record: {
    async answer({ host, command: { activeSessionId, kind, requestId } }) {
      return { record: (await latestRecord(host.registry.get(activeSessionId), kind, requestId)) ?? null };
    },
  },
};
