/** A new session's worktree and rules, each with what the config adds. */
import type { ReactNode } from "react";
import type { SessionDefaults } from "../src/console/start.js";
import { RulesFields, type RuleTexts, rulesOf } from "./rules/rules-fields.js";

const POLICIES: Record<NonNullable<SessionDefaults["approve"]>, string> = {
  ask: "Where no rule decides, the agent's requests come to you.",
  all: "Where no rule decides, each request is allowed, as the config says.",
  reads: "Where no rule decides, only reading is allowed, as the config says.",
  none: "Where no rule decides, each request is denied, as the config says.",
};

export function WorktreeSteps({ worktree }: SessionDefaults): ReactNode {
  const steps = [...(worktree?.copy ?? []).map((path) => `copy ${path}`), worktree?.setup && `run ${worktree.setup}`];
  return <FromConfig lines={steps} />;
}

interface Props {
  /** Absent until the directory's are known. */
  defaults: SessionDefaults | undefined;
  value: RuleTexts;
  onChange(value: RuleTexts): void;
}

export function RulesSection({ defaults, value, onChange }: Props): ReactNode {
  const given = Object.entries<readonly string[] | undefined>({ ...defaults?.permissions }).flatMap(
    ([effect, rules = []]) => rules.map((rule) => `${effect} ${rule}`),
  );
  const count = given.length + Object.values(rulesOf(value)).flat().length;
  return (
    <details
      className="session-rules"
      // A browser cannot point to a mistake that is folded away.
      onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}
    >
      <summary>
        Rules{count > 0 && ` (${count})`} <small>{defaults && POLICIES[defaults.approve ?? "ask"]}</small>
      </summary>
      <div className="stack">
        <FromConfig lines={given} />
        <RulesFields value={value} onChange={onChange} />
      </div>
    </details>
  );
}

function FromConfig({ lines }: { lines: (string | undefined)[] }): ReactNode {
  const text = lines.filter(Boolean).join("\n");
  return (
    text && (
      <figure>
        <figcaption>From the config</figcaption>
        <pre className="rule-lines">{text}</pre>
      </figure>
    )
  );
}
