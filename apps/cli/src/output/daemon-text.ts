import type { DaemonStatus } from "@holdfast/agent-connection";
import { age } from "./status-text.js";
import { table } from "./table.js";

export function daemonText({ pid, socket, home, version, startedAt, sessions }: DaemonStatus): string {
  const counts = Object.entries(sessions).map(([state, count]) => `${count} ${state}`);
  return table([
    ["pid", String(pid)],
    ["socket", socket],
    ["home", home],
    ["version", version],
    ["started", `${age(startedAt)} ago`],
    ["sessions", counts.join(", ") || "none"],
  ]);
}
