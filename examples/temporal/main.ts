/** Runs the fan-out on this machine. Each host is a scratch home with a clone of the repository. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { connect } from "@holdfast/agent-connection";
import { HOLDFAST, type Service, startHostWorker, startServer, WORKFLOW_QUEUE, withWorkflows } from "./one-machine.js";
import { patchFiles } from "./patch-files.js";
import { readTasks } from "./task-file.js";
import type { fanOut, Outcome } from "./workflows.js";

const USAGE =
  "Usage: npm run fan-out -- [--repo DIR] [--tasks FILE] [--agent NAME] [--hosts N] [--max-sessions N] [--out DIR]";

/** What is undone at the end, last first. */
const undo: (() => unknown)[] = [];
const stop = new AbortController();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(name, () => {
    process.exitCode = 128 + constants.signals[name];
    stop.abort();
  });
}
// The daemons would outlive a crash. Ctrl-C also ends the reader of a pipe, so a write may fail.
process.on("uncaughtException", (error) => stop.abort(error));
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

function git(...args: string[]): void {
  execFileSync("git", args, { stdio: ["ignore", "ignore", "pipe"] });
}

function readOptions() {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    options: {
      repo: text,
      tasks: text,
      agent: text,
      hosts: text,
      "max-sessions": text,
      out: text,
      help: { type: "boolean" },
    },
  });
  const count = (name: "hosts" | "max-sessions", value: string = values[name] ?? "2"): number => {
    if (!/^[1-9]\d?$/.test(value)) throw new Error(`--${name} takes a number from 1 to 99.`);
    return Number(value);
  };
  if (values.repo !== undefined && values.tasks === undefined) throw new Error("--repo needs your own --tasks FILE.");
  // npm runs a script in its package, and the user's paths begin where they typed it.
  const [repo, tasks, out] = [values.repo, values.tasks, values.out].map(
    (path) => path && resolve(process.env.INIT_CWD ?? ".", path),
  );
  return { ...values, repo, tasks, out, hosts: count("hosts"), maxSessions: count("max-sessions") };
}

/** What the sample tasks work on. */
function makeRepository(path: string): string {
  git("init", "--quiet", path);
  const files = { "README.md": "# Greeter\n", "greet.sh": "echo Hello\n", TODO: "Write the help.\n" };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  git("-C", path, "add", ".");
  const author = ["-c", "user.name=Example", "-c", "user.email=example@example.com"];
  git("-C", path, ...author, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Add a greeter");
  return path;
}

async function keep<Kept extends Service>(starting: Promise<Kept>): Promise<Kept> {
  const service = await starting;
  undo.push(service[Symbol.asyncDispose]);
  service.ended.catch((error) => stop.abort(error));
  return service;
}

async function startHost(directory: string, repo: string, address: string, maxSessions: number): Promise<void> {
  const [home, cwd] = [join(directory, "home"), join(directory, "clone")];
  git("clone", "--quiet", "--", repo, cwd);
  const client = await connect({ home, start: true, bin: [process.execPath, HOLDFAST] });
  // Sessions outlive their worker, so they are ended through their daemon.
  undo.push(() => client.stopDaemon({ all: true }).finally(() => client.dispose()));
  await keep(startHostWorker({ address, home, cwd, maxSessions, env: process.env }));
}

function report(outcomes: Outcome[], out: string, repo: string): void {
  for (const [index, { ending, file, detail }] of outcomes.entries()) {
    console.log(`${index + 1}\t${ending}\t${file ?? "no patch"}\t${detail.replace(/[\s\p{Cc}]+/gu, " ")}`.trim());
  }
  if (outcomes.some(({ file }) => file)) console.error(`The patches are in ${out}, for git apply in ${repo}.`);
  if (outcomes.some(({ ending }) => ending !== "done")) process.exitCode = 1;
}

async function main(): Promise<void> {
  // It would lead to the user's own daemon, which the end of this run would stop.
  delete process.env.HOLDFAST_SOCKET;
  const { help, agent = "shell", hosts, maxSessions, ...paths } = readOptions();
  if (help) return console.log(USAGE);
  const tasks = readTasks(paths.tasks ?? fileURLToPath(new URL("tasks.txt", import.meta.url)));
  const out = paths.out ?? mkdtempSync(join(tmpdir(), "fan-out-patches-"));
  mkdirSync(out, { recursive: true });
  if (readdirSync(out).length > 0) throw new Error(`${out} is not empty. Give --out a new directory.`);
  const repo = paths.repo ?? makeRepository(join(out, "repo"));

  const scratch = mkdtempSync(join(tmpdir(), "fan-out-"));
  undo.push(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  const { address } = await keep(startServer(scratch));
  for (let host = 1; host <= hosts; host++) {
    stop.signal.throwIfAborted();
    await startHost(join(scratch, `${host}`), repo, address, maxSessions);
  }
  stop.signal.throwIfAborted();

  console.error(`Running ${tasks.length} tasks on ${hosts} hosts, into ${out}. Temporal is at ${address}.`);
  const workflows = { address, file: new URL("workflows.ts", import.meta.url), activities: patchFiles(out) };
  const finished = withWorkflows(workflows, (client) =>
    client.workflow.execute<typeof fanOut>("fanOut", {
      workflowId: "fan-out",
      taskQueue: WORKFLOW_QUEUE,
      args: [agent, tasks, hosts * maxSessions],
    }),
  );
  const stopped = new Promise<never>((_, reject) =>
    stop.signal.addEventListener("abort", () => reject(stop.signal.reason)),
  );
  report(await Promise.race([finished, stopped]), out, repo);
}

function fail(error: Error): void {
  console.error(error.message);
  process.exitCode ||= 1;
}

await main().catch((error) => (process.exitCode ? console.error("Stopping.") : fail(error)));
for (const step of undo.reverse()) await Promise.resolve().then(step).catch(fail);
// A run that was cut short still has a worker, which would wait for the server. Output to a pipe goes out first.
process.stdout.write("", () => process.exit());
