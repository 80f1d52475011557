/** What the current SDK's newer calls do on each daemon: the same result, or a refusal. */
import { isDeepStrictEqual } from "node:util";
import { readReleases } from "../tools/release/releases.js";
import { run } from "../tools/release/run.js";
import type { Daemon } from "./daemons.js";

const BUILDS = [...readReleases().map(({ name }) => name), "current"];

/** A case names the last release without its feature, so that each later one is held to it. */
function isAfter(release: string, daemon: string): boolean {
  return BUILDS.indexOf(daemon) > BUILDS.indexOf(release);
}

const READ_TRANSCRIPT = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const session = await client.open({ owned: true });
  for (const text of ["echo one", "echo two"]) await session.prompt(text).result;
  const seen = [];
  try {
    for await (const item of client.transcript(session, { last: 4 })) seen.push(item.text ?? item.ending ?? item.type);
  } catch (error) {
    seen.push(error.code);
  }
  await client.dispose();
  console.log(JSON.stringify(seen));
`;

/** `transcript` gives the last turn wherever the daemon has a log, and is refused on stock. Gives the fault, if any. */
export async function checkTranscript(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const expected = name === "stock" ? ["capability_unavailable"] : ["echo two", "tool", "two\n", "done"];
    const output = await run(process.execPath, ["--input-type=module", "-e", READ_TRANSCRIPT, socketPath], sdk);
    if (!isDeepStrictEqual(JSON.parse(output), expected)) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const STEER = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const session = await client.open({ owned: true });
  const steered = await session.steer("left").catch((error) => error.code);
  const turn = session.prompt("echo one", { interrupt: true });
  console.log(JSON.stringify([steered, await turn.result.then((it) => it.stopReason, (error) => error.code)]));
  await client.dispose();
`;

/** `steer` and `interrupt` reach a daemon after 0.2.0, and are refused on the others. Gives the fault, if any. */
export async function checkSteering(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const refused = "capability_unavailable";
    const expected = isAfter("0.2.0", name) ? ["no_running_turn", "end_turn"] : [refused, refused];
    const output = await run(process.execPath, ["--input-type=module", "-e", STEER, socketPath], sdk);
    if (!isDeepStrictEqual(JSON.parse(output), expected)) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const UNDO = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const session = await client.open({ owned: true, cwd: "/" });
  console.log(await client.undo(session).then(({ obstacles }) => obstacles[0].cause, (error) => error.code));
  await client.dispose();
`;

/** `undo` reaches a daemon after 0.2.0, and is refused on the others. Gives the fault, if any. */
export async function checkUndo(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", UNDO, socketPath], sdk);
    const expected = isAfter("0.2.0", name) ? "not_recorded" : "capability_unavailable";
    if (output.trim() !== expected) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const RECORD_FAILED_TURN = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const origin = { provider: "claude", sessionId: "failed", transcriptPath: null };
  const turn = { outcome: { status: "failed", detail: "rate limit" } };
  try {
    const { session } = await client.recordProviderEvent({ origin, kind: "turn_end", key: "1", cwd: "/", turn });
    for await (const item of client.transcript(session.name)) if (item.ending) console.log(item.ending);
  } catch (error) {
    console.log(error.code);
  }
  await client.dispose();
`;

/** A daemon that cannot record a provider's turn as failed never records it as done. Gives the fault, if any. */
export async function checkExternalOutcome(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const expected = isAfter("0.2.0", name) ? "failed" : "capability_unavailable";
    const output = await run(process.execPath, ["--input-type=module", "-e", RECORD_FAILED_TURN, socketPath], sdk);
    if (output.trim() !== expected) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const OPEN_WITH_STARTUP = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const read = async (session) => (await client.sessionStatus(session)).startup?.systemPrompt;
  console.log(await client.open({ owned: true, systemPrompt: "kept" }).then(read, (error) => error.code));
  await client.dispose();
`;

/** A system prompt is stored by a daemon after 0.2.0, and refused by every older one. Gives the fault, if any. */
export async function checkAgentStartup(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", OPEN_WITH_STARTUP, socketPath], sdk);
    if (output.trim() !== (isAfter("0.2.0", name) ? "kept" : "capability_unavailable"))
      return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const PROMPT_WITH_SETTINGS = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const session = await client.open({ owned: true });
  console.log(await session.prompt("true", { settings: { mode: "plan" } }).result.then(() => "ran", (error) => error.code));
  await client.dispose();
`;

/** No daemon ignores a prompt's mode: one after 0.2.0 finds that the shell has none. Gives the fault, if any. */
export async function checkPromptSettings(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", PROMPT_WITH_SETTINGS, socketPath], sdk);
    if (output.trim() !== (isAfter("0.2.0", name) ? "option_rejected" : "capability_unavailable"))
      return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const WAIT_FOR_BACKGROUND = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const session = await client.open({ owned: true });
  await session.prompt("sleep 1 &").result;
  console.log(await client.waitForBackground(session).then((status) => status.state, (error) => error.code));
  await client.dispose();
`;

/** `waitForBackground` waits on a daemon after 0.2.0, and is refused on the others. Gives the fault, if any. */
export async function checkBackgroundWork(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", WAIT_FOR_BACKGROUND, socketPath], sdk);
    if (output.trim() !== (isAfter("0.2.0", name) ? "idle" : "capability_unavailable"))
      return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const SET_RULES = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const permissions = { deny: ["execute(git push *)"] };
  const explain = async (session) => (await client.explainRules(session, { command: "git push" })).effect;
  const explained = await client.open({ owned: true, permissions }).then(explain, (error) => error.code);
  const turn = (await client.open({ owned: true })).prompt("echo one", { permissions });
  console.log(JSON.stringify([explained, await turn.result.then((it) => it.stopReason, (error) => error.code)]));
  await client.dispose();
`;

/** A session's and a turn's rules reach a daemon after 0.2.0, and are refused on the others. Gives the fault, if any. */
export async function checkPermissionRules(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const refused = "capability_unavailable";
    const expected = isAfter("0.2.0", name) ? ["deny", "end_turn"] : [refused, refused];
    const output = await run(process.execPath, ["--input-type=module", "-e", SET_RULES, socketPath], sdk);
    if (!isDeepStrictEqual(JSON.parse(output), expected)) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const SET_NOTIFY = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const read = async (session) => (await client.sessionStatus(session)).notify?.command ?? "absent";
  const open = (ifOffered) =>
    client.open({ owned: true, notify: { command: "true", cwd: "/", ifOffered } }).then(read, (error) => error.code);
  console.log(JSON.stringify([await open(false), await open(true)]));
  await client.dispose();
`;

/** A daemon after 0.2.0 keeps a notify command. On 0.2.0's it is refused, or as a default absent. Gives the fault, if any. */
export async function checkNotify(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent || name === "stock") continue;
    const expected = isAfter("0.2.0", name) ? ["true", "true"] : ["capability_unavailable", "absent"];
    const output = await run(process.execPath, ["--input-type=module", "-e", SET_NOTIFY, socketPath], sdk);
    if (!isDeepStrictEqual(JSON.parse(output), expected)) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const RUN_OVER_TIME = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const turn = (await client.open({ owned: true })).prompt("sleep 30", { limits: { maxTimeMs: 200 } });
  console.log(await turn.result.then((it) => it.limit?.name, (error) => error.code));
  await client.dispose();
`;

/** A daemon after 0.2.0 cancels a turn at its limit, and the others are refused the prompt. Gives the fault, if any. */
export async function checkBudgets(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", RUN_OVER_TIME, socketPath], sdk);
    if (output.trim() !== (isAfter("0.2.0", name) ? "maxTimeMs" : "capability_unavailable"))
      return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const OPEN_WORKTREE = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  console.log(await client.open({ owned: true, cwd: "/", worktree: true }).then(() => "opened", (error) => error.code));
  await client.dispose();
`;

/** No daemon ignores a request for a worktree: one after 0.2.0 finds no repository. Gives the fault, if any. */
export async function checkWorktrees(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", OPEN_WORKTREE, socketPath], sdk);
    if (output.trim() !== (isAfter("0.2.0", name) ? "worktree_needs_git" : "capability_unavailable"))
      return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const READ_DIFF = `
  import { execFileSync } from "node:child_process";
  import { mkdtempSync, rmSync } from "node:fs";
  import { tmpdir } from "node:os";
  import { connect } from "@holdfast/agent-connection";
  const cwd = mkdtempSync(tmpdir() + "/holdfast-diff-");
  execFileSync("git", ["init", "--quiet", cwd]);
  const client = await connect({ socketPath: process.argv[1] });
  const session = await client.open({ owned: true, cwd });
  const { changes } = await session.prompt("echo one > file").result;
  const diff = await client.diff(session).then((it) => it.totalFiles, (error) => error.code);
  console.log(JSON.stringify([changes?.totalFiles, diff]));
  await client.dispose();
  rmSync(cwd, { recursive: true });
`;

/** A daemon after 0.2.0 tells a turn's changes. On the others they are absent, and a diff is refused. Gives the fault, if any. */
export async function checkTurnChanges(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const expected = isAfter("0.2.0", name) ? [1, 1] : [null, "capability_unavailable"];
    const output = await run(process.execPath, ["--input-type=module", "-e", READ_DIFF, socketPath], sdk);
    if (!isDeepStrictEqual(JSON.parse(output), expected)) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const FILTER_SESSIONS = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const names = ["filtered-1", "filtered-2", "filtered-3"];
  for (const name of names) await client.open({ name });
  await client.closeSession("filtered-3");
  const found = await client.listSessions({ name: "filtered", states: ["new"], limit: 1 });
  console.log(found.map(({ name }) => name).join());
  for (const name of names) await client.removeSession(name);
  await client.dispose();
`;

/** A filter gives the same sessions whether or not the daemon offers `session_list_v1`. Gives the fault, if any. */
export async function checkSessionFilter(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent || name === "stock") continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", FILTER_SESSIONS, socketPath], sdk);
    if (output.trim() !== "filtered-2") return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const WATCH = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  try {
    for await (const { type } of client.watch({ after: "now" })) {
      if (type === "snapshot") await client.open({ owned: true });
      else if (type !== "session_opened") continue;
      console.log(type);
      if (type === "session_opened") break;
    }
  } catch (error) {
    console.log(error.code);
  }
  await client.dispose();
`;

/** `watch` goes on from a snapshot on a daemon after 0.2.0, and is refused on the others. Gives the fault, if any. */
export async function checkHomeFeed(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent) continue;
    const output = await run(process.execPath, ["--input-type=module", "-e", WATCH, socketPath], sdk);
    const expected = isAfter("0.2.0", name) ? "snapshot\nsession_opened" : "capability_unavailable";
    if (output.trim() !== expected) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}

const WITHDRAW = `
  import { connect } from "@holdfast/agent-connection";
  const client = await connect({ socketPath: process.argv[1] });
  const session = await client.open({ owned: true });
  await session.prompt("echo one", { id: "one" }).result;
  const { title } = await client.sessionStatus(session);
  console.log(JSON.stringify([title, await client.withdrawPrompt(session, "one").catch((error) => error.code)]));
  await client.dispose();
`;

/** A daemon after 0.2.0 gives a title and takes a withdrawal. On 0.2.0's they are absent and refused. Gives the fault, if any. */
export async function checkSessionOverview(sdk: string, daemons: Map<string, Daemon>): Promise<string | undefined> {
  for (const [name, { socketPath, ownAgent }] of daemons) {
    if (ownAgent || name === "stock") continue;
    const expected = isAfter("0.2.0", name) ? ["echo one", false] : [null, "capability_unavailable"];
    const output = await run(process.execPath, ["--input-type=module", "-e", WITHDRAW, socketPath], sdk);
    if (!isDeepStrictEqual(JSON.parse(output), expected)) return `On the daemon ${name} it gave ${output}`;
  }
  return undefined;
}
