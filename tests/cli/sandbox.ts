import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../apps/cli/dist/holdfast.js", import.meta.url));

/** All of stderr, from a command that opens a session with the shell by default and has nothing else to say. */
export const DEFAULT_SHELL_NOTE = expect.stringMatching(/^No agent was named.*shell command\.\n.*--agent.*\n$/);

interface RunOptions {
  input?: string | Buffer;
  cwd?: string;
  /** Another Node than the tests' own. */
  execPath?: string;
  env?: Record<string, string>;
}

/** A scratch home and project for one test. All that runs in it is ended with the test. */
export function sandbox() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hf-")));
  const home = join(root, "home");
  const project = join(root, "project");
  mkdirSync(project);
  const env = { PATH: process.env.PATH ?? "", HOME: root, HOLDFAST_HOME: home };
  const running = new Set<ReturnType<typeof node>>();

  function node(args: string[], options: RunOptions = {}) {
    const child = spawn(options.execPath ?? process.execPath, args, {
      cwd: options.cwd ?? project,
      env: { ...env, ...options.env },
    });
    const seen = { stdout: "", stderr: "" };
    const checks = new Set<() => void>();
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        seen[name] += text;
        for (const check of checks) check();
      });
    }
    child.stdin.on("error", () => {}).end(options.input);
    const done = new Promise<typeof seen & { code: number | null }>((resolve) => {
      child.on("close", (code) => resolve({ code, ...seen }));
    });
    /** Resolves once the stream has shown `text`. */
    const until = (text: string, stream: keyof typeof seen = "stdout") =>
      new Promise<void>((resolve, reject) => {
        const check = () => seen[stream].includes(text) && resolve();
        checks.add(check);
        check();
        done.then((end) => reject(new Error(`Ended before "${text}": ${JSON.stringify(end)}`)));
      });
    const handle = { child, done, until };
    running.add(handle);
    return handle;
  }

  const start = (args: string[], options?: RunOptions) => node([CLI, ...args], options);
  const run = (args: string[], options?: RunOptions) => start(args, options).done;
  const json = async (args: string[], options?: RunOptions) =>
    jsonLines((await run(["--json", ...args], options)).stdout);

  /** `wait` is a shell command that blocks until `open` is called. */
  function gate(name = "gate") {
    const path = join(root, name);
    execFileSync("mkfifo", [path]);
    return { wait: `cat ${path}`, open: () => writeFile(path, "") };
  }

  onTestFinished(async () => {
    for (const { child } of running) child.kill("SIGKILL");
    await Promise.all([...running].map(({ done }) => done));
    if (existsSync(join(home, "run"))) await run(["daemon", "stop", "--all"], { cwd: root });
    rmSync(root, { recursive: true, force: true });
  });
  return { root, home, project, env, node, start, run, json, gate };
}

export function jsonLines(text: string) {
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
