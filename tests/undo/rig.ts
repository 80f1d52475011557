import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "@holdfast/agent-connection";
import { agentScript, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";
import { Wire } from "../daemon/wire.js";

const PROBE = fileURLToPath(new URL("../crash/probe.cjs", import.meta.url));
const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

export function scratch() {
  const directory = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "holdfast-undo-")));
  onTestFinished(() => fs.rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** A git work tree with these files committed. Paths have one character for each byte. */
export function repository(files = {}) {
  const root = scratch();
  const at = (path) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  const git = (...args) =>
    execFileSync(
      "git",
      ["-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "maintenance.auto=false", ...args],
      {
        cwd: root,
        env: GIT_ENV,
        stdio: "pipe",
      },
    );
  const remove = (path) => fs.rmSync(at(path), { recursive: true, force: true });
  const write = (path, content, mode = 0o644) => {
    fs.mkdirSync(at(dirname(path)), { recursive: true });
    fs.writeFileSync(at(path), content);
    fs.chmodSync(at(path), mode);
  };
  /** Each path's mode and bytes. */
  const read = (directory = ".", found = {}) => {
    for (const name of fs.readdirSync(at(directory), "latin1")) {
      const path = join(directory, name);
      const stats = fs.lstatSync(at(path));
      const mode = (stats.mode & 0o7777).toString(8);
      if (stats.isSymbolicLink()) found[path] = `link ${fs.readlinkSync(at(path), "latin1")}`;
      else if (stats.isFile()) found[path] = `${mode} ${fs.readFileSync(at(path), "latin1")}`;
      else read(path, Object.assign(found, { [path]: `${mode} directory` }));
    }
    return found;
  };
  git("init");
  for (const [path, content] of Object.entries(files)) write(path, content);
  git("add", "-A");
  git("commit", "--allow-empty", "-m", "first");
  const text = (path) => (fs.existsSync(at(path)) ? fs.readFileSync(at(path), "utf8") : undefined);
  return { root, at, git, remove, write, read, text };
}

/** A daemon that can be killed at a point of the crash probe's, and sessions whose turns make the test's own edits. */
export async function undoRig() {
  const plan = join(scratch(), "plan");
  const env = { PATH: process.env.PATH, PROBE_PLAN: plan, NODE_OPTIONS: `--require ${JSON.stringify(PROBE)}` };
  const agent = scriptedAgent();
  const daemon = await startTestDaemon({ env });
  const client = await connect({ home: daemon.home });
  onTestFinished(async () => {
    await client.dispose();
    await daemon.dispose();
    await agent.dispose();
  });
  async function open(cwd, options = {}) {
    const session = await client.open({ name: randomUUID(), cwd, agent, ...options });
    const route = { activeSessionId: session.activeSessionId };
    async function turn(edit) {
      const gate = randomUUID();
      const { result } = session.prompt(agentScript([{ gate }]));
      await agent.reached(gate);
      await edit();
      agent.open(gate);
      await result;
    }
    /** Leaves no daemon, and an undo whose intent is stored and has changed no file. */
    async function crashInUndo() {
      await client.dispose();
      fs.writeFileSync(plan, JSON.stringify({ id: "undo", fault: "crash", only: ["after commit of undos #1"] }));
      const wire = await Wire.connect(daemon.socketPath, "undoer");
      await expect(wire.request({ type: "undo_turn", ...route }, "undo")).rejects.toThrow();
      await daemon.kill();
    }
    async function resend(to = daemon) {
      const wire = await Wire.connect(to.socketPath, "undoer");
      return (await wire.request({ type: "undo_turn", ...route }, "undo")).data;
    }
    return { session, route, turn, crashInUndo, resend, undo: (options?) => client.undo(route, options) };
  }
  return { agent, daemon, client, open };
}

/** A result's status, and the files of each of its obstacles. */
export const brief = ({ status, obstacles }) => ({
  status,
  ...Object.fromEntries(obstacles.map(({ cause, paths }) => [cause, paths])),
});
