import type { ReactNode } from "react";
import { Confirm } from "./confirm.js";
import { Problem } from "./notices.js";
import { useQuery } from "./requests.js";

interface Props {
  session: string;
  question: string;
  onSave(rules: string[]): void;
  onCancel(): void;
}

/** Shows the narrowest rules that would allow a request from now on, before any is saved. */
export function SaveRule({ session, question, onSave, onCancel }: Props): ReactNode {
  const { result, error } = useQuery({ type: "rules_to_save", session, question });
  const rules = result?.rules ?? [];
  return (
    <Confirm
      title="Allow, and save a rule"
      action="Allow and save"
      disabled={rules.length === 0}
      onConfirm={() => onSave(rules)}
      onCancel={onCancel}
    >
      <div className="stack" aria-live="polite">
        {!result && !error && <p className="muted">Finding the narrowest rule…</p>}
        {rules.length > 0 && (
          <>
            <pre className="rule-lines">{rules.map((rule) => `allow ${rule}`).join("\n")}</pre>
            <p>For the rest of this session, what matches is allowed without a question.</p>
          </>
        )}
        {result && rules.length === 0 && <p>No narrow rule can allow this. {result.reason}</p>}
        <Problem>{error}</Problem>
      </div>
    </Confirm>
  );
}
