import type { MilestoneEvent, NotifyCommand } from "@holdfast/protocol";
import type { Database } from "./database.js";

/** The intent to run a session's notify command for one event. It outlives the session. */
export interface Notification extends NotifyCommand {
  /** Only this home acts on it. */
  homeId: string;
  event: MilestoneEvent;
  /** How often the command may have begun. */
  tries: number;
}

/** The notifications whose commands are not known to have ended. Each is known by its event's cursor. */
export interface NotificationTable {
  save(notification: Notification): void;
  remove(notification: Notification): void;
  /** Oldest first. */
  pending(): Notification[];
}

export function notificationTable(database: Database): NotificationTable {
  return {
    save: (notification) =>
      database.run(
        "INSERT INTO notifications (cursor, json) VALUES (?, ?) ON CONFLICT (cursor) DO UPDATE SET json = excluded.json",
        notification.event.cursor,
        JSON.stringify(notification),
      ),
    remove: ({ event }) => database.run("DELETE FROM notifications WHERE cursor = ?", event.cursor),
    pending: () =>
      database
        .all<{ json: string }>("SELECT json FROM notifications ORDER BY ordinal")
        .map(({ json }) => JSON.parse(json) as Notification),
  };
}
