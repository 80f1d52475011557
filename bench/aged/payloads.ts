/** What big payloads cost, each in a new home. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Build } from "../builds.js";
import { PROOF, readTurn, startHoldfast } from "../hosts.js";
import { peakMiB } from "../processes.js";

const AGENT = { command: process.execPath, args: [fileURLToPath(new URL("repeating-agent.mjs", import.meta.url))] };
const LINE_BYTES = 80;

/** The store's size, without its write-ahead log. */
export function storeMiB(home: string): number {
  return statSync(join(home, "store.sqlite")).size / 2 ** 20;
}

/** How much a store grows for a tool that prints that much, and sends all of it again after each line. */
export async function repeatedOutputMiB(build: Build, outputBytes: number): Promise<number> {
  await using holdfast = await startHoldfast(build);
  const { client, daemon } = holdfast;
  // A daemon that stops moves its write-ahead log into the store.
  await daemon.kill("SIGTERM");
  const before = storeMiB(daemon.home);
  await daemon.start();
  const session = await client.open({ agent: AGENT, require: PROOF });
  await readTurn(session, String(outputBytes / LINE_BYTES), () => {});
  await session.close();
  await daemon.kill("SIGTERM");
  return storeMiB(daemon.home) - before;
}

/** How much the daemon's peak grows for a prompt of that size. */
export async function promptPeakMiB(build: Build, promptBytes: number): Promise<number> {
  await using holdfast = await startHoldfast(build);
  const session = await holdfast.client.open({ agent: AGENT, require: PROOF });
  await readTurn(session, "hello", () => {});
  const before = peakMiB(holdfast.daemon.pid);
  await readTurn(session, "".padEnd(promptBytes, "One line of a long file that was pasted.\n"), () => {});
  return peakMiB(holdfast.daemon.pid) - before;
}
