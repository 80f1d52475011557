/** The other tools, each with a scratch HOME and nothing of this environment. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { installAcpx, installFromNpm } from "../tools/outside-programs.js";
import { type Host, onLines, reportText } from "./hosts.js";
import { ifInterrupted, run, scratchDirectory } from "./processes.js";

const LISTEN_TRIES = 500;
/** Its events travel apart from its answers, so a turn's last ones get this long to come. */
const STRAGGLER_MS = 2000;

/** A whole `acpx prompt` process for each turn. Its `sessions new` is not timed. */
export const ACPX: Host = {
  name: "acpx",
  isPeer: true,
  async open(agent) {
    const home = scratchDirectory();
    const acpx = [...installAcpx(), "--agent", agent.commandLine, "--format", "quiet"];
    const options = { env: { HOME: home.path }, cwd: home.path };
    await run([...acpx, "sessions", "new"], options);
    const [node, ...close] = [...acpx, "sessions", "close"];
    const guard = ifInterrupted(() => spawnSync(node as string, close, options));
    return {
      prompt: (text, onText) => run([...acpx, "prompt", text], { ...options, onText }),
      async [Symbol.asyncDispose]() {
        await run([...acpx, "sessions", "close"], options);
        guard[Symbol.dispose]();
        home[Symbol.dispose]();
      },
    };
  },
};

/** JSON-RPC over HTTP on loopback, with updates as server-sent events. */
export const SANDBOX_AGENT: Host = {
  name: "sandbox-agent",
  isPeer: true,
  async open(agent) {
    const build = `@sandbox-agent/cli-${process.platform}-${process.arch}`;
    const program = join(installFromNpm("@sandbox-agent/cli", "0.4.2"), build, "bin/sandbox-agent");
    const home = scratchDirectory();
    // It runs only agents that it knows, so ours goes by one of their names.
    for (const name of ["codex", "codex-acp"])
      writeFileSync(join(home.path, name), `#!/bin/sh\nexec ${agent.commandLine}\n`, { mode: 0o755 });
    const port = await freePort();
    const env = { HOME: home.path, PATH: home.path, SANDBOX_AGENT_REQUIRE_PREINSTALL: "1" };
    const server = spawn(program, ["server", "--no-token", "--no-telemetry", "--port", `${port}`], {
      env,
      stdio: "ignore",
    });
    const guard = ifInterrupted(() => server.kill("SIGKILL"));
    const closed = once(server, "close").finally(guard[Symbol.dispose]);
    const sockets = new Agent({ keepAlive: true });

    const send = (body?: object, path = "/v1/acp/bench?agent=codex"): Promise<IncomingMessage> =>
      new Promise((resolve, reject) => {
        const headers = body ? { "content-type": "application/json" } : { accept: "text/event-stream" };
        request({ host: "127.0.0.1", port, path, method: body ? "POST" : "GET", headers, agent: sockets }, resolve)
          .on("error", reject)
          .end(body && JSON.stringify(body));
      });
    let lastId = 0;
    const call = async (method: string, params: object): Promise<{ sessionId?: string }> => {
      const answer = (await json(await send({ jsonrpc: "2.0", id: ++lastId, method, params }))) as { result?: object };
      if (!answer.result) throw new Error(`sandbox-agent failed ${method}: ${JSON.stringify(answer)}`);
      return answer.result;
    };
    for (
      let tries = 0;
      !(await send(undefined, "/v1/health").then(
        (answer) => answer.resume(),
        () => false,
      ));
      tries++
    ) {
      if (tries === LISTEN_TRIES) throw new Error("sandbox-agent did not start.");
      await sleep(10);
    }
    await call("initialize", { protocolVersion: 1, clientCapabilities: {} });
    const { sessionId } = await call("session/new", { cwd: "/", mcpServers: [] });

    let onText = (_text: string): void => {};
    let onAnswer = (): void => {};
    onLines(
      (await send()).on("error", () => {}),
      (line) => {
        const message = line.startsWith("data:") && JSON.parse(line.slice("data:".length));
        if (message.method === "session/update") reportText(message.params.update, onText);
        else if (message.id === lastId) onAnswer();
      },
    );
    return {
      async prompt(text, listener) {
        onText = listener;
        const streamed = new Promise<void>((resolve) => (onAnswer = resolve));
        await call("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
        await Promise.race([streamed, sleep(STRAGGLER_MS, undefined, { ref: false })]);
      },
      async [Symbol.asyncDispose]() {
        sockets.destroy();
        server.kill("SIGKILL");
        await closed;
        home[Symbol.dispose]();
      },
    };
  },
};

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
