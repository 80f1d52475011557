import type { DiscardResult, MergeResult } from "@holdfast/agent-connection";
import type { ReactNode } from "react";
import { visible } from "../diff/hunks.js";
import { type DialogProps, PlanDialog, usePlan } from "./plan-dialog.js";
import { count, PathList } from "./words.js";

function Detail({ result: { status, detail, files } }: { result: MergeResult | DiscardResult }): ReactNode {
  if (status !== "refused") return <p>{detail}</p>;
  return (
    <>
      <p className="problem">{detail}</p>
      <PathList paths={files} />
    </>
  );
}

export function MergeDialog({ session, onEnd, onCancel }: DialogProps): ReactNode {
  const { plan, actor } = usePlan({ type: "merge_plan", session });
  const result = plan.result?.result;
  async function run(): Promise<void> {
    const done = plan.result && (await actor.act({ type: "merge", session, seal: plan.result.seal }));
    if (done) onEnd({ isProblem: done.status === "refused", words: <Detail result={done} /> });
  }
  return (
    <PlanDialog
      title="Merge this session's work?"
      action="Merge"
      isReady={result?.status === "merged"}
      onConfirm={run}
      {...{ plan, actor, onCancel }}
    >
      {result?.status === "merged" ? (
        <>
          <p>
            This commits what is left in the worktree, and merges <code>{visible(result.branch)}</code> into{" "}
            <code>{visible(result.origin)}</code>. It changes {count(result.files.length, "file")} there:
          </p>
          <PathList paths={result.files} />
          <p className="muted">The session and its worktree stay.</p>
        </>
      ) : (
        result && <Detail result={result} />
      )}
    </PlanDialog>
  );
}

export function DiscardDialog({ session, onEnd, onCancel }: DialogProps): ReactNode {
  const { plan, actor } = usePlan({ type: "discard_plan", session });
  const result = plan.result?.result;
  async function run(force: boolean): Promise<void> {
    const done = plan.result && (await actor.act({ type: "discard", session, seal: plan.result.seal, force }));
    if (done) onEnd({ isProblem: done.status === "refused", words: <Detail result={done} /> });
  }
  return (
    <PlanDialog
      title="Discard this worktree?"
      action="Discard"
      danger
      isReady={result?.status === "discarded"}
      force={result?.cause === "unmerged" ? "Use force, and delete the unmerged work for good" : undefined}
      onConfirm={run}
      {...{ plan, actor, onCancel }}
    >
      {result && (
        <>
          <p>
            This closes the session, which ends any turn that runs, and removes <code>{visible(result.path)}</code> and
            the branch <code>{visible(result.branch)}</code>.
          </p>
          {result.status === "refused" ? <p className="problem">{result.detail}</p> : <p>All its work is merged.</p>}
          {result.commits > 0 && <p>Not merged: {count(result.commits, "commit")}.</p>}
          {result.files.length > 0 && <p>Not committed: {count(result.files.length, "file")}.</p>}
          <PathList paths={result.files} />
        </>
      )}
    </PlanDialog>
  );
}
