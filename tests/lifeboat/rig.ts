import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { isProcessRunning, prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { expect, onTestFinished, vi } from "vitest";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { CLI } from "../cli/sandbox.js";

export const LIFEBOAT = join(WORKSPACE_ROOT, "packages/lifeboat/dist/holdfast-lifeboat.js");
const env = { PATH: process.env.PATH };

export function until<Value>(holds: () => Value | Promise<Value>) {
  return vi.waitUntil(holds, { timeout: 90_000, interval: 50 });
}

/** A home with nothing in it, and the real command. */
export function rig() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lifeboat-")));
  const home = join(scratch, "home");
  const daemon = prepareTestDaemon({ home });
  const agent = scriptedAgent();
  const children: ChildProcess[] = [];
  onTestFinished(async () => {
    await Promise.all(children.map((child) => end(child)));
    await daemon.dispose();
    await agent.dispose();
    rmSync(scratch, { recursive: true, force: true });
  });

  /** `done` has each line of its output, and the last as `json`. */
  function start(args: string[], { program = [LIFEBOAT], moreEnv = {} } = {}) {
    const child = spawn(process.execPath, [...program, "--home", home, "--json", ...args], {
      env: { ...env, ...moreEnv },
      stdio: ["ignore", "pipe", "inherit"],
    });
    children.push(child);
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
    const done = once(child, "close").then(([code, signal]) => {
      const lines = output.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
      return { code, signal, lines, json: lines.at(-1) };
    });
    return { child, done, hasSpoken: () => output !== "" };
  }
  const boat = (...args: string[]) => start(args).done;
  const read = (path: string) => (existsSync(join(home, path)) ? readFileSync(join(home, path), "utf8") : "");
  const boots = () => read("boots").split("\n").slice(0, -1);
  /** Only to know when to act: what is asserted comes from the command. */
  const state = () => JSON.parse(read("lifeboat/state.json") || "{}");

  /** A release that is a script around the build. It notes each boot on the real home, and runs `onRealHome` there. */
  function release(name: string, { always = "", onRealHome = "", nodeArgs = "" } = {}) {
    const directory = join(scratch, name);
    mkdirSync(join(directory, "bin"), { recursive: true });
    const script = `#!/bin/sh
${always}
if [ "$2" = "${home}" ]; then
  echo ${name} >> "$2/boots"
  echo ${name} > "$2/boot-$$"
  ${onRealHome}
fi
exec node ${nodeArgs} "${CLI}" "$@"
`;
    writeFileSync(join(directory, "bin/holdfast"), script, { mode: 0o755 });
    return directory;
  }

  return {
    scratch,
    home,
    daemon,
    agent,
    start,
    boat,
    boots,
    /** The last boot need not be the one that serves: a client's may come later, and lose the lock. */
    releaseOf: (pid: number) => read(`boot-${pid}`).trim(),
    state,
    release,
    status: async () => (await boat("status")).json,
    evidence: async () => (await boat("evidence")).lines,
    daemonPid: (): number => JSON.parse(read("run/daemon.json")).pid,
    /** With no supervisor. A killed process's last thread may keep its socket open for a moment. */
    async killDaemon() {
      await daemon.kill();
      await until(async () => (await boat("status")).json.daemon === null);
    },
    reaches: (step: string) => until(() => state().change?.step.name === step),
    /** Until nothing is under way, and a daemon that the lifeboat started is ready. */
    settles: () =>
      until(() => {
        const { change, started } = state();
        return !change && started?.wasReady && isProcessRunning(started.process.pid);
      }),
    async promote(path: string): Promise<string> {
      const { code, json } = await boat("deploy", path, "--watch", "0", "--ready-timeout", "60");
      expect({ code, ...json }, JSON.stringify(json)).toMatchObject({ code: 0, verdict: "promoted" });
      return json.current;
    },
    async supervise() {
      const run = start(["run"]);
      await until(run.hasSpoken);
      return run.child;
    },
    async client(options = {}) {
      const client = await connect({ home, start: true, env, ...options });
      onTestFinished(() => client.dispose());
      return client;
    },
  };
}

export type Rig = ReturnType<typeof rig>;

/** Runs a command that dies at the first new point that matches `only`. See probe.cjs. */
export function probed(r: Rig, args: string[], only: string) {
  const moreEnv = { PROBE_POINTS: join(r.scratch, "points"), PROBE_ONLY: only };
  const program = ["--require", join(import.meta.dirname, "probe.cjs"), LIFEBOAT];
  return r.start([...args, "--ready-timeout", "60"], { program, moreEnv }).done;
}

export async function end(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL") {
  if (child.kill(signal)) await once(child, "exit");
}
