import { randomUUID } from "node:crypto";
import { prepareTestDaemon } from "@holdfast/testkit";
import { CLI } from "../hosts.js";
import { run } from "../processes.js";
import type { Row, Sample } from "../row.js";
import { EMPTY_NODE, timeFirsts, timeRuns } from "../whole-process.js";

/** Times the hooks of `size` new sessions in one home. With no daemon, the first starts it. */
async function timeHooks(size: number, hasDaemon: boolean): Promise<Sample> {
  await using daemon = prepareTestDaemon({ env: {} });
  if (hasDaemon) await daemon.start();
  return await timeRuns(size, async () => {
    const payload = { session_id: randomUUID(), cwd: daemon.home, hook_event_name: "SessionStart", source: "startup" };
    let receipt = "";
    await run([process.execPath, CLI, "--home", daemon.home, "--json", "hook", "claude", "SessionStart"], {
      input: JSON.stringify(payload),
      onText: (text) => (receipt += text),
    });
    return receipt.includes('"effect"');
  });
}

export const row: Row = {
  title: "A provider's hook, as a whole process",
  unit: "ms",
  sizes: [5],
  contenders: [
    EMPTY_NODE,
    { name: "Holdfast, with a daemon", run: (size) => timeHooks(size, true) },
    { name: "Holdfast, with none", run: (size) => timeFirsts(size, () => timeHooks(1, false)) },
  ],
};
