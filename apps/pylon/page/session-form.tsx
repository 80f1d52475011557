import { type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import type { Card, Choices } from "../src/console/wire.js";
import { titleOf } from "./format.js";
import { BackLink, Problem } from "./notices.js";
import { request, useActor } from "./requests.js";
import { hrefOf } from "./route.js";

const OTHER = " other";

/** Makes a session, which with `source` takes over that one's work. */
export function SessionForm({ source }: { source?: Card }): ReactNode {
  const [id] = useState(() => crypto.randomUUID());
  const [choices, setChoices] = useState<Choices>();
  const [problem, setProblem] = useState<string>();
  const [agent, setAgent] = useState("");
  const [typed, setTyped] = useState<string>();
  const isShell = agent === "" ? source?.isShell : agent === "shell";
  const { act, isBusy, error } = useActor();
  useEffect(() => {
    request<Choices>("/api/choices").then(setChoices, ({ message }: Error) => setProblem(message));
  }, []);

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const {
      name = "",
      cwd = "",
      command = agent,
      text = "",
    } = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    const made = await act({
      type: "open",
      id,
      name,
      cwd,
      agent: command,
      handover: source && { session: source.id, text },
    });
    if (made?.session) location.hash = hrefOf({ view: "session", session: made.session });
  }

  return (
    <form className="sheet" onSubmit={submit}>
      <BackLink />
      <h2>{source ? `Hand over ${titleOf(source)}` : "New session"}</h2>
      {source && (
        <p className="muted">
          A new session gets a brief of the work so far, and then your prompt. This one stays as it is.
        </p>
      )}
      {choices && (
        <>
          <label>
            Agent
            {/* biome-ignore lint/a11y/noAutofocus: the form is all that this view has */}
            <select autoFocus value={agent} onChange={({ target }) => setAgent(target.value)}>
              <option value="">{source ? `The same (${source.agent})` : "The default"}</option>
              {choices.agents.map(({ name, problem }) => (
                <option key={name} value={name}>
                  {problem ? `${name} (${problem})` : name}
                </option>
              ))}
              <option value={OTHER}>Another command…</option>
            </select>
          </label>
          {agent === OTHER && (
            <label>
              Command
              <input name="command" required placeholder="my-agent --acp" spellCheck={false} />
            </label>
          )}
          <label>
            Directory
            <input name="cwd" required defaultValue={source?.cwd ?? choices.cwd} spellCheck={false} />
          </label>
          <label>
            Name
            <input name="name" placeholder="Optional" maxLength={256} autoComplete="off" />
          </label>
          {source && (
            <label>
              {isShell ? "First prompt, which the shell runs as a command" : "First prompt"}
              <textarea
                name="text"
                required
                rows={3}
                value={typed ?? (isShell ? "" : "Go on from the brief.")}
                onChange={({ target }) => setTyped(target.value)}
              />
            </label>
          )}
          <button type="submit" className="primary" disabled={isBusy}>
            {source ? "Hand over" : "Create"}
          </button>
        </>
      )}
      <Problem>{error ?? problem}</Problem>
    </form>
  );
}
