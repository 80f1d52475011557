import { existsSync } from "node:fs";
import { join } from "node:path";
import { type DaemonProblem, LIFECYCLE_CONTRACT, type SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { explain, waysOn } from "../explain.js";
import { describeFailure, EXIT } from "../failure.js";
import { checkExecutable, connectToCheckedDaemon } from "../lifecycle/contract.js";
import { clearFailures, type FailureEvent, readFailures } from "../lifecycle/failure-journal.js";
import { ContractError } from "../lifecycle/resolution.js";
import { label } from "../output/status-text.js";

interface Finding extends Partial<Omit<FailureEvent, "type">> {
  type: string;
  detail: string;
  next: string;
}

export async function run(context: Context): Promise<number> {
  const { home, executable, options, output } = context;
  const unmet = await findingsOf(context, () => checkExecutable(context).then(() => []));
  const live = [...unmet, ...(await findingsOf(context, () => checkDaemon(context, unmet.length === 0)))];
  const failures = readFailures(home);
  const acknowledged = options.ack ? failures.size : 0;
  const findings: Finding[] = [...live, ...failures.values()];
  const healthy = findings.length === acknowledged;

  const lines = findings.map(findingText);
  if (acknowledged > 0) lines.push(`Cleared ${acknowledged} from the failure journal.`);
  else if (failures.size > 0)
    lines.push("When you have read the failed events, clear them with: holdfast health --ack");
  if (healthy) lines.push(`Healthy: ${executable.path} (${executable.source}), with the home ${home}`);
  const resolution = { source: executable.source, path: executable.path };
  output.result(
    { healthy, resolution, lifecycleContract: LIFECYCLE_CONTRACT, findings, acknowledged },
    lines.join("\n"),
  );
  await output.flushed();
  if (options.ack) clearFailures(home, failures.keys());
  return healthy ? EXIT.done : EXIT.failed;
}

/** A check that cannot be made is a finding too. */
async function findingsOf(context: Context, check: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    const { code, message, context: known } = await explain(describeFailure(error), context);
    const next = known.next ?? "Read daemon.log in the home. If the daemon hangs, end its process: sessions go on.";
    if (error instanceof ContractError) return [{ type: code, cause: error.reason, detail: known.detail ?? "", next }];
    return [{ type: code, detail: [message, known.detail].filter(Boolean).join("\n"), next }];
  }
}

/** Only a daemon reads the store, so one is started if there is a store and a program that may be trusted with it. */
async function checkDaemon(context: Context, mayStart: boolean): Promise<Finding[]> {
  const hasStore = existsSync(join(context.home, "run")) || existsSync(join(context.home, "store.sqlite"));
  if (!(mayStart && hasStore)) {
    try {
      await context.connect({ start: false });
    } catch (error) {
      if (describeFailure(error).code === "daemon_not_running" && !process.env.HOLDFAST_SOCKET) return [];
      throw error;
    }
  }
  const client = await connectToCheckedDaemon(context);
  const problems = await client.checkDaemon();
  return [...problems.map(daemonFinding), ...(await client.listSessions()).flatMap(sessionFinding)];
}

function daemonFinding({ code, detail }: DaemonProblem): Finding {
  const next =
    code === "store_corrupt"
      ? "Run holdfast daemon stop, then restore store.sqlite from a copy, or move the home aside."
      : "Replace the daemon, which leaves its sessions running: holdfast daemon stop";
  return { type: code, detail, next };
}

function sessionFinding(status: SessionStatus): Finding[] {
  const { state, failure, canRestore, unreachable, holderPid } = status;
  const session = label(status);
  if (unreachable) {
    const next = `Resume it with: kill -CONT ${holderPid}, or close the session.`;
    return [{ type: "session_unreachable", session, detail: "Its holder is alive but does not answer.", next }];
  }
  if (state !== "lost" && state !== "blocked") return [];
  return [{ type: `session_${state}`, session, detail: failure?.detail ?? "", next: waysOn(session, canRestore) }];
}

function findingText({ type, at, command, provider, event, session, cause, detail, next }: Finding): string {
  const heading = [type, at, command, provider, event, session, cause].filter(Boolean).join(" ");
  return `${heading}\n${[detail, next].filter(Boolean).join("\n").replace(/^/gm, "  ")}`;
}
