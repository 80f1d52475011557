import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import type { HoldfastClient, Session, SessionUpdate } from "@holdfast/agent-connection";
import type { ScriptedAgent, TestDaemon } from "@holdfast/testkit";
import { WORKSPACE_ROOT } from "../tools/workspace.js";
import { type Build, CURRENT_BUILD, cliIn, loadBuild } from "./builds.js";
import { run } from "./processes.js";
import type { Contender, Sample } from "./row.js";

export const CLI: string = cliIn(WORKSPACE_ROOT);

/** One session of an agent, behind whatever is being measured. */
export interface HostedSession extends AsyncDisposable {
  /** Runs one turn, and reports its text as it arrives. */
  prompt(text: string, onText: (text: string) => void): Promise<void>;
}

/** A way to reach an agent. Holdfast's have a daemon and a home to themselves. */
export interface Host {
  name: string;
  isPeer?: boolean;
  open(agent: ScriptedAgent): Promise<HostedSession>;
}

/** The limit: a client that holds the agent's pipes, parses each line, and stores nothing. */
export const BARE_PIPE: Host = {
  name: "a bare pipe",
  async open({ command, args }) {
    const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
    const closed = once(child, "close");
    let onText = (_text: string): void => {};
    let onResponse = (_response: { result?: unknown }): void => {};
    let lastId = 0;
    onLines(child.stdout, (line) => {
      const message = JSON.parse(line);
      if (message.method === undefined) onResponse(message);
      else reportText(message.params.update, onText);
    });
    async function request(method: string, params: object): Promise<unknown> {
      const response = new Promise<{ result?: unknown }>((resolve) => {
        onResponse = resolve;
      });
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++lastId, method, params })}\n`);
      const { result } = await Promise.race([response, closed.then(() => ({ result: undefined }))]);
      if (result === undefined) throw new Error(`The agent failed ${method}.`);
      return result;
    }
    await request("initialize", { protocolVersion: 1 });
    const { sessionId } = (await request("session/new", { cwd: "/", mcpServers: [] })) as { sessionId: string };
    return {
      async prompt(text, listener) {
        onText = listener;
        await request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
      },
      async [Symbol.asyncDispose]() {
        child.stdin.end();
        await closed;
      },
    };
  },
};

export const PROOF: readonly string[] = ["correlated_prompt_lifecycle_v1", "acp_updates_v1"];

/** A new daemon in a new home, and a client that starts the next one if it is killed. */
export async function startHoldfast(
  build: Build = CURRENT_BUILD,
): Promise<{ daemon: TestDaemon; client: HoldfastClient } & AsyncDisposable> {
  const { cli, sdk, testkit } = await loadBuild(build);
  const daemon = await testkit.startTestDaemon({ env: {} });
  const client = await sdk.connect({ home: daemon.home, env: {}, start: true, bin: [process.execPath, cli] });
  return {
    daemon,
    client,
    async [Symbol.asyncDispose]() {
      await client.dispose();
      await daemon.dispose();
    },
  };
}

export async function readTurn(session: Session, text: string, onText: (text: string) => void): Promise<void> {
  for await (const update of session.prompt(text)) reportText(update, onText);
}

/** An app's `for await` over a turn, with the proof required. */
export function sdkHost(build: Build): Host {
  return {
    name: `${build.name}'s SDK`,
    async open(agent) {
      const holdfast = await startHoldfast(build);
      const session = await holdfast.client.open({ agent, require: PROOF });
      return {
        prompt: (text, onText) => readTurn(session, text, onText),
        [Symbol.asyncDispose]: holdfast[Symbol.asyncDispose],
      };
    },
  };
}

/** A whole `holdfast prompt` process for each turn. The first starts the daemon. */
export function cliHost(build: Build): Host {
  return {
    name: `${build.name}'s CLI`,
    async open(agent) {
      const { cli, testkit } = await loadBuild(build);
      const daemon = testkit.prepareTestDaemon();
      const holdfast = [process.execPath, cli, "--home", daemon.home];
      return {
        prompt: (text, onText) =>
          run([...holdfast, "prompt", "-s", "bench", "--agent", agent.commandLine, text], {
            onText,
            env: { HOME: daemon.home },
          }),
        [Symbol.asyncDispose]: () => daemon.dispose(),
      };
    },
  };
}

export const HOLDFAST_SDK: Host = sdkHost(CURRENT_BUILD);
export const HOLDFAST_CLI: Host = cliHost(CURRENT_BUILD);

/** The contender that does `work` through a host. */
export function through(host: Host, work: (host: Host, size: number) => Promise<Sample>): Contender {
  return { name: host.name, isPeer: host.isPeer, run: (size) => work(host, size) };
}

export function onLines(stream: Readable, onLine: (line: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    const lines = (partial + text).split("\n");
    partial = lines.pop() as string;
    for (const line of lines) onLine(line);
  });
}

export function reportText(update: SessionUpdate, onText: (text: string) => void): void {
  if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") onText(update.content.text);
}
