import type { CommandTable } from "../command-line/command-spec.js";
import type { Command } from "./command.js";

/** In the order of the help. */
export const COMMANDS: CommandTable<Command> = byName({
  prompt: async () => (await import("./prompt.js")).command,
  exec: async () => (await import("./exec.js")).command,
  open: async () => (await import("./open.js")).command,
  cancel: async () => (await import("./cancel.js")).command,
  steer: async () => (await import("./steer.js")).command,
  approve: async () => (await import("./approve.js")).command,
  deny: async () => (await import("./deny.js")).command,
  rules: async () => (await import("./rules.js")).command,
  park: async () => (await import("./park.js")).command,
  restart: async () => (await import("./restart.js")).command,
  close: async () => (await import("./close.js")).command,
  rm: async () => (await import("./rm.js")).command,
  ls: async () => (await import("./ls.js")).command,
  status: async () => (await import("./status.js")).command,
  log: async () => (await import("./log.js")).command,
  events: async () => (await import("./events.js")).command,
  diff: async () => (await import("./diff.js")).command,
  undo: async () => (await import("./undo.js")).command,
  merge: async () => (await import("./merge.js")).command,
  discard: async () => (await import("./discard.js")).command,
  checkpoint: async () => (await import("./checkpoint.js")).command,
  handover: async () => (await import("./handover.js")).command,
  hook: async () => (await import("./hook.js")).command,
  "hooks install": async () => (await import("./hooks.js")).install,
  "hooks uninstall": async () => (await import("./hooks.js")).uninstall,
  "hooks status": async () => (await import("./hooks.js")).status,
  health: async () => (await import("./health.js")).command,
  agents: async () => (await import("./agents.js")).command,
  "agents check": async () => (await import("./agents-check.js")).command,
  "agents sessions": async () => (await import("./agents-sessions.js")).command,
  login: async () => (await import("./login.js")).command,
  set: async () => (await import("./set.js")).command,
  trust: async () => (await import("./trust.js")).command,
  attach: async () => (await import("./attach.js")).command,
  wait: async () => (await import("./wait.js")).command,
  search: async () => (await import("./search.js")).command,
  prune: async () => (await import("./prune.js")).command,
  backup: async () => (await import("./backup.js")).command,
  completions: async () => (await import("./completions.js")).command,
  console: async () => (await import("./console.js")).command,
  serve: async () => (await import("./serve.js")).command,
  acp: async () => (await import("./acp.js")).command,
  bridge: async () => (await import("./bridge.js")).command,
  version: async () => (await import("./version.js")).command,
  "daemon start": async () => (await import("./daemon-start.js")).command,
  "daemon run": async () => (await import("./daemon-run.js")).command,
  "daemon stop": async () => (await import("./daemon-stop.js")).command,
  "daemon status": async () => (await import("./daemon-status.js")).command,
});

/** A key that is not its command's name does not compile. */
function byName<Name extends string>(table: { [Key in Name]: () => Promise<Command<Key>> }): CommandTable<Command> {
  return new Map(Object.entries(table));
}
