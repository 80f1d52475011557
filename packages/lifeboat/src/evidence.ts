/** One plain file for each change, outside every release. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { type Home, writeSynced } from "./home.js";
import type { Change, Verdict } from "./state.js";

export interface Evidence extends Pick<Change, "id" | "kind" | "from" | "to" | "reason"> {
  verdict: Verdict;
  /** The current release afterwards. */
  current: string | null;
  startedAt: string;
  endedAt: string;
  checks: { name: string; passed: boolean; at: string; detail: string }[];
}

const iso = (time: number): string => new Date(time).toISOString();

/** It depends on the state alone, so writing it again changes nothing. */
export function recordEvidence(home: Home, change: Change, verdict: Verdict, current: string | null): Evidence {
  const { id, kind, from, to, reason } = change;
  const times = { startedAt: iso(change.startedAt), endedAt: iso(change.stepSince) };
  const checks = change.checks.map((check) => ({ ...check, at: iso(check.at) }));
  const evidence: Evidence = { id, kind, from, to, verdict, reason, current, ...times, checks };
  writeSynced(home.lifeboatPath("evidence", `${id}.json`), `${JSON.stringify(evidence, null, 2)}\n`);
  return evidence;
}

export function findEvidence(home: Home, id: string): Evidence | undefined {
  try {
    return JSON.parse(readFileSync(home.lifeboatPath("evidence", `${id}.json`), "utf8")) as Evidence;
  } catch {
    return undefined;
  }
}

/** Oldest first. */
export function allEvidence(home: Home): Evidence[] {
  const names = existsSync(home.lifeboatPath("evidence")) ? readdirSync(home.lifeboatPath("evidence")).sort() : [];
  return names.flatMap((name) => (name.endsWith(".json") && findEvidence(home, name.slice(0, -".json".length))) || []);
}
