import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "@holdfast/agent-connection";
import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { startHoldfast } from "../hosts.js";
import { median, time } from "../numbers.js";
import { run, scratchDirectory } from "../processes.js";
import type { Row, Sample } from "../row.js";

const FILES_PER_DIRECTORY = 50;
const TURNS = 15;
/** Without a pause, the other session would take a core from the work that it watches. */
const PAUSE_MS = 10;
/** Files younger than two seconds are checked twice, by git and by Holdfast alike. */
const SETTLE_MS = 2100;

async function git(cwd: string, ...args: string[]): Promise<string> {
  let output = "";
  const config = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  await run(["git", ...config, ...args], {
    cwd,
    env: { PATH: process.env.PATH ?? "" },
    onText: (text) => (output += text),
  });
  return output;
}

/** Commits `size` different files of about 4 KB, with a build directory that is ignored. */
async function makeRepository(root: string, size: number): Promise<void> {
  for (let file = 0; file < size; file++) {
    const directory = join(root, `d${Math.floor(file / FILES_PER_DIRECTORY)}`);
    const lines = Array.from(
      { length: 100 },
      (_, line) => `export const value${line} = compute(${file * 101 + line});\n`,
    );
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, `f${file}.ts`), lines.join(""));
  }
  mkdirSync(join(root, "build"));
  writeFileSync(join(root, ".gitignore"), "build/\n");
  await git(root, "init", "-q");
  await git(root, "add", ".");
  await git(root, "commit", "-qm", "Add files");
  await sleep(SETTLE_MS);
  await git(root, "status");
}

async function medianTime(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < TURNS) times.push(await time(work));
  return median(times);
}

function bytesIn(directory: string): number {
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" });
  return names.reduce((sum, name) => sum + (statSync(join(directory, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}

/** Runs a turn that does nothing, and says whether its snapshots were taken. */
async function emptyTurn(session: Session): Promise<boolean> {
  const { changes } = await session.prompt(agentScript([])).result;
  return changes !== undefined && "files" in changes;
}

/** A first snapshot can outlast its turn's deadline, and goes on. */
async function firstSnapshot(session: Session): Promise<void> {
  for (let turn = 0; turn < TURNS; turn++) if (await emptyTurn(session)) return;
  throw new Error("No turn's changes were recorded.");
}

/** Gives the result of `work`, and the longest of the turns that `other` ran meanwhile. */
async function beside<Result>(other: Session, work: Promise<Result>): Promise<[Result, number]> {
  let isOver = false;
  const longestTurn = async (): Promise<number> => {
    let longest = 0;
    for (; !isOver; await sleep(PAUSE_MS)) longest = Math.max(longest, await time(() => emptyTurn(other)));
    return longest;
  };
  return Promise.all([work.finally(() => (isOver = true)), longestTurn()]);
}

async function timeSnapshots(size: number): Promise<Sample> {
  using scratch = scratchDirectory();
  const [root, second] = [join(scratch.path, "first"), join(scratch.path, "second")];
  await makeRepository(root, size);
  await using agent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const stored = (): number => bytesIn(join(holdfast.daemon.home, "snapshots"));
  const session = await holdfast.client.open({ agent, cwd: root });
  const other = await holdfast.client.open({ agent, cwd: scratch.path });

  // Its first turn starts its agent, which is no stall.
  await emptyTurn(other);
  const [firstMs, firstStall] = await beside(
    other,
    time(() => firstSnapshot(session)),
  );
  const firstBytes = stored();

  let isKnown = true;
  const withSnapshots = await medianTime(async () => (isKnown = (await emptyTurn(session)) && isKnown));
  const value = withSnapshots - (await medianTime(() => emptyTurn(other)));
  const status = await medianTime(() => git(root, "status", "--porcelain"));
  const steadyBytes = stored();
  const [, stall] = await beside(
    other,
    medianTime(() => emptyTurn(session)),
  );

  await git(root, "worktree", "add", "-q", second);
  await firstSnapshot(await holdfast.client.open({ agent, cwd: second }));
  return {
    value,
    arrived: isKnown ? size : 0,
    isInOrder: true,
    figures: {
      "git status, ms": status,
      "Times git status": value / status,
      "Bytes a turn": (steadyBytes - firstBytes) / TURNS,
      "Another's longest turn, ms": stall,
      "First, ms": firstMs,
      "First, MB": firstBytes / 1e6,
      "Another's longest turn in it, ms": firstStall,
      "Second worktree, MB": (stored() - steadyBytes) / 1e6,
    },
  };
}

export const row: Row = {
  title: "The two snapshots of a turn that changes nothing, among that many files",
  unit: "ms",
  sizes: [5000, 50_000],
  rounds: 3,
  contenders: [{ name: "Holdfast's SDK", run: timeSnapshots }],
};
