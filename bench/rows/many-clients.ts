import { once } from "node:events";
import { createConnection, type Socket } from "node:net";
import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { onLines, PROOF, reportText, startHoldfast } from "../hosts.js";
import { several, time } from "../numbers.js";
import { peakMiB } from "../processes.js";
import type { Row, Sample } from "../row.js";
import { NumberedTally } from "../tally.js";

const UPDATES = 20_000;

/** Attaches on the bare wire, where a client that stops reading really stalls its socket. */
async function attach(
  socketPath: string,
  activeSessionId: string,
  onEvent: (event: WireEvent) => void,
): Promise<Socket> {
  const socket = createConnection(socketPath);
  const command = { type: "attach", id: "1", activeSessionId, capabilities: ["acp_updates_v1"] };
  const protocol = { name: "prime-agent.daemon", version: 7 };
  socket.write(`${JSON.stringify({ type: "command", id: "1", clientId: "bench", protocol, command })}\n`);
  onLines(socket, (line) => {
    const frame = JSON.parse(line);
    if (frame.type === "session_event") onEvent(frame.event);
    else if (frame.success) socket.emit("attached");
  });
  await once(socket, "attached");
  return socket;
}

type WireEvent = { type: string; updates?: Parameters<typeof reportText>[0][] };

async function timeTurn(size: number, stallsOne: boolean, updates: number = UPDATES): Promise<Sample> {
  await using agent = scriptedAgent();
  await using holdfast = await startHoldfast();
  const session = await holdfast.client.open({ agent, require: PROOF });
  await session.prompt("hello").result;
  const readers = await several(size, async () => {
    const tally = new NumberedTally();
    const socket: Socket = await attach(holdfast.daemon.socketPath, session.activeSessionId, (event) => {
      for (const update of event.updates ?? []) reportText(update, tally.take);
      if (event.type === "turn_ended") socket.end();
    });
    return { tally, socket, closed: once(socket, "close") };
  });
  const [last, ...others] = readers;
  if (stallsOne) last?.socket.pause();

  const peakBefore = peakMiB(holdfast.daemon.pid);
  const value = await time(() => {
    session.prompt(agentScript([{ stream: updates }]));
    return Promise.all(others.map(({ closed }) => closed));
  });
  const figures = { "Daemon's growth MiB": peakMiB(holdfast.daemon.pid) - peakBefore };
  last?.socket.resume();
  await last?.closed;
  const arrived = readers.filter(({ tally }) => tally.arrived === updates).length;
  return { value, arrived, isInOrder: readers.every(({ tally }) => tally.isInOrder), figures };
}

export const row: Row = {
  title: "Clients of one session, until the others have 20,000 updates",
  unit: "ms",
  sizes: [100, 1000],
  rounds: 3,
  contenders: [
    { name: "all reading", run: (size) => timeTurn(size, false) },
    { name: "one stalled", run: (size) => timeTurn(size, true) },
    { name: "one stalled, 200,000 updates", maxSize: 100, run: (size) => timeTurn(size, true, 10 * UPDATES) },
  ],
};
