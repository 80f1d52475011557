export {
  type ReceivedCommand,
  type ScriptedDaemon,
  type ScriptedDaemonOptions,
  startScriptedDaemon,
} from "./daemon.js";
export type { ScriptedFrame } from "./peer.js";
export type { ScriptedSession } from "./session.js";
