import { type ReactNode, useState } from "react";
import { Confirm } from "../confirm.js";
import { Problem } from "../notices.js";
import { type Actor, type query, useActor, useQuery } from "../requests.js";

/** How an undo, a merge or a discard ended. */
export interface Outcome {
  isProblem: boolean;
  words: ReactNode;
}

export interface DialogProps {
  session: string;
  onEnd(outcome: Outcome): void;
  onCancel(): void;
}

/** A plan never changes under the user's eyes. It is read again only after a confirmation has failed, and that is said. */
export function usePlan<Type extends "undo_plan" | "merge_plan" | "discard_plan">(
  body: Parameters<typeof query<Type>>[0],
): { actor: Actor; plan: ReturnType<typeof useQuery<Type>> } {
  const actor = useActor();
  const [failures, setFailures] = useState(0);
  const act: Actor["act"] = async (action) => {
    const done = await actor.act(action);
    if (!done) setFailures((old) => old + 1);
    return done;
  };
  // As part of the question, the count takes the old plan away at once.
  return { actor: { ...actor, act }, plan: useQuery<Type>({ ...body, failures }) };
}

interface Props {
  title: string;
  action: string;
  danger?: boolean;
  plan: { result?: { seal: string }; error?: string };
  actor: Actor;
  isReady: boolean;
  /** What force would do, if it gets past the refusal. */
  force?: string;
  onConfirm(force: boolean): Promise<void>;
  onCancel(): void;
  children: ReactNode;
}

/** Shows a dry run, and goes on only if that would, or the user has chosen force for this very one. */
export function PlanDialog({ action, danger, plan, actor, isReady, force, children, ...dialog }: Props): ReactNode {
  const [forcedSeal, setForcedSeal] = useState<string>();
  const seal = plan.result?.seal;
  const isForced = force !== undefined && forcedSeal === seal;
  return (
    <Confirm
      {...dialog}
      action={isForced ? `${action} with force` : action}
      danger={danger || isForced}
      disabled={actor.isBusy || !(isReady || isForced)}
      onConfirm={() => dialog.onConfirm(isForced)}
    >
      <Problem>{plan.error ?? actor.error}</Problem>
      <div className="stack" aria-live="polite">
        {plan.result ? children : !plan.error && <p className="muted">Finding out what it would do…</p>}
      </div>
      {force && (
        <label className="choice">
          <input
            type="checkbox"
            checked={isForced}
            onChange={({ target }) => setForcedSeal(target.checked ? seal : undefined)}
          />
          {force}
        </label>
      )}
    </Confirm>
  );
}
