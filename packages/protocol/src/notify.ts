/** The offer of `notify` in `open_session` and in a status. No attach requests it. */
export const NOTIFY = "notify_command_v1";

/** What the daemon runs, with the feed's event as JSON on stdin, when a session asks a person, ends a turn or is lost. */
export interface NotifyCommand {
  /** A command of `/bin/sh`. It is stored, and shown in the session's status. */
  command: string;
  /** The absolute path of the directory that it runs in. */
  cwd: string;
}
