import { HOLDFAST_CLI, through } from "../hosts.js";
import { ACPX } from "../peers.js";
import type { Row } from "../row.js";
import { EMPTY_NODE, timePrompts } from "../whole-process.js";

export const row: Row = {
  title: "A warm prompt, as a whole process",
  unit: "ms",
  sizes: [7],
  rounds: 9,
  contenders: [
    EMPTY_NODE,
    ...[HOLDFAST_CLI, ACPX].map((each) => through(each, (host, size) => timePrompts(host, size, 2))),
  ],
};
