/** A session of the rig's agent, driven through the command as a user would. */
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { expect, vi } from "vitest";
import { listProcesses } from "../../packages/testkit/src/processes.js";
import type { Rig } from "./rig.js";

/** The limit only catches a hang. */
export const until = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitUntil(check, { timeout: 90_000, interval: 100 });

const ASKING_RULE = { deny: ["think"] };

let serial = 0;

/** Opens a session in which the agent asks, and all is allowed. Its agent starts with the first prompt. */
export async function openSession(rig: Rig, ...options: string[]) {
  const name = `s${++serial}`;
  expect(await rig.holdfast("open", name, "--agent", rig.agent, "--approve", "all", ...options)).toMatchObject({
    exitCode: 0,
  });

  // Any deny rule has Holdfast set the agent up to ask. Codex would else send its requests to a model for review.
  await withClient((client) => client.changeRules(name, { add: ASKING_RULE }));

  /** The last argument is the text. */
  function start(...args: string[]) {
    const { child, done } = rig.spawn("prompt", "-s", name, ...args);
    let stdout = "";
    child.stdout.on("data", (text) => {
      stdout += text;
    });
    /** Waits for something that must happen while the turn runs. */
    const during = <Value>(event: Promise<Value>) =>
      Promise.race([
        event,
        done.then((end) => Promise.reject(new Error(`The turn ended early: ${JSON.stringify(end)}`))),
      ]);
    return { done, during, stdout: () => stdout };
  }

  /** A scenario may have killed the daemon that the rig's client knew. */
  async function withClient<Value>(use: (client: Rig["client"]) => Promise<Value>) {
    const client = await connect({ home: rig.daemon.home, env: rig.env });
    try {
      return await use(client);
    } finally {
      await client.dispose();
    }
  }

  /** The transcript, with each item as it now stands. */
  const items = () =>
    withClient(async (client) => {
      const latest = new Map();
      for await (const item of client.transcript(name)) latest.set(item.key, item);
      return [...latest.values()];
    });

  return {
    name,
    start,
    /** Runs a turn that must succeed, and gives its answer. */
    async answer(...args: string[]) {
      const end = await start(...args).done;
      expect(end.exitCode, JSON.stringify(end)).toBe(0);
      return end.stdout;
    },
    /** Starts a turn, and resolves when its first word has arrived and the model holds back the rest. */
    async startHeld() {
      const gate = `gate-${++serial}-`;
      const turn = start(`@@gate ${gate}`);
      const request = await turn.during(rig.models.reached(gate));
      await turn.during(until(() => turn.stdout().includes("before")));
      return { ...turn, gate, request, release: () => rig.models.open(gate) };
    },
    status: () => withClient((client) => client.sessionStatus(name)),
    items,
    /** The items of this type in the last turn. */
    async lastTurn(type: string) {
      const all = await items();
      const { key } = all.findLast((item) => item.type === "prompt");
      return all.filter((item) => item.turn === key && item.type === type);
    },
    /** Leaves the agent as it is installed, until a turn needs more. */
    removeRule: () => withClient((client) => client.changeRules(name, { remove: ASKING_RULE })),
    close: () => rig.holdfast("close", name),
  };
}

export type RealSession = Awaited<ReturnType<typeof openSession>>;

/** A command that runs until `release` is called, or its directory is removed. */
export function heldCommand(rig: Rig) {
  const name = `held-${process.pid}-${++serial}`;
  const path = (suffix: string) => join(rig.project, `${name}.${suffix}`);
  writeFileSync(
    path("sh"),
    `touch ${name}.started\nwhile [ -e ${name}.sh ] && [ ! -e ${name}.released ]; do sleep 0.1; done\ntouch ${name}.finished\n`,
  );
  return {
    line: `sh ${name}.sh`,
    started: () => until(() => existsSync(path("started"))),
    finished: () => until(() => existsSync(path("finished"))),
    release: () => writeFileSync(path("released"), ""),
    processes: () => listProcesses().filter(({ commandLine }) => commandLine.includes(`${name}.sh`)),
  };
}

/** A process and all that descend from it, in any process group. */
export function processTree(root: number, rows = listProcesses()) {
  const children = rows.filter(({ parent }) => parent === root);
  return [...rows.filter(({ pid }) => pid === root), ...children.flatMap(({ pid }) => processTree(pid, rows))];
}
