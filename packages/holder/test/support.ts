import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connectHolder, endProcessGroup, type HolderRecord, spawnHolder } from "@holdfast/holder";
import { onTestFinished, vi } from "vitest";

export const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 100_000, interval: 10 });

export function isRunning(pid: number) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

export function scratch() {
  // Not the OS's temporary directory, whose path on macOS leaves a socket little room.
  const home = mkdtempSync("/tmp/holder-");
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return { home, incarnation: "one", leasePath: join(home, "lease"), socketPath: join(home, "socket") };
}

export async function inertHolder(place = scratch()) {
  const identity = await spawnHolder(place);
  onTestFinished(() => endProcessGroup(identity, 5_000));
  return { ...place, identity };
}

export async function linkTo(place: ReturnType<typeof scratch>, options = {}) {
  const records: HolderRecord[] = [];
  let closed = false;
  const link = await connectHolder({
    ...place,
    epoch: 1,
    acknowledged: 0,
    timeoutMs: 60_000,
    onRecord: (record) => records.push(record),
    onClose: () => {
      closed = true;
    },
    ...options,
  });
  onTestFinished(() => link.close());
  const find = async <Kind extends HolderRecord["kind"]>(kind: Kind) =>
    (await until(() => records.find((record) => record.kind === kind))) as Extract<HolderRecord, { kind: Kind }>;
  const bytes = () => Buffer.concat(records.flatMap((record) => (record.kind === "lines" ? [record.bytes] : [])));
  return {
    link,
    records,
    find,
    bytes,
    isClosed: () => closed,
    text: () => bytes().toString(),
    byteCount: () => records.reduce((sum, record) => sum + (record.kind === "lines" ? record.bytes.length : 0), 0),
  };
}

export const shell = (script: string, cwd = "/") => ({
  command: "sh",
  args: ["-c", script],
  cwd,
  env: { PATH: "/usr/bin:/bin" },
});

/** A holder whose agent is `script`, run in the holder's home. */
export async function running(script: string) {
  const holder = await inertHolder();
  const daemon = await linkTo(holder);
  daemon.link.start(shell(script, holder.home));
  const { agent } = await daemon.find("started");
  onTestFinished(() => endProcessGroup(agent, 0));
  return { ...daemon, holder, agent };
}
