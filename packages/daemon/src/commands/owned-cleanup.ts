import type { OwnedCleanupCommands } from "@holdfast/protocol";
import type { Handlers } from "./handler.js";

export const ownedCleanupHandlers: Handlers<keyof OwnedCleanupCommands> = {
  get_owned_session_cleanup: {
    answer({ host, command }) {
      const model = host.registry.find(command.activeSessionId)?.model;
      if (model && model.record.phase.state !== "closed") return { status: "active" };
      // An incarnation, and so its session, leaves the store only when its process group was seen to be gone.
      return { status: model?.incarnation || model?.record.leftovers ? "stopping" : "settled" };
    },
  },
};
