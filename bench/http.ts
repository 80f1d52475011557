import { spawn } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { createInterface } from "node:readline";
import { json, text as textOf } from "node:stream/consumers";
import { prepareTestDaemon } from "@holdfast/testkit";
import { CLI, type Host, onLines, reportText } from "./hosts.js";
import { ifInterrupted } from "./processes.js";

/** `holdfast serve`, read as sandbox-agent is: one open stream of server-sent events, and a request for each prompt. */
export const HOLDFAST_HTTP: Host = {
  name: "Holdfast's HTTP API",
  async open(agent) {
    const daemon = prepareTestDaemon();
    const server = spawn(process.execPath, [CLI, "--home", daemon.home, "serve", "--json"], {
      env: { HOME: daemon.home },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const guard = ifInterrupted(() => server.kill("SIGKILL"));
    const closed = once(server, "close").finally(guard[Symbol.dispose]);
    const stopped = closed.then(() => Promise.reject(new Error("holdfast serve has stopped.")));
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), stopped]);
    const { url, token } = JSON.parse(line);

    async function send(path: string, body?: object): Promise<IncomingMessage> {
      const options = { method: body ? "POST" : "GET", headers: { authorization: `Bearer ${token}` } };
      const sent = request(`${url}/v1/sessions${path}`, options).end(body && JSON.stringify(body));
      const [response] = (await once(sent, "response")) as [IncomingMessage];
      if (response.statusCode !== 200) throw new Error(`holdfast serve refused a request: ${await textOf(response)}`);
      return response;
    }
    await json(await send("", { name: "bench", agent: agent.commandLine }));

    let onText = (_text: string): void => {};
    let onEnd = (): void => {};
    const events = (await send("/bench/events")).on("error", () => {});
    const broken = new Promise((resolve) => events.once("close", resolve));
    onLines(events, (line) => {
      const event = line.startsWith("data:") && JSON.parse(line.slice("data:".length));
      if (event.type === "update") reportText(event.update, onText);
      else if (event.type === "turn_ended") onEnd();
    });
    return {
      async prompt(text, listener) {
        onText = listener;
        const ended = new Promise<void>((resolve) => (onEnd = resolve));
        await json(await send("/bench/prompts", { text }));
        // What a broken stream left out shows in the tally.
        await Promise.race([ended, broken]);
      },
      async [Symbol.asyncDispose]() {
        server.kill("SIGKILL");
        await closed;
        await daemon.dispose();
      },
    };
  },
};
