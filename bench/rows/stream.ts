import { agentScript, scriptedAgent } from "@holdfast/testkit";
import { withLastRelease } from "../builds.js";
import { BARE_PIPE, cliHost, type Host, sdkHost, through } from "../hosts.js";
import { HOLDFAST_HTTP } from "../http.js";
import { time } from "../numbers.js";
import { ACPX, SANDBOX_AGENT } from "../peers.js";
import type { Row, Sample } from "../row.js";
import { NumberedTally } from "../tally.js";

const WARM_UP_UPDATES = 1000;

async function timeTurn(host: Host, size: number): Promise<Sample> {
  await using agent = scriptedAgent({ capabilities: ["load"] });
  await using session = await host.open(agent);
  await session.prompt(agentScript([{ stream: WARM_UP_UPDATES }]), () => {});

  const tally = new NumberedTally();
  // acpx trims its output, so a full stop keeps the last update whole.
  const value = await time(() => session.prompt(agentScript([{ stream: size }, { say: "." }]), tally.take));
  return { value, arrived: tally.arrived, isInOrder: tally.isInOrder };
}

export const row: Row = {
  title: "One turn of small updates",
  unit: "ms",
  sizes: [100_000, 1_000_000],
  contenders: [
    through(BARE_PIPE, timeTurn),
    ...withLastRelease((build) => through(sdkHost(build), timeTurn)),
    ...withLastRelease((build) => through(cliHost(build), timeTurn)),
    through(HOLDFAST_HTTP, timeTurn),
    through(SANDBOX_AGENT, timeTurn),
    { ...through(ACPX, timeTurn), maxSize: 100_000 },
  ],
};
