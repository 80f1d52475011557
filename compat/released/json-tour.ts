/** Takes a build of `holdfast` through its commands, to have each print as many keys with `--json` as it can. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { type AgentStep, agentScript, prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";

export interface Printed {
  args: string[];
  /** The exit status that the tour expects, and the one that it got. */
  wanted: number | null;
  status: number | null;
  lines: unknown[];
}

interface StepOptions {
  exit?: number;
  input?: object;
  env?: Record<string, string>;
  /** For a command that goes on: it is killed after the first line that has this text. */
  until?: string;
}

/** These speak another protocol on stdout. */
export const WITHOUT_JSON: readonly string[] = ["acp", "bridge"];

const update = (sessionUpdate: string, fields: object): AgentStep => ({ update: { sessionUpdate, ...fields } });
const USAGE = { inputTokens: 2, outputTokens: 1, totalTokens: 3 };
const WORK: AgentStep[] = [
  update("plan", { entries: [{ content: "Mend it", priority: "high", status: "pending" }] }),
  update("tool_call", { toolCallId: "t", title: "Edit", kind: "edit", locations: [{ path: "/a.txt" }] }),
  update("usage_update", { used: 1, size: 9, cost: { amount: 1, currency: "USD" } }),
  update("available_commands_update", { availableCommands: [{ name: "init", description: "Begin" }] }),
  update("session_info_update", { title: "Mending" }),
  { stdout: "no JSON\n" },
  { stderr: "a warning\n" },
  { say: "mended" },
  { result: { stopReason: "end_turn", usage: USAGE } },
];
const FORM: AgentStep = {
  request: "elicitation/create",
  params: {
    mode: "form",
    message: "Where to?",
    requestedSchema: { type: "object", properties: { branch: { type: "string" } } },
  },
};

/** What each step printed, in order. `program` is the command's script. */
export async function tour(program: string): Promise<Printed[]> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hf-json-")));
  const project = join(root, "project");
  const daemon = prepareTestDaemon({ home: join(root, "home") });
  const agent = scriptedAgent({
    capabilities: ["resume"],
    modes: ["default", "plan"],
    models: ["small", "large"],
    steering: true,
  });
  const locked = scriptedAgent({
    authMethods: [{ id: "key", name: "Key", description: "A key" }],
    newSession: [{ error: { code: -32000, message: "Log in" } }],
  });
  const printed: Printed[] = [];

  function write(path: string, content: object | string): void {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === "string" ? content : JSON.stringify(content), { mode: 0o755 });
  }

  async function step(args: string[], { exit = 0, input, env, until }: StepOptions = {}): Promise<void> {
    const child = spawn(process.execPath, [program, "--json", ...args], {
      cwd: project,
      env: { PATH: `${join(root, "bin")}:/usr/bin:/bin`, HOME: root, HOLDFAST_HOME: daemon.home, ...env },
      stdio: ["pipe", "pipe", "ignore"],
      // It only catches a hang.
      timeout: 90_000,
    });
    const closed = once(child, "close");
    child.stdin.on("error", () => {}).end(JSON.stringify(input));
    const lines: unknown[] = [];
    for await (const line of createInterface({ input: child.stdout })) {
      lines.push(JSON.parse(line));
      if (until !== undefined && line.includes(until)) child.kill("SIGKILL");
    }
    printed.push({ args, wanted: until === undefined ? exit : null, status: (await closed)[0], lines });
  }
  const run = (line: string, options?: StepOptions): Promise<void> => step(line.split(" "), options);
  const prompt = (flags: string, steps: AgentStep[], options?: StepOptions): Promise<void> =>
    step(["prompt", ...flags.split(" "), agentScript(steps)], options);
  async function look(name: string): Promise<void> {
    for (const line of [`status ${name}`, "ls --all"]) await run(line);
  }

  async function withoutSessions(): Promise<void> {
    for (const line of ["version", "--help", "agents", "completions bash", "completions bash -- sta"]) await run(line);
    for (const verb of ["install", "status", "uninstall"]) await run(`hooks ${verb} claude`);
    for (const line of ["agents check scripted", "login locked"]) await run(line);
    for (const line of ["agents check locked", "agents sessions scripted"]) await run(line, { exit: 1 });
    write("project/.holdfast.jsonc", { defaults: { approve: "ask" } });
    for (const line of ["trust", "trust --revoke"]) await run(line);
    rmSync(join(project, ".holdfast.jsonc"));
    await run("close", { exit: 2 });
    await run("daemon status", { exit: 1 });
    await run("daemon stop");
    await run("daemon run", { until: "pid" });
    for (const line of ["daemon start", "daemon status", "health"]) await run(line);
    await run("daemon run", { exit: 1 });
    await run("console", { until: "url" });
    await run("serve", { until: "url" });
    await run("status nobody", { exit: 4 });
  }

  async function turns(): Promise<void> {
    await run("open s --agent scripted --model large --mode plan --park-after 1h --mcp-config mcp.json");
    await prompt("-s s", WORK);
    await step(["exec", "--agent", "scripted", agentScript(WORK)]);
    for (const line of ["set s", "set s mode default", "wait s", "search mended", "daemon status"]) await run(line);
    await run("set s mode wild", { exit: 1 });
    await look("s");
    await prompt("-s s", [{ error: { code: -32603, message: "Broke", data: { why: "a fault" } } }], { exit: 1 });
    await run("wait s", { exit: 1 });
    await prompt("-s s --approve none", [{ permission: {} }, { stop: "cancelled" }], { exit: 5 });
    for (const [question, answer] of [
      [{ permission: {} }, "approve s"],
      [{ permission: {} }, "deny s"],
      [FORM, "approve s --field branch=main"],
    ] as const) {
      await prompt("-s s", [question], { until: "permission_requested" });
      await look("s");
      for (const line of [answer, "wait s"]) await run(line);
    }
    for (const flags of ["--deny execute(rm) --ask fetch", "--explain rm", "--remove fetch --remove execute(rm)"])
      await run(`rules s ${flags}`);
    await prompt("-s s", [{ ignoreCancel: true }, { say: "held" }, { gate: "go" }], { until: '"text":"held"' });
    await prompt("-s s --no-wait --id queued", []);
    await run("wait s --timeout 0.1", { exit: 3 });
    await run("steer s left");
    await run("cancel s");
    await look("s");
    agent.open("go");
    await run("wait s");
  }

  async function upkeep(): Promise<void> {
    for (const line of ["checkpoint s note", "handover s note", "prompt --from s next", "park s"]) await run(line);
    await prompt("-s s", []);
    await look("s");
    await prompt("-s s", [{ stderr: "last words" }, { exit: 3 }], { exit: 6 });
    await look("s");
    await run("wait s", { exit: 6 });
    await run("prompt -s s again", { exit: 6 });
    await run("prompt -s locked --agent locked hello", { exit: 1 });
    await look("locked");
    await run("open other", { exit: 7, env: { HOLDFAST_BIN: join(root, "nothing") } });
    await run("hook claude Stop --timeout 60", { input: {} });
    await run("hook claude Stop --timeout 60", { input: { session_id: "a" }, env: { HOLDFAST_BIN: root } });
    await run("health", { exit: 1 });
    await run("restart s");
    await prompt("-s s", [{ exit: "SIGKILL" }], { exit: 6 });
    for (const line of ["restart s --fresh", "health --ack", "close s", "log s", "attach s"]) await run(line);

    const payload = { session_id: "0199a213", cwd: project, transcript_path: join(root, "transcript"), model: "m" };
    for (const event of ["SessionStart", "Stop", "PreCompact", "SessionEnd"]) {
      await run(`hook claude ${event} --timeout 60`, { input: { ...payload, last_assistant_message: "Done." } });
    }
    await run("log claude-0199a213");
    await look("claude-0199a213");
    for (const line of ["events", "events --since now", "events --since 0-0-0"]) await run(line);
    await run("backup ../copy");
    await run("ls --host far");
    await run("ls --host far --host gone", { exit: 1 });
    for (const line of ["prune --older-than 0 --dry-run", "rm s", "prune --older-than 0"]) await run(line);
  }

  async function files(): Promise<void> {
    await step(["prompt", "-s", "task", "--worktree", "--base", "main", "echo a > a.txt"]);
    for (const line of ["diff task", "diff task --turn 1 --stat", "undo task", "undo task --redo"]) await run(line);
    for (const line of ["diff task --turn 9", "undo task --redo", "discard task"]) await run(line, { exit: 1 });
    for (const line of ["merge task", "discard task"]) await run(line);
  }

  try {
    const agents = Object.entries({ scripted: agent, locked }).map(([name, { command, args }]) => [
      name,
      { command, args },
    ]);
    write(".config/holdfast/config.jsonc", { agents: Object.fromEntries(agents) });
    write("project/mcp.json", { mcpServers: { db: { command: process.execPath } } });
    // The host `far` is this home again, and no network is used.
    write("bin/ssh", '#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done\n[ "$2" = far ] && exec sh -c "$3"\nexit 255\n');
    write("bin/holdfast", `#!/bin/sh\nexec '${process.execPath}' '${program}' "$@"\n`);
    symlinkSync(process.execPath, join(root, "bin/node"));
    const git = (...args: string[]): unknown =>
      execFileSync("git", args, { cwd: project, env: { PATH: process.env.PATH } });
    git("init", "--quiet", "--initial-branch=main");
    git("config", "user.name", "test");
    git("config", "user.email", "test@example.com");
    git("commit", "--allow-empty", "-m", "Begin");
    await withoutSessions();
    await turns();
    await upkeep();
    await files();
    await run("daemon stop --all");
    return printed;
  } finally {
    await daemon.dispose();
    await Promise.all([agent.dispose(), locked.dispose()]);
    rmSync(root, { recursive: true, force: true });
  }
}
