#!/usr/bin/env node
import { parseArgs } from "node:util";
import { DEFAULT_TASK_QUEUE } from "../contract.js";
import type { WorkerSettings } from "../worker/run.js";

const MAX_SESSIONS = 10_000;
const USAGE = `Usage: holdfast-temporal --max-sessions N [--task-queue NAME] [--profile NAME]

Runs the sessions of Temporal's workflows on this host, in the home that HOLDFAST_HOME names.

  --max-sessions N    Take no session while the home has N live ones
  --task-queue NAME   The task queue that the hosts share (default: ${DEFAULT_TASK_QUEUE})
  --profile NAME      A profile of Temporal's config file

TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE, TEMPORAL_API_KEY and TEMPORAL_TLS* say how to reach Temporal.`;
const INSTALL = "npm install @temporalio/worker @temporalio/activity @temporalio/envconfig";

function readSettings(): WorkerSettings {
  const { values } = parseArgs({
    options: {
      "max-sessions": { type: "string" },
      "task-queue": { type: "string" },
      profile: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) exit(0, USAGE);
  const { "max-sessions": limit = "", "task-queue": taskQueue = DEFAULT_TASK_QUEUE, profile } = values;
  if (!/^[1-9]\d*$/.test(limit) || Number(limit) > MAX_SESSIONS) {
    throw new Error(`--max-sessions needs a whole number from 1 to ${MAX_SESSIONS}.`);
  }
  if (taskQueue === "") throw new Error("--task-queue needs a name.");
  return { maxSessions: Number(limit), taskQueue, profile };
}

/** Attempts that were left midway would keep the process alive. */
function exit(code: number, message?: string): never {
  if (message) console[code === 0 ? "log" : "error"](message);
  process.exit(code);
}

let settings: WorkerSettings;
try {
  settings = readSettings();
} catch (error) {
  exit(2, `${(error as Error).message}\n\n${USAGE}`);
}
try {
  // Loaded late, as Temporal's packages are the user's to install.
  const { runWorker } = await import("../worker/run.js");
  await runWorker(settings);
  exit(0);
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  const lacksTemporal = code === "ERR_MODULE_NOT_FOUND" && message.includes("@temporalio/");
  exit(1, lacksTemporal ? `Temporal's packages are not installed. Run: ${INSTALL}` : message);
}
