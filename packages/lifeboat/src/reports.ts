import { existsSync } from "node:fs";
import { readiness } from "./daemons.js";
import type { Evidence } from "./evidence.js";
import { messageOf } from "./failure.js";
import type { Home } from "./home.js";
import { ownerOf } from "./lock.js";
import { isNotListening } from "./wire.js";

/** A value for `--json`, and the same for a person. */
export type Report = [value: object, text: string];

export async function statusReport(home: Home): Promise<Report> {
  const { current, lastKnownGood, previous, held, problem, change, releases } = home.read();
  const hasHome = existsSync(home.path);
  if (hasHome) process.chdir(home.path);
  const daemon = hasHome
    ? await readiness().catch((error) => (isNotListening(error) ? null : { ready: false, problem: messageOf(error) }))
    : null;
  const candidate = change?.kind === "deploy" ? change.to : null;
  const supervisorPid = ownerOf(home.lifeboatPath("locks", "run"))?.pid ?? null;
  const underWay = change && { id: change.id, kind: change.kind, step: change.step.name };
  const kept = Object.entries(releases).map(([id, { sha256, version, source }]) => ({ id, sha256, version, source }));
  const rows = [
    ["current", current ?? "none"],
    ["last known good", lastKnownGood ?? "none"],
    ["previous", previous],
    ["candidate", candidate],
    ["under way", underWay && `${underWay.kind}, at ${underWay.step}`],
    ["supervisor", `${supervisorPid ? `pid ${supervisorPid}` : "not running"}${held ? ", on hold" : ""}`],
    [
      "daemon",
      !daemon
        ? "not running"
        : "problem" in daemon
          ? daemon.problem
          : `pid ${daemon.pid}, ${daemon.ready ? "ready" : "not ready"}`,
    ],
    ["problem", problem],
    ...kept.map(({ id, version, source }) => ["release", `${id} ${version} ${source}`]),
  ];
  const text = rows.flatMap(([name, value]) => (value ? `${name?.padEnd(17)}${value}` : [])).join("\n");
  return [
    {
      current,
      lastKnownGood,
      previous,
      candidate,
      change: underWay,
      held,
      problem,
      supervisorPid,
      daemon,
      releases: kept,
    },
    text,
  ];
}

export function verdictReport(evidence: Evidence): Report {
  const { verdict, reason, current } = evidence;
  return [evidence, `${verdict.replace("_", " ")}: ${reason}\nThe current release is ${current ?? "none"}.`];
}

export function evidenceReport(evidence: Evidence): Report {
  const { startedAt, kind, from, to, verdict, reason, checks } = evidence;
  const lines = checks.map(
    ({ at, name, passed, detail }) => `  ${at} ${passed ? "ok    " : "FAILED"} ${name}: ${detail}`,
  );
  return [
    evidence,
    [`${startedAt} ${kind} ${from ?? "none"} -> ${to ?? "none"}, ${verdict}: ${reason}`, ...lines].join("\n"),
  ];
}
