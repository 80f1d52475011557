import type { ActivitySlotInfo, CustomSlotSupplier, WorkerTuner } from "@temporalio/worker";
import type { PlacementActivities } from "../contract.js";
import { expectedFailure } from "./errors.js";
import type { Room } from "./room.js";

export function placementActivities(host: string, room: Room): PlacementActivities {
  return {
    async holdfastPlace(name) {
      if (await room.place(name).catch(() => false)) return host;
      throw expectedFailure({ message: "This host has no room now.", type: "HostFull" });
    },
  };
}

/** Takes one placement at a time, and only with room. The others wait in Temporal's queue for whichever host is first. */
export function placementTuner(room: Room): WorkerTuner {
  let isTaken = false;
  const activityTaskSlotSupplier: CustomSlotSupplier<ActivitySlotInfo> = {
    type: "custom",
    async reserveSlot(_, signal) {
      // A host whose daemon is down has no room.
      while (isTaken || !(await room.hasRoom().catch(() => false)) || isTaken) await room.changed(signal);
      signal.throwIfAborted();
      isTaken = true;
      return {};
    },
    tryReserveSlot: () => null,
    markSlotUsed() {},
    releaseSlot() {
      isTaken = false;
      room.notify();
    },
  };
  const unused = { type: "fixed-size", numSlots: 2 } as const;
  return {
    activityTaskSlotSupplier,
    workflowTaskSlotSupplier: unused,
    localActivityTaskSlotSupplier: unused,
    nexusTaskSlotSupplier: unused,
  };
}
