import { once } from "node:events";
import { createConnection, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { type ConnectOptions, connect, type SessionUpdate } from "@holdfast/agent-connection";
import { FrameSplitter } from "@holdfast/protocol";
import { prepareTestDaemon, type ScriptedAgentOptions, scriptedAgent } from "@holdfast/testkit";
import { onTestFinished } from "vitest";
import { CLI } from "../cli/sandbox.js";

export const CORRELATED = "correlated_prompt_lifecycle_v1";
export const ACP_UPDATES = "acp_updates_v1";
export const PROOF = [CORRELATED, ACP_UPDATES];

/** A real daemon, a scripted agent and a client that starts the next daemon if need be. */
export async function rig(options?: ScriptedAgentOptions) {
  const agent = scriptedAgent(options);
  const daemon = prepareTestDaemon();
  onTestFinished(async () => {
    await daemon.dispose();
    await agent.dispose();
  });
  await daemon.start();
  const newClient = async (options?: ConnectOptions) => {
    const env = { PATH: process.env.PATH };
    const client = await connect({ home: daemon.home, bin: [process.execPath, CLI], start: true, env, ...options });
    onTestFinished(() => client.dispose());
    return client;
  };
  return { agent, daemon, newClient, client: await newClient() };
}

/** The same, with the client behind a relay that hides some of the daemon's offer, and can drop its frames. */
export async function olderRig(hidden: string[]) {
  const real = await rig();
  const sockets = new Set<Socket>();
  const relay = {
    hidden,
    socketPath: join(real.daemon.home, "relay"),
    commands: [] as string[],
    editCommand: (_command: Record<string, unknown>) => {},
    // biome-ignore lint/suspicious/noExplicitAny: any frame of the wire
    passes: (_frame: any) => true,
    cut: () => {
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer((near) => {
    const far = createConnection(real.daemon.socketPath);
    forward(near, far, ({ command }) => {
      relay.commands.push(command.type);
      relay.editCommand(command);
      return true;
    });
    forward(far, near, (frame) => {
      frame.serverCapabilities &&= frame.serverCapabilities.filter((name: string) => !relay.hidden.includes(name));
      return relay.passes(frame);
    });
    sockets.add(near);
  });
  const { socketPath } = relay;
  await once(server.listen(socketPath), "listening");
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return { ...real, relay, older: await real.newClient({ socketPath }) };
}

// biome-ignore lint/suspicious/noExplicitAny: any frame of the wire
function forward(from: Socket, to: Socket, passes: (frame: any) => boolean) {
  const splitter = new FrameSplitter(2 ** 26, {
    onFrame(text) {
      const frame = JSON.parse(text);
      if (passes(frame)) to.write(`${JSON.stringify(frame)}\n`);
    },
    onOversize: () => from.destroy(),
  });
  from.on("data", (bytes) => splitter.push(bytes));
  from.on("error", () => {}).on("close", () => to.destroy());
}

export function chunkText(update: SessionUpdate) {
  return update.sessionUpdate === "agent_message_chunk" && update.content.type === "text" ? update.content.text : "";
}

/** A turn's text. `onText` gets all of it so far, and the loop waits for it. */
export async function textOf(turn: AsyncIterable<SessionUpdate>, onText?: (text: string) => unknown) {
  let text = "";
  for await (const update of turn) {
    text += chunkText(update);
    if (onText) await onText(text);
  }
  return text;
}

export async function all<Item>(items: AsyncIterable<Item>) {
  const list: Item[] = [];
  for await (const item of items) list.push(item);
  return list;
}
