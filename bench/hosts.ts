import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { connect, type SessionUpdate } from "@holdfast/agent-connection";
import { type ScriptedAgent, startTestDaemon } from "@holdfast/testkit";

const CLI: string = fileURLToPath(new URL("../apps/cli/dist/holdfast.js", import.meta.url));

/** One session of an agent, behind whatever is being measured. */
export interface HostedSession extends AsyncDisposable {
  /** Runs one turn, and reports its text as it arrives. */
  prompt(text: string, onText: (text: string) => void): Promise<void>;
}

/** A way to reach an agent. Holdfast's have a daemon and a home to themselves. */
export interface Host {
  name: string;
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
    let partial = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop() as string;
      for (const line of lines) {
        const message = JSON.parse(line);
        if (message.method === undefined) onResponse(message);
        else reportText(message.params.update, onText);
      }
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

/** An app's `for await` over a turn, with the proof required. */
export const HOLDFAST_SDK: Host = {
  name: "Holdfast's SDK",
  async open(agent) {
    const daemon = await startTestDaemon();
    const client = await connect({ home: daemon.home, env: {} });
    const session = await client.open({ agent, require: ["correlated_prompt_lifecycle_v1", "acp_updates_v1"] });
    return {
      async prompt(text, onText) {
        for await (const update of session.prompt(text)) reportText(update, onText);
      },
      async [Symbol.asyncDispose]() {
        await client.dispose();
        await daemon.dispose();
      },
    };
  },
};

/** A whole `holdfast prompt` process for each turn. */
export const HOLDFAST_CLI: Host = {
  name: "Holdfast's CLI",
  async open(agent) {
    const daemon = await startTestDaemon();
    return {
      async prompt(text, onText) {
        const args = [CLI, "--home", daemon.home, "prompt", "-s", "bench", "--agent", agent.commandLine, text];
        const child = spawn(process.execPath, args, { env: {}, stdio: ["ignore", "pipe", "inherit"] });
        child.stdout.setEncoding("utf8").on("data", onText);
        const [exitCode] = await once(child, "close");
        if (exitCode !== 0) throw new Error(`holdfast prompt exited with ${exitCode}.`);
      },
      [Symbol.asyncDispose]: () => daemon.dispose(),
    };
  },
};

function reportText(update: SessionUpdate, onText: (text: string) => void): void {
  if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") onText(update.content.text);
}
