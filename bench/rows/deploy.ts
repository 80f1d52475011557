import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { connect, type Session } from "@holdfast/agent-connection";
import { agentScript, numberedText, prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { makeReleaseDirectory } from "../../tools/release/directory.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { ifInterrupted } from "../processes.js";
import type { Row, Sample } from "../row.js";

const LIFEBOAT: string = join(WORKSPACE_ROOT, "packages/lifeboat/dist/holdfast-lifeboat.js");
const UPDATE_EVERY_MS = 20;

/** A turn that streams until it is cancelled. */
class Stream {
  text = "";
  longestGapMs = 0;
  readonly ended: Promise<void>;
  #heard = (): void => {};
  #lastAt: number | undefined;

  constructor(session: Session, signal: AbortSignal) {
    this.ended = this.#read(session, signal);
  }

  nextUpdate(): Promise<void> {
    const heard = new Promise<void>((resolve) => {
      this.#heard = resolve;
    });
    return Promise.race([heard, this.ended]);
  }

  async #read(session: Session, signal: AbortSignal): Promise<void> {
    for await (const update of session.prompt(agentScript([{ stream: 1_000_000, everyMs: UPDATE_EVERY_MS }]), {
      signal,
    })) {
      if (update.sessionUpdate !== "agent_message_chunk" || update.content.type !== "text") continue;
      const now = performance.now();
      this.longestGapMs = Math.max(this.longestGapMs, now - (this.#lastAt ?? now));
      this.#lastAt = now;
      this.text += update.content.text;
      this.#heard();
    }
  }
}

/** The longest that any of `size` clients waits for an update, during a deploy or for as long as its watch. */
async function timePause(size: number, deploys: boolean): Promise<Sample> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "holdfast-bench-")));
  const [home, release] = [join(scratch, "home"), join(scratch, "release")];
  const agent = scriptedAgent();
  const daemon = prepareTestDaemon({ home });
  const lifeboat = [LIFEBOAT, "--home", home];
  const supervisor = spawn(process.execPath, [...lifeboat, "run"], { stdio: ["ignore", "ignore", "inherit"] });
  using _guard = ifInterrupted(() => supervisor.kill("SIGKILL"));
  const supervisorEnded = once(supervisor, "exit");
  const deploy = (watch: string) =>
    promisify(execFile)(process.execPath, [...lifeboat, "deploy", release, "--watch", watch]);
  try {
    makeReleaseDirectory(release);
    await deploy("0");
    writeFileSync(join(release, "NEWS"), "Another hash makes another release.\n");
    await using client = await connect({ home, env: {} });
    const sessions = await Promise.all(Array.from({ length: size }, () => client.open({ agent })));
    const cancel = new AbortController();
    const streams = sessions.map((session) => new Stream(session, cancel.signal));
    const allHeard = () => Promise.all(streams.map((stream) => stream.nextUpdate()));
    await allHeard();
    for (const stream of streams) stream.longestGapMs = 0;
    await (deploys ? deploy("2") : delay(2000));
    await allHeard();
    const value = Math.max(...streams.map(({ longestGapMs }) => longestGapMs));
    cancel.abort();
    const ends = await Promise.allSettled(streams.map(({ ended }) => ended));
    return {
      value,
      arrived: ends.filter(({ status }) => status === "fulfilled").length,
      isInOrder: agent.prompts().length === size && streams.every(({ text }) => text === numberedText(text.length / 8)),
    };
  } finally {
    supervisor.kill();
    await supervisorEnded;
    await daemon.dispose();
    await agent.dispose();
    rmSync(scratch, { recursive: true, force: true });
  }
}

export const row: Row = {
  title: "The longest pause of any streaming session",
  unit: "ms",
  sizes: [10],
  rounds: 3,
  contenders: [
    { name: "no deploy", run: (size) => timePause(size, false) },
    { name: "a good deploy", run: (size) => timePause(size, true) },
  ],
};
