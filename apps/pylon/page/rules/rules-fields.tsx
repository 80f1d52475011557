import { type ReactNode, useId, useState } from "react";
import { Problem } from "../notices.js";
import { EFFECTS, type Effect, problemOf, type RuleTexts } from "./rule-texts.js";
import "../styles/rules.css";

export { hasProblem, NO_RULES, type RuleTexts, rulesOf } from "./rule-texts.js";

const WORDS: Record<Effect, { label: string; example: string }> = {
  allow: { label: "Allow", example: "execute(npm test *)" },
  ask: { label: "Ask", example: "edit(package.json)" },
  deny: { label: "Deny", example: "execute(git push *)" },
};

interface Props {
  value: RuleTexts;
  onChange(value: RuleTexts): void;
}

/** A form that holds these is not submitted while a rule does not parse. */
export function RulesFields({ value, onChange }: Props): ReactNode {
  return (
    <div className="rules-fields">
      {EFFECTS.map((effect) => (
        <Field
          key={effect}
          effect={effect}
          text={value[effect]}
          onChange={(text) => onChange({ ...value, [effect]: text })}
        />
      ))}
      <small>
        One rule a line: a kind, or a kind with a pattern, such as <code>read</code>, <code>edit(src/**)</code>,{" "}
        <code>fetch(*.example.com)</code> or <code>mcp(github/get_*)</code>. Deny wins over Ask, and Ask over Allow.
      </small>
    </div>
  );
}

function Field({ effect, text, onChange }: { effect: Effect; text: string; onChange(text: string): void }): ReactNode {
  const id = useId();
  // A rule that is half typed is not yet a mistake.
  const [isTyping, setTyping] = useState(false);
  const problem = problemOf(text);
  const shown = isTyping ? undefined : problem;
  return (
    <div className="field">
      <label htmlFor={id}>{WORDS[effect].label}</label>
      <textarea
        id={id}
        ref={(box) => box?.setCustomValidity(problem ?? "")}
        rows={2}
        spellCheck={false}
        autoCapitalize="off"
        placeholder={`Such as ${WORDS[effect].example}`}
        aria-invalid={shown !== undefined}
        aria-describedby={`${id}-problem`}
        value={text}
        onChange={({ target }) => {
          setTyping(!shown);
          onChange(target.value);
        }}
        onBlur={() => setTyping(false)}
      />
      <div id={`${id}-problem`}>
        <Problem>{shown}</Problem>
      </div>
    </div>
  );
}
