import { withLastRelease } from "../builds.js";
import { cliHost, type Host, through } from "../hosts.js";
import { ACPX } from "../peers.js";
import type { Row, Sample } from "../row.js";
import { EMPTY_NODE, timePrompts } from "../whole-process.js";

function timeWarmPrompts(host: Host, size: number): Promise<Sample> {
  return timePrompts(host, size, 2);
}

export const row: Row = {
  title: "A warm prompt, as a whole process",
  unit: "ms",
  sizes: [7],
  rounds: 9,
  contenders: [
    EMPTY_NODE,
    ...withLastRelease((build) => through(cliHost(build), timeWarmPrompts)),
    through(ACPX, timeWarmPrompts),
  ],
};
