import type { OfferedOption } from "@holdfast/agent-connection";
import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import type { Card, Feature } from "../../src/console/wire.js";
import { type Actor, useQuery } from "../requests.js";
import { RulesDialog } from "../rules/rules-dialog.js";
import { OptionsDialog } from "./options-dialog.js";

interface Props {
  card: Card;
  features: Feature[];
  actor: Actor;
}

/** The buttons under the prompt box that open the agent's options and the session's rules. */
export function SessionSettings({ card, features, actor }: Props): ReactNode {
  const [isEditingRules, setEditingRules] = useState(false);
  // The shell has no options, and never asks.
  if (card.isShell) return null;
  return (
    <>
      {features.includes("settings") && <Options card={card} actor={actor} />}
      {features.includes("rules") && (
        <button type="button" className="quiet small" aria-haspopup="dialog" onClick={() => setEditingRules(true)}>
          Rules
        </button>
      )}
      {isEditingRules &&
        createPortal(<RulesDialog session={card.id} onClose={() => setEditingRules(false)} />, document.body)}
    </>
  );
}

function Options({ card: { id: session, state, settings }, actor }: Omit<Props, "features">): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [changeCount, setChangeCount] = useState(0);
  const { result } = useQuery({ type: "agent_options", session }, `${settings} ${state} ${changeCount}`);
  const options = result?.options ?? [];
  const refresh = (): void => setChangeCount((count) => count + 1);
  const isUnknown = state === "new" || state === "starting";
  async function open(): Promise<void> {
    if (state === "new" && !(await actor.act({ type: "start_agent", session }))) return;
    refresh();
    setOpen(true);
  }
  return (
    <>
      {(options.length > 0 || isUnknown) && (
        <button
          type="button"
          className="quiet small options clip"
          aria-haspopup="dialog"
          title={state === "new" ? "Starts the agent, to learn what it offers" : "Choose the model and mode"}
          onClick={open}
        >
          {summaryOf(options) ? (
            <>
              <span className="visually-hidden">Model and mode: </span>
              {summaryOf(options)}
            </>
          ) : (
            "Model and mode"
          )}
        </button>
      )}
      {isOpen && !isUnknown && (
        <OptionsDialog session={session} options={options} onApplied={refresh} onClose={() => setOpen(false)} />
      )}
    </>
  );
}

function summaryOf(options: OfferedOption[]): string {
  return ["model", "mode"]
    .flatMap((kind) => options.find(({ id, category }) => category === kind || id === kind) ?? [])
    .map(({ value, choices }) => choices.find((choice) => choice.value === value)?.name ?? value)
    .join(" · ");
}
