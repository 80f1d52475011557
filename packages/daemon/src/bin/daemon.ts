import { parseArgs } from "node:util";
import { resolveHome } from "@holdfast/protocol";
import { runDaemon } from "../run.js";

const { values } = parseArgs({
  options: { home: { type: "string" }, "owner-grace-ms": { type: "string" }, json: { type: "boolean" } },
});
const grace = values["owner-grace-ms"];
if (grace !== undefined && !/^\d{1,9}$/.test(grace))
  throw new Error("--owner-grace-ms takes a number of milliseconds.");

process.exit(
  await runDaemon({
    home: resolveHome(values.home),
    ownerGraceMs: grace === undefined ? undefined : Number(grace),
    json: true,
  }),
);
