import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { BARE_PIPE, HOLDFAST_SDK, type Host, through } from "../hosts.js";
import { median, time } from "../numbers.js";
import { SANDBOX_AGENT } from "../peers.js";
import { scratchDirectory } from "../processes.js";
import type { Row, Sample } from "../row.js";

const WARM_UP_TURNS = 200;
const PAGE: Buffer = Buffer.alloc(4096);

/** The least that a host which keeps its promises can do: one sync before the prompt goes, and one before its end shows. */
const SYNCED_PIPE: Host = {
  name: "a bare pipe and two syncs",
  async open(agent) {
    const session = await BARE_PIPE.open(agent);
    const directory = scratchDirectory();
    const file = openSync(join(directory.path, "log"), "w");
    const sync = (): void => {
      writeSync(file, PAGE, 0, PAGE.length, 0);
      fsyncSync(file);
    };
    return {
      async prompt(text, onText) {
        sync();
        await session.prompt(text, onText);
        sync();
      },
      async [Symbol.asyncDispose]() {
        closeSync(file);
        directory[Symbol.dispose]();
        await session[Symbol.asyncDispose]();
      },
    };
  },
};

async function timeTurns(host: Host, size: number): Promise<Sample> {
  await using agent = scriptedAgent();
  await using session = await host.open(agent);
  const times: number[] = [];
  while (times.length < WARM_UP_TURNS + size) times.push(await time(() => session.prompt(agentScript([]), () => {})));
  return {
    value: median(times.slice(WARM_UP_TURNS)),
    arrived: agent.prompts().length - WARM_UP_TURNS,
    isInOrder: true,
  };
}

export const row: Row = {
  title: "An empty turn, among that many",
  unit: "ms",
  sizes: [500, 5000],
  rounds: 3,
  contenders: [BARE_PIPE, SYNCED_PIPE, HOLDFAST_SDK, SANDBOX_AGENT].map((host) => through(host, timeTurns)),
};
