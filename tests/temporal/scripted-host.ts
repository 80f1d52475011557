import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { configureAgent } from "../agents/rig.js";
import { Program } from "./program.js";

const CLI = fileURLToPath(new URL("../../apps/cli/dist/holdfast.js", import.meta.url));
const PROBE = new URL("die-at-prompt.mjs", import.meta.url).href;
const WORKER = fileURLToPath(new URL("../../packages/temporal/dist/holdfast-temporal.js", import.meta.url));

/** A home and its worker, not yet started, with the agents `scripted` and `claude`. The worker starts the daemon. */
export function prepareHost(address: string, modelsUrl: string, maxSessions: number) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "holdfast-host-")));
  const [userHome, project, config, trap] = ["home", "project", "config.json", "trap"].map((name) =>
    join(scratch, name),
  );
  for (const directory of [userHome, project]) mkdirSync(directory);
  const agent = scriptedAgent();
  writeFileSync(config, JSON.stringify({ agents: { scripted: { command: agent.command, args: agent.args } } }));
  const agentEnv = configureAgent("claude", userHome, modelsUrl);
  const daemon = prepareTestDaemon({ env: agentEnv });
  const worker = new Program([process.execPath, "--import", PROBE, WORKER, "--max-sessions", String(maxSessions)], {
    env: {
      ...agentEnv,
      DIE_AT_PROMPT: trap,
      HOLDFAST_HOME: daemon.home,
      HOLDFAST_BIN: CLI,
      HOLDFAST_CONFIG: config,
      TEMPORAL_ADDRESS: address,
    },
    cwd: project,
    ready: /takes up to/,
  });
  async function dispose(): Promise<void> {
    await worker.kill();
    await daemon.dispose();
    await agent.dispose();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
  return { agent, daemon, worker, userHome, project, trap, dispose };
}

export type Host = ReturnType<typeof prepareHost>;
