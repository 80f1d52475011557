import { HOLDFAST_CLI, through } from "../hosts.js";
import { ACPX } from "../peers.js";
import type { Row } from "../row.js";
import { timeFirsts, timePrompts } from "../whole-process.js";

export const row: Row = {
  title: "The first prompt, with nothing running",
  unit: "ms",
  sizes: [1],
  rounds: 9,
  contenders: [HOLDFAST_CLI, ACPX].map((each) =>
    through(each, (host, size) => timeFirsts(size, () => timePrompts(host, 1, 0))),
  ),
};
