import type { ReactNode } from "react";
import { Confirm } from "../confirm.js";
import { Problem } from "../notices.js";
import { useActor, useQuery } from "../requests.js";
import { useStored } from "../stored.js";
import { byEffect, hasProblem, type Rules, type RuleTexts, rulesOf } from "./rule-texts.js";
import { RulesFields } from "./rules-fields.js";

const OTHERWISE = {
  ask: "waits for you",
  reads: "is allowed if it only reads, and else denied",
  all: "is allowed",
  none: "is denied",
};

/** The rules as they were when the editing began, and as they have been edited. */
interface Edit {
  before: RuleTexts;
  after: RuleTexts;
}

function without(rules: Rules, others: Rules): Rules {
  return byEffect((effect) => rules[effect].filter((rule) => !others[effect].includes(rule)));
}

export function RulesDialog({ session, onClose }: { session: string; onClose(): void }): ReactNode {
  const { result, error: unread } = useQuery({ type: "session_rules", session });
  const { act, isBusy, error } = useActor();
  const [edit, setEdit, forget] = useStored<Edit | null>(`rules:${session}`, null);
  const saved = result && byEffect((effect) => (result.rules[effect] ?? []).join("\n"));
  function close(): void {
    forget();
    onClose();
  }
  async function save({ before, after }: Edit): Promise<void> {
    const [old, wanted] = [rulesOf(before), rulesOf(after)];
    if (await act({ type: "change_rules", session, add: without(wanted, old), remove: without(old, wanted) })) close();
  }
  if (!saved && !unread) return null;
  return (
    <Confirm
      title="Rules of this session"
      action="Save rules"
      disabled={isBusy || !edit || hasProblem(edit.after)}
      onConfirm={() => edit && save(edit)}
      onCancel={close}
    >
      {saved && (
        <>
          <p className="muted">
            They answer the agent's requests, also when you are away. A request that no rule decides{" "}
            {OTHERWISE[result.approve]}.
          </p>
          <RulesFields
            value={edit?.after ?? saved}
            onChange={(after) => setEdit({ before: edit?.before ?? saved, after })}
          />
        </>
      )}
      <Problem>{error ?? unread}</Problem>
    </Confirm>
  );
}
