import type { UndoObstacle, UndoResult } from "@holdfast/agent-connection";
import { type ReactNode, useState } from "react";
import { type DialogProps, PlanDialog, usePlan } from "./plan-dialog.js";
import { count, PathList } from "./words.js";

const NEXT_STEPS: Partial<Record<UndoObstacle["cause"], string>> = {
  changed_since: "Force replaces them, and first saves them as they are now.",
  shared: "Force takes back all that changed during it.",
  not_restorable: "Force leaves them alone.",
  in_the_way: "Move it away, or use force, which leaves those files alone.",
  changes_unknown: "Choose another turn from the list of turns.",
  unknown_turn: "Choose another turn from the list of turns.",
};

/** Without `turn`, the daemon chooses one. From then on the dialog is about that turn, whatever ends later. */
export function UndoDialog(props: DialogProps & { turn?: number; redo: boolean }): ReactNode {
  const { session, redo, onEnd, onCancel } = props;
  const [turn, setTurn] = useState(props.turn);
  const { plan, actor } = usePlan({ type: "undo_plan", session, turn, redo });
  const result = plan.result?.result;
  if (turn === undefined && result?.turn) setTurn(result.turn);
  const verb = redo ? "Redo" : "Undo";
  const canForce = result?.status === "refused" && result.obstacles.every(({ forcible }) => forcible);

  async function run(force: boolean): Promise<void> {
    if (!plan.result || !turn) return;
    const done = await actor.act({ type: "undo", session, seal: plan.result.seal, turn, redo, force });
    if (done) onEnd({ isProblem: done.status !== "done", words: <Ending result={done} /> });
  }

  return (
    <PlanDialog
      title={turn ? `${verb} turn ${turn}?` : `${verb} a turn?`}
      action={verb}
      isReady={result?.status === "ready"}
      force={canForce ? `Use force, and ${verb.toLowerCase()} it all the same` : undefined}
      onConfirm={run}
      {...{ plan, actor, onCancel }}
    >
      {result && <Obstacles obstacles={result.obstacles} hasSteps />}
      {result && result.totalFiles > 0 && <Effects result={result} />}
    </PlanDialog>
  );
}

function Effects({ result: { action, status, files, totalFiles, commitsRemain } }: { result: UndoResult }): ReactNode {
  const lead = status === "ready" ? "This changes" : "With force, this changes";
  return (
    <>
      <p>{`${lead} ${count(totalFiles, "file")}, and no others:`}</p>
      <PathList
        paths={files.map((file) => `${file.action === "removed" ? "delete " : "restore"} ${file.path}`)}
        total={totalFiles}
      />
      {action === "undo" && (
        <p className="muted">
          Redo brings it back. The agent is told with its next prompt.
          {commitsRemain && " The commits that the turn made remain."}
        </p>
      )}
    </>
  );
}

function Obstacles({ obstacles, hasSteps }: { obstacles: UndoObstacle[]; hasSteps?: boolean }): ReactNode {
  return obstacles.map(({ cause, detail, paths, totalPaths }) => (
    <div className="stack" key={cause}>
      <p>
        <span className="problem">{detail}</span> {hasSteps && NEXT_STEPS[cause]}
      </p>
      <PathList paths={paths} total={totalPaths} />
    </div>
  ));
}

function Ending({ result: { action, status, turn, totalFiles, obstacles } }: { result: UndoResult }): ReactNode {
  if (status === "done") {
    const left = obstacles.filter(({ cause }) => cause === "not_restorable" || cause === "in_the_way");
    return (
      <>
        <p>
          {`${action === "undo" ? "Took" : "Brought"} back turn ${turn}: ${count(totalFiles, "file")}.`}
          {left.length > 0 && " These were left alone:"}
        </p>
        <Obstacles obstacles={left} />
      </>
    );
  }
  return (
    <>
      <p>{status === "refused" ? "No file was changed." : `The ${action} left some files as they were.`}</p>
      <Obstacles obstacles={obstacles} />
      <p>Remove the cause, and {action} again.</p>
    </>
  );
}
