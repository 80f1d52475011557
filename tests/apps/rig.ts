import { spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type ScriptedDaemon, startScriptedDaemon, startTestDaemon } from "@holdfast/testkit";
import { onTestFinished } from "vitest";
import { testAgent } from "../cli/with-agent.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CORRELATED = "correlated_prompt_lifecycle_v1";
type App = "comet" | "pylon";

export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "apps-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export async function real() {
  const agent = testAgent();
  const daemon = await startTestDaemon();
  onTestFinished(() => daemon.dispose());
  return { daemon, agent, args: ["--socket", daemon.socketPath, "--agent", agent.commandLine] };
}

/** A scripted daemon that offers all but `withheld`. It cannot choose an agent. */
export async function scripted(...withheld: string[]) {
  const daemon = await startScriptedDaemon();
  onTestFinished(() => daemon.close());
  withhold(daemon, "session_control_v1", ...withheld);
  const sent = (type: RegExp) => daemon.commands.filter(({ command }) => type.test(command.type));
  const promptCommands = () => sent(/^(prompt|follow_up|submit_)/).map(({ command }) => command.type);
  return { daemon, sent, promptCommands, args: ["--socket", daemon.socketPath] };
}

export function withhold(daemon: ScriptedDaemon, ...names: string[]) {
  daemon.capabilities = daemon.capabilities.filter((name) => !names.includes(name));
}

function editEcho(daemon: ScriptedDaemon, edit: (client: { id: string; capabilities: string[] }) => void) {
  return daemon.intercept("attach", (attach) => {
    const frames = attach.run();
    edit(frames[0].data.client);
    attach.send(...frames);
  });
}

export const LIES = {
  "offers and does not echo": (daemon: ScriptedDaemon) =>
    editEcho(daemon, (client) => {
      client.capabilities = client.capabilities.filter((name) => name !== CORRELATED);
    }),
  "echoes without an offer": (daemon: ScriptedDaemon) => {
    withhold(daemon, CORRELATED);
    editEcho(daemon, (client) => client.capabilities.push(CORRELATED));
  },
  "echoes for another client": (daemon: ScriptedDaemon) =>
    editEcho(daemon, (client) => {
      client.id = "another";
    }),
};

const SDK = JSON.stringify(pathToFileURL(join(ROOT, "packages/agent-connection/dist/index.js")));

/** The source of SDKs that have the method of the proof, and no token that counts. */
export const DOUBLES = {
  "only Prime's two classes": `export { DaemonClient, DaemonAgentConnection } from ${SDK};`,
  "an unfrozen registry": `import * as sdk from ${SDK}; export * from ${SDK};
    export const PRIME_AGENT_SDK_FEATURES = [...sdk.PRIME_AGENT_SDK_FEATURES];`,
};

function installBeside(app: App, sdkSource: string) {
  const root = scratch();
  const sdk = join(root, "node_modules/@holdfast/agent-connection");
  mkdirSync(sdk, { recursive: true });
  for (const directory of [root, sdk])
    writeFileSync(join(directory, "package.json"), '{"type":"module","main":"index.js"}');
  writeFileSync(join(sdk, "index.js"), sdkSource);
  symlinkSync(join(ROOT, "packages/sdk-features"), join(sdk, "../sdk-features"));
  cpSync(join(ROOT, "apps", app, "dist"), join(root, "dist"), { recursive: true });
  return root;
}

/** Starts the built command, in a home of its own unless `env` names one. */
export function start(app: App, args: string[], { sdk = "", env = {}, stdin = "" } = {}) {
  const root = sdk ? installBeside(app, sdk) : join(ROOT, "apps", app);
  const child = spawn(process.execPath, [join(root, `dist/${app}.js`), ...args], {
    env: { PATH: process.env.PATH, HOLDFAST_HOME: scratch(), ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.on("error", () => {}).end(stdin);
  const exit = new Promise((resolve) => child.on("exit", resolve));
  const ended = Promise.all([exit, text(child.stdout), text(child.stderr)]).then(([code, stdout, stderr]) => ({
    code,
    stdout,
    stderr,
    ...(args.includes("--json") && JSON.parse(stdout)),
  }));
  return Object.assign(ended, { child });
}
