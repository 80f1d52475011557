import type { Row } from "../row.js";
import { throughSdk, throughTemporal } from "../temporal/tasks.js";

export const row: Row = {
  title: "Tasks that each open a session, prompt it and close it, with the cost of one",
  unit: "s",
  sizes: [100, 1000],
  rounds: 1,
  contenders: [
    { name: "Holdfast's SDK", run: throughSdk },
    { name: "Temporal", run: throughTemporal },
  ],
};
