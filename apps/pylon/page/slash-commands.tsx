import { type KeyboardEvent, type ReactNode, type TextareaHTMLAttributes, useId, useState } from "react";
import type { SlashCommand } from "../src/console/requests/settings.js";
import { useQuery } from "./requests.js";

const MAX_SHOWN = 100;

interface Completion {
  list: ReactNode;
  /** What tells a screen reader of the list. They go on the prompt box. */
  attributes: TextareaHTMLAttributes<HTMLTextAreaElement>;
  /** Says whether the key was the list's. */
  takeKey(event: KeyboardEvent): boolean;
}

/** Offers the agent's commands while `text` is a slash and the start of a name. Without `session` it offers none. */
export function useSlashCommands(
  session: string | undefined,
  text: string,
  setText: (text: string) => void,
): Completion {
  const id = useId();
  const typed = /^\/(\S*)$/.exec(text)?.[1];
  const isAsked = session !== undefined && typed !== undefined;
  const { result } = useQuery(isAsked ? { type: "slash_commands", session } : undefined);
  const [choice, setChoice] = useState({ text, index: 0, isDismissed: false });
  if (choice.text !== text) setChoice({ text, index: 0, isDismissed: false });
  const matches = choice.isDismissed ? [] : matchesOf(result?.commands ?? [], typed ?? "");
  const active = matches[choice.index];
  const complete = ({ name }: SlashCommand): void => setText(`/${name} `);

  function takeKey({ key, shiftKey }: KeyboardEvent): boolean {
    if (!active || shiftKey) return false;
    const step = key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0;
    if (step) setChoice({ ...choice, index: (choice.index + step + matches.length) % matches.length });
    else if (key === "Escape") setChoice({ ...choice, isDismissed: true });
    // Enter sends a name that is whole.
    else if (key === "Tab" || (key === "Enter" && active.name !== typed)) complete(active);
    else return false;
    return true;
  }
  if (!active) return { list: null, attributes: {}, takeKey };
  const list = (
    <div className="commands" id={id} role="listbox" aria-label="Commands" tabIndex={0}>
      {matches.map((command, index) => (
        <div
          key={command.name}
          id={`${id}-${index}`}
          ref={command === active ? reveal : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={command === active}
          onMouseDown={(event) => {
            // Focus stays in the prompt box.
            event.preventDefault();
            complete(command);
          }}
        >
          <code className="clip">{`/${command.name} ${command.hint}`.trim()}</code>
          <small className="clip">{command.description}</small>
        </div>
      ))}
    </div>
  );
  return {
    list,
    attributes: { "aria-autocomplete": "list", "aria-controls": id, "aria-activedescendant": `${id}-${choice.index}` },
    takeKey,
  };
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

/** The whole name comes first, then names that begin with it, and then those that hold it. */
function matchesOf(commands: SlashCommand[], typed: string): SlashCommand[] {
  const part = typed.toLowerCase();
  const rank = ({ name }: SlashCommand): number => (name === typed ? 0 : name.toLowerCase().startsWith(part) ? 1 : 2);
  return commands
    .filter(({ name }) => name.toLowerCase().includes(part))
    .sort((one, other) => rank(one) - rank(other))
    .slice(0, MAX_SHOWN);
}
