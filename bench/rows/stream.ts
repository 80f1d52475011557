import { agentScript, numberedText, scriptedAgent } from "@holdfast/testkit";
import { BARE_PIPE, HOLDFAST_CLI, HOLDFAST_SDK, type Host } from "../hosts.js";
import type { Row, Sample } from "../row.js";

const WARM_UP_UPDATES = 1000;

async function timeTurn(host: Host, size: number): Promise<Sample> {
  await using agent = scriptedAgent();
  await using session = await host.open(agent);
  await session.prompt(agentScript([{ stream: WARM_UP_UPDATES }]), () => {});

  const pieces: string[] = [];
  const startedAt = performance.now();
  await session.prompt(agentScript([{ stream: size }]), (text) => pieces.push(text));
  const value = performance.now() - startedAt;

  const text = pieces.join("");
  return {
    value,
    arrived: text.match(/\d{7} /g)?.length ?? 0,
    isInOrder: text.trimEnd() === numberedText(size).trimEnd(),
  };
}

export const row: Row = {
  title: "One turn of small updates",
  unit: "ms",
  sizes: [10_000, 100_000, 1_000_000],
  contenders: [BARE_PIPE, HOLDFAST_SDK, HOLDFAST_CLI].map((host) => ({
    name: host.name,
    run: (size) => timeTurn(host, size),
  })),
};
