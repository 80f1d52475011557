/** The rows of the table in docs/real-agents.md. Every agent runs the same ones. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isProcessRunning, scriptedAgent } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";
import { type Rig, startRig } from "./rig.js";
import type { SCRIPTS } from "./scripts.js";
import { heldCommand, openSession, processTree, type RealSession, until } from "./session.js";

export interface Context {
  rig: Rig;
  scripts: (typeof SCRIPTS)["claude"];
  /** The session that scenarios share, as an agent takes seconds to start. It is idle, and must be left so. */
  shared(): Promise<RealSession>;
  /** The same session, for a scenario that leaves it unfit for the next. */
  take(): Promise<RealSession>;
  /** A new session, which is closed after the scenario. */
  open(...options: string[]): Promise<RealSession>;
}

export interface Scenario {
  works(context: Context): Promise<void>;
  /** What must happen instead with an agent that lacks the feature. */
  lacks?(context: Context): Promise<void>;
}

/** The most copies of a prompt that any one request to the model held. */
function timesSent(rig: Rig, text: string) {
  const counts = rig.models.requests.map(
    ({ items }) => items.filter((item) => item.role === "user" && item.text.includes(text)).length,
  );
  return Math.max(0, ...counts);
}

async function runCommand({ rig, scripts, shared }: Context) {
  const session = await shared();
  writeFileSync(join(rig.project, "answer.txt"), "forty-two\n");
  expect(await session.answer(scripts.run("cat answer.txt"))).toMatch(/^result: .*forty-two/s);
  const tools = await session.lastTurn("tool");
  expect(tools).toMatchObject([{ status: "completed" }]);
  expect(tools[0].command ?? tools[0].title).toContain("cat answer.txt");
  return tools[0];
}

/** Resolves when the daemon has parked another session, whose idle time began later and is longer. */
async function passParkingTime(rig: Rig) {
  const agent = scriptedAgent({ capabilities: ["resume"] });
  onTestFinished(() => agent.dispose());
  await rig.holdfast("prompt", "-s", "control", "--agent", agent.commandLine, "--park-after", "3s", "hello");
  await until(async () => JSON.parse((await rig.holdfast("status", "control", "--json")).stdout).state === "parked");
  await rig.holdfast("close", "control");
}

export const SCENARIOS: Record<string, Scenario> = {
  "A streamed turn": {
    async works({ shared }) {
      const turn = await (await shared()).startHeld();
      turn.release();
      expect(await turn.done).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^before after\s*$/) });
    },
  },

  "A command with its output": {
    async works(context) {
      expect((await runCommand(context)).output).toContain("forty-two");
    },
    async lacks(context) {
      expect((await runCommand(context)).output).not.toContain("forty-two");
    },
  },

  "An edit with its diff": {
    async works({ rig, scripts, shared }) {
      const session = await shared();
      const path = join(rig.project, "greeting.txt");
      writeFileSync(path, "helo\n");
      await session.answer(scripts.edit(path, "helo", "hello"));
      expect(readFileSync(path, "utf8")).toBe("hello\n");
      expect((await session.lastTurn("tool")).at(-1)).toMatchObject({
        status: "completed",
        diffs: [{ path, oldText: expect.stringContaining("helo"), newText: expect.stringContaining("hello") }],
      });
    },
  },

  "Allow and deny": {
    async works({ rig, scripts, shared }) {
      const session = await shared();
      for (const [verb, exitCode] of [
        ["approve", 0],
        ["deny", 5],
      ] as const) {
        const file = join(rig.project, `${verb}.txt`);
        const turn = session.start("--approve", "ask", scripts.run(`touch ${verb}.txt`));
        await turn.during(until(async () => (await session.status()).permissions.length > 0));
        expect((await rig.holdfast("status", session.name)).stdout).toContain(`touch ${verb}.txt`);
        expect(existsSync(file)).toBe(false);
        expect(await rig.holdfast(verb, session.name)).toMatchObject({ exitCode: 0 });
        const end = await turn.done;
        expect(existsSync(file)).toBe(verb === "approve");
        // Some agents end the turn at a denial, and others tell the model and go on.
        expect([0, exitCode], JSON.stringify(end)).toContain(end.exitCode);
        expect(await session.lastTurn("outcome")).toMatchObject([{ outcome: { denials: verb === "deny" ? 1 : 0 } }]);
      }
    },
  },

  "A policy of none": {
    async works({ rig, scripts, open }) {
      const session = await open();
      await session.removeRule();
      const path = join(rig.project, "kept.txt");
      writeFileSync(path, "kept\n");
      for (const text of [scripts.edit(path, "kept", "changed"), scripts.run("touch made.txt")]) {
        const end = await session.start("--approve", "none", text).done;
        expect(end.stderr).not.toContain("[warning]");
        expect(await session.lastTurn("outcome"), JSON.stringify(end)).toMatchObject([{ outcome: { denials: 1 } }]);
      }
      expect(readFileSync(path, "utf8")).toBe("kept\n");
      expect(existsSync(join(rig.project, "made.txt"))).toBe(false);
    },
  },

  Rules: {
    async works({ rig, scripts, shared }) {
      const session = await shared();
      const has = (name: string) => existsSync(join(rig.project, name));
      writeFileSync(join(rig.project, "package.json"), JSON.stringify({ scripts: { test: "touch tested" } }));
      writeFileSync(join(rig.project, "x"), "");
      const agent = await rig.client.attach(session.name);
      const start = (command: string) => {
        const allow = ["read", "edit(src/**)", "execute(npm test *)"];
        return agent.prompt(scripts.run(command), {
          approve: "ask",
          permissions: { allow, deny: ["execute(git push *)"] },
        });
      };

      expect(await start("npm test && git push").result).toMatchObject({ denials: 1 });
      expect(has("tested")).toBe(false);
      expect(await start("npm test").result).not.toHaveProperty("unasked");
      expect(has("tested")).toBe(true);
      const removal = start("rm x");
      await until(async () => (await session.status()).permissions.length > 0);
      expect(has("x")).toBe(true);
      await rig.holdfast("approve", session.name);
      expect(await removal.result).not.toHaveProperty("unasked");
      expect(has("x")).toBe(false);
    },
  },

  "A model error": {
    async works({ rig, shared }) {
      const session = await shared();
      expect(await session.start("@@fail 400").done).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining("scripted 400"),
      });
      expect((await rig.holdfast("ls")).stdout).toMatch(new RegExp(`^${session.name} .*failed`, "m"));
      expect(await session.answer("@@say recovered")).toContain("recovered");
    },
  },

  Cancel: {
    async works({ rig, shared }) {
      const session = await shared();
      const turn = await session.startHeld();
      expect(await rig.holdfast("cancel", session.name)).toMatchObject({ exitCode: 0 });
      expect(await turn.done).toMatchObject({ exitCode: 130 });
      await turn.request.closed;
      expect(await session.answer("@@say next")).toContain("next");
    },
  },

  Steer: {
    async works({ rig, shared }) {
      const session = await shared();
      const turn = await session.startHeld();
      expect(await rig.holdfast("steer", session.name, "@@say steered")).toMatchObject({ exitCode: 0 });
      turn.release();
      expect(await turn.done).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("steered") });
      expect(timesSent(rig, "@@say steered")).toBe(1);
      expect((await rig.holdfast("log", session.name, "--format", "markdown")).stdout).toContain("@@say steered");
    },
    async lacks({ rig, shared }) {
      const session = await shared();
      const turn = await session.startHeld();
      expect(await rig.holdfast("steer", session.name, "@@say steered")).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining("--interrupt"),
      });
      turn.release();
      expect(await turn.done).toMatchObject({ exitCode: 0 });
      expect(await session.answer("@@recall steered")).toContain("recall steered: no");
    },
  },

  Interrupt: {
    async works({ shared }) {
      const session = await shared();
      const turn = await session.startHeld();
      expect(await session.answer("--interrupt", "@@say instead")).toContain("instead");
      expect(await turn.done).toMatchObject({ exitCode: 130 });
    },
  },

  "A killed daemon": {
    async works({ rig, shared }) {
      const session = await shared();
      const turn = await session.startHeld();
      const { agentPid } = await session.status();
      await rig.daemon.kill();
      turn.release();
      // The waiting command starts the next daemon.
      expect(await turn.done).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^before after\s*$/) });
      expect(await session.status()).toMatchObject({ state: "idle", agentPid });
      expect(await session.answer("@@say next")).toContain("next");
      expect(timesSent(rig, turn.gate)).toBe(1);
    },
  },

  "A killed agent and its restart": {
    async works({ rig, shared }) {
      const session = await shared();
      await session.answer("The word is otter");
      const turn = await session.startHeld();
      const { agentPid, sessionId } = await session.status();
      // The whole group, as most of these programs are launchers whose child does the work.
      process.kill(-agentPid, "SIGKILL");
      expect(await turn.done).toMatchObject({ exitCode: 6 });
      expect(await session.start("@@say refused").done).toMatchObject({ exitCode: 6, stdout: "" });

      expect(await rig.holdfast("restart", session.name)).toMatchObject({ exitCode: 0 });
      expect(await session.answer("@@recall otter")).toContain("recall otter: yes");
      expect(await session.status()).toMatchObject({ state: "idle", sessionId });
    },
  },

  "Choosing a model": {
    async works({
      scripts: {
        model: [given, sent],
      },
      shared,
    }) {
      const session = await shared();
      expect(await session.answer("@@info")).not.toContain(`model=${sent} `);
      expect(await session.answer("--model", given, "@@info")).toContain(`model=${sent} `);
    },
    async lacks({ scripts, shared }) {
      const session = await shared();
      expect(await session.start("--model", scripts.model[0], "@@info").done).toMatchObject({
        exitCode: 1,
        stdout: "",
        stderr: expect.stringContaining("(option_rejected)"),
      });
      expect(await session.answer("@@info")).toContain("model=scripted ");
    },
  },

  "Plan mode": {
    async works({ rig, take }) {
      const session = await take();
      /** Each agent tells its model of the mode in its own words. */
      async function mentions(word: string, ...options: string[]) {
        await session.answer(...options, `@@gate ${word}`);
        const { items } = await rig.models.reached(word);
        return items.flatMap(({ text }) => text.match(/\bplan mode\b/gi) ?? []).length;
      }
      for (const gate of ["usual", "planning"]) rig.models.open(gate);
      const usual = await mentions("usual");
      expect(await mentions("planning", "--mode", "plan")).toBeGreaterThan(usual);
    },
  },

  "No login": {
    async works({ rig: { agent } }) {
      const rig = await startRig(agent, { isLoggedIn: false });
      onTestFinished(() => rig.dispose());
      const session = await openSession(rig);
      expect(await session.start("@@say hello").done).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining(`login ${agent}`),
      });
      Object.assign(rig.env, rig.login);
      expect(await session.answer("@@say hello")).toContain("hello");
    },
    /** The agent asks its provider anyway, which refuses. */
    async lacks({ rig: { agent } }) {
      const rig = await startRig(agent, { isLoggedIn: false });
      onTestFinished(() => rig.dispose());
      const session = await openSession(rig);
      expect(await session.start("@@fail 401").done).toMatchObject({
        exitCode: 1,
        stderr: expect.stringMatching(/401|login/),
      });
      expect(timesSent(rig, "@@fail 401")).toBe(1);
    },
  },

  "A background command": {
    async works({ rig, scripts, open }) {
      const session = await open("--park-after", "1s");
      const command = heldCommand(rig);
      await session.answer(`${scripts.runInBackground(command.line)} @@say started`);
      await command.started();
      await passParkingTime(rig);
      expect(await session.status()).toMatchObject({ state: "idle" });
      expect(command.processes()).not.toEqual([]);

      command.release();
      expect(await rig.holdfast("wait", session.name, "--background")).toMatchObject({ exitCode: 0 });
      await command.finished();
      await until(async () => (await session.status()).state === "parked");
    },
  },

  "Parking by itself": {
    async works({ scripts, open }) {
      const session = await open("--park-after", "1s");
      const turn = await session.startHeld();
      const { agentPid, sessionId } = await session.status();
      // Queued, so that the session is not idle between the two.
      await session.answer("--no-wait", `${scripts.run("echo heron")} @@say noted`);
      turn.release();
      await turn.done;
      await until(async () => (await session.status()).state === "parked");
      // The state is committed first, and the agent is stopped next.
      await until(() => !isProcessRunning(agentPid));

      expect(await session.answer("@@recall heron")).toContain("recall heron: yes");
      expect(await session.status()).toMatchObject({ sessionId, restore: expect.stringMatching(/resumed|replayed/) });
      const said = (await session.items()).filter(({ type }) => type === "message").map(({ text }) => text.trim());
      expect(said).toEqual(["before after", "noted", "recall heron: yes"]);
    },
  },

  "A close that leaves no process": {
    async works({ rig, scripts, open }) {
      const session = await open();
      const [background, foreground] = [heldCommand(rig), heldCommand(rig)];
      const turn = session.start(`${scripts.runInBackground(background.line)} ${scripts.run(foreground.line)}`);
      await turn.during(Promise.all([background.started(), foreground.started()]));
      const { holderPid } = await session.status();
      const processes = [...processTree(holderPid), ...background.processes(), ...foreground.processes()];

      expect(await session.close()).toMatchObject({ exitCode: 0 });
      expect((await turn.done).exitCode).not.toBe(0);
      // The holder leaves once the daemon has stored its last word.
      await until(() => !isProcessRunning(holderPid));
      expect(processes.filter(({ pid }) => isProcessRunning(pid))).toEqual([]);
    },
  },
};
