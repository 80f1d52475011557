/**
 * A scratch home in which one real agent runs on the scripted models. To run one command against one agent, put this
 * in a file under tests/, build, and run it with `npx tsx FILE`:
 *
 *     import { startRig } from "./agents/rig.js";
 *
 *     const rig = await startRig("claude"); // or codex, gemini, opencode, qwen, copilot
 *     try {
 *       console.log(await rig.holdfast("prompt", "-s", "a", "--agent", "claude", "--approve", "all", "@@run echo hi"));
 *     } finally {
 *       await rig.dispose();
 *     }
 *
 * docs/testing.md lists the `@@` steps, and `rig.models.requests` has what the model was sent.
 */
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "@holdfast/agent-connection";
import { startScriptedModels, startTestDaemon } from "@holdfast/testkit";
import { type AgentName, pathFor, REAL_AGENTS } from "./agents.js";

const CLI = fileURLToPath(new URL("../../apps/cli/dist/holdfast.js", import.meta.url));

export interface RigOptions {
  /** With `false`, the agent has no key and no saved login. `rig.login` has the variables that were left out. */
  isLoggedIn?: boolean;
  /** More variables. */
  env?: Record<string, string>;
}

/** Writes an agent's settings under `home`, and gives its whole environment, which has nothing of this machine's user. */
export function configureAgent(agent: AgentName, home: string, url: string, isLoggedIn = true) {
  const { login, env, files = {} } = REAL_AGENTS[agent].setup(url, isLoggedIn);
  for (const [path, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  return { HOME: home, TMPDIR: home, PATH: pathFor(agent), NO_BROWSER: "1", ...env, ...(isLoggedIn && login) };
}

/** A real daemon, the scripted models and a scratch project. `--agent NAME` runs the pinned version. */
export async function startRig(agent: AgentName, { isLoggedIn = true, env: moreEnv }: RigOptions = {}) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), `holdfast-${agent}-`)));
  const [home, project] = [join(scratch, "home"), join(scratch, "project")];
  for (const directory of [home, project]) mkdirSync(directory);
  const models = await startScriptedModels();
  const agentEnv = configureAgent(agent, home, models.url, isLoggedIn);
  const daemon = await startTestDaemon({ env: { HOME: home, PATH: agentEnv.PATH } });
  const env: Record<string, string> = { ...agentEnv, HOLDFAST_HOME: daemon.home, ...moreEnv };
  const client = await connect({ home: daemon.home, env });

  /** Starts the command in the project. It reads `env` now, so a test may change that between commands. */
  function spawn(...args: string[]) {
    let child: ReturnType<typeof execFile>;
    const done = new Promise<{ exitCode: number | string; stdout: string; stderr: string }>((resolve) => {
      child = execFile(process.execPath, [CLI, ...args], { cwd: project, env }, (error, stdout, stderr) =>
        resolve({ exitCode: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
      child.stdin.end();
    });
    return { child, done };
  }

  return {
    agent,
    models,
    daemon,
    client,
    project,
    /** The agent's HOME. Holdfast's is `daemon.home`. */
    home,
    env,
    login: REAL_AGENTS[agent].setup(models.url, isLoggedIn).login,
    spawn,
    /** Runs the command to its end. */
    holdfast: (...args: string[]) => spawn(...args).done,
    async dispose() {
      await client.dispose();
      await daemon.dispose();
      await models.dispose();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
