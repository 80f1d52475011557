export { type Backup, backUpHome } from "./backup.js";
export { type Daemon, type DaemonOptions, startDaemon } from "./daemon.js";
export { DaemonError } from "./daemon-error.js";
export { type RunOptions, runDaemon } from "./run.js";
