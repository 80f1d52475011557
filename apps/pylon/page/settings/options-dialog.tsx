import type { OfferedOption } from "@holdfast/agent-connection";
import { type ReactNode, useId, useState } from "react";
import { Confirm } from "../confirm.js";
import { Problem } from "../notices.js";
import { useActor } from "../requests.js";

interface Props {
  session: string;
  options: OfferedOption[];
  onApplied(): void;
  onClose(): void;
}

/** Nothing is set before Apply, since the arrow keys pass through each choice, and one may be a mode that never asks. */
export function OptionsDialog({ session, options, onApplied, onClose }: Props): ReactNode {
  const { act, isBusy, error } = useActor();
  const [chosen, setChosen] = useState<ReadonlyMap<string, string>>(new Map());
  /** Several are set in a row, and a new model may lack one that the old one had. */
  const [lastTried, setLastTried] = useState("");
  const changes = options.flatMap(({ id: key, name, value: old }) => {
    const value = chosen.get(key) ?? old;
    return value === old ? [] : [{ key, name, value }];
  });
  async function apply(): Promise<void> {
    for (const { name, ...change } of changes) {
      setLastTried(name);
      if (!(await act({ type: "set_option", session, ...change }))) return;
      onApplied();
    }
    onClose();
  }
  return (
    <Confirm
      title="The agent's options"
      action="Apply"
      disabled={isBusy || changes.length === 0}
      onConfirm={apply}
      onCancel={onClose}
    >
      {options.length === 0 && <p className="muted">This agent offers no model, mode or other option.</p>}
      {options.map((option) => (
        <Field
          key={option.id}
          option={{ ...option, value: chosen.get(option.id) ?? option.value }}
          onChange={(value) => setChosen(new Map(chosen).set(option.id, value))}
        />
      ))}
      <Problem>{error && `Setting ${lastTried} failed. ${error}`}</Problem>
    </Confirm>
  );
}

function Field({ option, onChange }: { option: OfferedOption; onChange(value: string): void }): ReactNode {
  const id = useId();
  const { name, value, choices, description } = option;
  const current = choices.find((choice) => choice.value === value);
  return (
    <div className="field">
      <label htmlFor={id}>{name}</label>
      <select id={id} aria-describedby={`${id}-about`} value={value} onChange={({ target }) => onChange(target.value)}>
        {!current && <option value={value}>{value}</option>}
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.group ? `${choice.group.name}: ${choice.name}` : choice.name}
          </option>
        ))}
      </select>
      <small id={`${id}-about`}>{current?.description ?? description}</small>
    </div>
  );
}
