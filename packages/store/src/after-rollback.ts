/** What becomes of sessions with rules or limits when a release without them has had the store. */
import type { ApprovalPolicy } from "@holdfast/protocol";
import type { Database } from "./database.js";
import type { SessionRecord, StoredSession } from "./records.js";
import type { SessionTable } from "./sessions.js";

/** Gives the last epoch of a release that knows neither rules nor snapshots, or 0. It runs before {@link reconcilePolicies}. */
export function noteOlderRelease(database: Database, epoch: number): number {
  if (metaOrZero(database, "rules_epoch") !== epoch - 1)
    database.run("INSERT OR REPLACE INTO meta VALUES ('older_release_epoch', ?)", epoch - 1);
  return metaOrZero(database, "older_release_epoch");
}

/** That release counted nothing of the turns that it carried on. Only a session with an agent has one. */
export function markBudgetsLate(database: Database): void {
  database.run(
    `UPDATE prompts SET json = json_set(json, '$.turn.budget.isLate', json('true'))
     WHERE session_id IN (SELECT session_id FROM incarnations) AND ended = 0 AND json -> '$.turn.budget' IS NOT NULL`,
  );
}

function metaOrZero(database: Database, key: string): number {
  return database.all<{ value: number }>("SELECT value FROM meta WHERE key = ?", key)[0]?.value ?? 0;
}

/** Stores the policies that hold from now on. It runs as the store is opened for `epoch`. */
export function reconcilePolicies(database: Database, table: SessionTable, epoch: number): void {
  const [lastEpoch, lastOpenedAt] = [metaOrZero(database, "rules_epoch"), metaOrZero(database, "rules_opened_at")];
  database.run("INSERT OR REPLACE INTO meta VALUES ('rules_epoch', ?), ('rules_opened_at', ?)", epoch, Date.now());
  if (lastEpoch === epoch - 1) return;
  const withStandIns = database.all<{ id: string; shown: ApprovalPolicy; standIn: ApprovalPolicy; state: string }>(
    `SELECT id, json ->> 'approve' AS shown, json ->> 'standIn' AS standIn, json ->> '$.phase.state' AS state
     FROM sessions WHERE json ->> 'standIn' IS NOT NULL`,
  );
  if (withStandIns.length === 0) return;

  const mayHaveBeenOpened = openedByOlderRelease(database, new Date(lastOpenedAt).toISOString());
  for (const { id, shown, standIn, state } of withStandIns) {
    if (shown === standIn && (state === "closed" || !mayHaveBeenOpened(id))) continue;
    const session = table.load(id);
    const next = withPolicy(session, shown);
    table.save(next, session);
    for (const prompt of next.prompts) table.updatePrompt(id, prompt);
  }
}

/** 0.2.0 changes a policy only in `open_session`. It journals that, though not the policy that it was given, if any. */
function openedByOlderRelease(database: Database, since: string): (sessionId: string) => boolean {
  // A prune forgets the oldest entries first, so while one of ours is left, all that came later are too.
  if (database.all("SELECT 1 FROM journal WHERE json ->> 'knowsRules' LIMIT 1").length === 0) return () => true;
  const sql = `SELECT DISTINCT json ->> '$.result.receipt.id' AS id FROM journal
               WHERE at >= ? AND json ->> '$.result.receipt.created' = 0 AND json ->> 'knowsRules' IS NULL`;
  const opened = new Set(database.all<{ id: string }>(sql, since).map(({ id }) => id));
  return (sessionId) => opened.has(sessionId);
}

/** Takes `approve` as the user's latest word. If it is the stand-in, they may never have said it. */
function withPolicy(session: StoredSession, approve: ApprovalPolicy): StoredSession {
  const { approve: previous, standIn, rules, isApproveChosen } = session.record;
  const isCertain = approve !== standIn;
  const isStrict = approve === "none" || approve === "reads";
  const removed = new Set<string>();
  const narrow = <Owner extends Pick<SessionRecord, "rules">>(owner: Owner): Owner => {
    if (!isStrict || !owner.rules?.allow) return owner;
    const { allow, ...rest } = owner.rules;
    for (const rule of allow) removed.add(rule);
    return { ...owner, rules: Object.keys(rest).length > 0 ? rest : undefined };
  };
  const record: SessionRecord = {
    ...session.record,
    ...narrow({ rules }),
    approve,
    standIn: approve,
    isApproveChosen: isApproveChosen || isCertain,
  };
  const prompts = session.prompts.map((prompt) => (prompt.approve === null ? narrow(prompt) : prompt));
  if (removed.size > 0 || (!isCertain && approve !== previous)) {
    const detail = [
      `During a rollback, a client ${isCertain ? "set" : "may have set"} this session's policy to ${approve}.`,
      approve !== previous && `That holds in place of ${previous}.`,
      removed.size > 0 && "Its allow rules would widen that, so they were removed.",
      `If you did not mean this, set the policy${removed.size > 0 ? " and add the rules" : ""} again.`,
    ];
    record.policyNotice = { previous, removedAllow: [...removed], detail: detail.filter(Boolean).join(" ") };
  }
  return { ...session, record, prompts };
}
