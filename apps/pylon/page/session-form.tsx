import { type ReactNode, type SubmitEvent, useEffect, useId, useRef, useState } from "react";
import type { Card, Choices } from "../src/console/wire.js";
import { focusProblem } from "./form-fields.js";
import { titleOf } from "./format.js";
import { useLive } from "./live.js";
import { BackLink, Problem } from "./notices.js";
import { request, useActor, useQuery } from "./requests.js";
import { hrefOf } from "./route.js";
import { NO_RULES, type RuleTexts, rulesOf } from "./rules/rules-fields.js";
import { RulesSection, WorktreeSteps } from "./session-options.js";
import { useStored } from "./stored.js";
import "./styles/forms.css";

const OTHER = " other";

/** What the user has entered. The id stays with it through a reload, so that a retry makes no second session. */
interface Draft extends Partial<Record<"id" | TextField, string>> {
  hasWorktree?: boolean;
  rules?: RuleTexts;
}

type TextField = "agent" | "command" | "cwd" | "name" | "base" | "text";

const FIELD_OF_CODE = new Map<string | undefined, TextField>([
  ["agent_not_found", "command"],
  ["directory_not_found", "cwd"],
  ["worktree_needs_git", "cwd"],
  ["session_name_taken", "name"],
  ["invalid_name", "name"],
  ["unknown_base", "base"],
]);

/** Makes a session, which with `source` takes over that one's work. */
export function SessionForm({ source }: { source?: Card }): ReactNode {
  const prefix = useId();
  const form = useRef<HTMLFormElement>(null);
  const [draft, setDraft, forget] = useStored<Draft>(source ? `handover:${source.id}` : "new-session", {});
  const [choices, setChoices] = useState<Choices>();
  const [problem, setProblem] = useState<string>();
  /** A refusal is shown at its field until that is changed. */
  const [sent, setSent] = useState<Draft>();
  const features = useLive((live) => live.overview?.daemon.features);
  const { act, isBusy, error, errorCode } = useActor();
  useEffect(() => {
    request<Choices>("/api/choices").then(setChoices, ({ message }: Error) => setProblem(message));
  }, []);
  useEffect(() => {
    if (error && form.current) focusProblem(form.current);
  }, [error]);

  const { command = "", name = "", base = "", rules = NO_RULES, cwd = source?.cwd ?? choices?.cwd ?? "" } = draft;
  // The config may have changed since the draft was kept.
  const isOffered = draft.agent === OTHER || choices?.agents.some((each) => each.name === draft.agent);
  const agent = (isOffered && draft.agent) || "";
  const isShell = agent === "" ? source?.isShell : agent === "shell";
  const { text = isShell ? "" : "Go on from the brief." } = draft;
  const offersWorktree = !source && features?.includes("worktrees") === true;
  const offersRules = !source && features?.includes("rules") === true;
  const hasWorktree = offersWorktree && draft.hasWorktree === true;
  const { result: defaults } = useQuery(choices && !source ? { type: "session_defaults", cwd } : undefined);
  const edit = (change: Draft): void => setDraft((old) => ({ ...old, ...change }));

  const blamed = FIELD_OF_CODE.get(errorCode);
  const wrong = blamed === "command" && sent?.agent !== OTHER ? "agent" : blamed;
  const problemAt = (key: TextField): string | undefined =>
    key === wrong && sent?.[key] === draft[key] ? error : undefined;
  const control = (key: TextField, value: string) => ({
    id: prefix + key,
    value,
    "aria-invalid": problemAt(key) !== undefined,
    "aria-describedby": `${prefix}${key}-problem`,
    onChange: ({ target }: { target: { value: string } }) => edit({ [key]: target.value }),
  });
  const field = (key: TextField, label: string, input: ReactNode): ReactNode => (
    <div className="field">
      <label htmlFor={prefix + key}>{label}</label>
      {input}
      <div id={`${prefix}${key}-problem`}>
        <Problem>{problemAt(key)}</Problem>
      </div>
    </div>
  );

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const { id = crypto.randomUUID() } = draft;
    const permissions = rulesOf(rules);
    edit({ id });
    setSent(draft);
    const made = await act({
      ...{ type: "open" as const, id, name, cwd },
      agent: agent === OTHER ? command : agent,
      handover: source && { session: source.id, text },
      worktree: hasWorktree ? { base: base.trim() || undefined } : undefined,
      permissions: offersRules && Object.values(permissions).flat().length > 0 ? permissions : undefined,
    });
    if (!made) return;
    forget();
    // A start can take long, and the user may have gone on to something else.
    if (form.current) location.hash = hrefOf({ view: "session", session: made.session });
  }

  const usual = source
    ? `The same (${source.agent})`
    : `The default${defaults ? ` (${defaults.agent ?? "shell"})` : ""}`;
  const literal = { spellCheck: false, autoCapitalize: "off", autoComplete: "off" };
  return (
    <form ref={form} className="sheet session-form" onSubmit={submit}>
      <BackLink />
      <h2>{source ? `Hand over ${titleOf(source)}` : "New session"}</h2>
      {source && (
        <p className="muted">
          A new session gets a brief of the work so far, and then your prompt. This one stays as it is.
        </p>
      )}
      {choices && (
        <>
          {field(
            "agent",
            "Agent",
            // biome-ignore lint/a11y/noAutofocus: the form is all that this view has
            <select autoFocus {...control("agent", agent)}>
              <option value="">{usual}</option>
              {choices.agents.map(({ name, problem }) => (
                <option key={name} value={name}>
                  {problem ? `${name} (${problem})` : name}
                </option>
              ))}
              <option value={OTHER}>Another command…</option>
            </select>,
          )}
          {agent === OTHER &&
            field(
              "command",
              "Command",
              <input
                {...control("command", command)}
                {...literal}
                required
                pattern=".*\S.*"
                placeholder="my-agent --acp"
              />,
            )}
          {field("cwd", "Directory", <input {...control("cwd", cwd)} {...literal} required />)}
          {field(
            "name",
            "Name",
            <input {...control("name", name)} {...literal} placeholder="Optional" maxLength={256} />,
          )}
          {offersWorktree && (
            <label className="choice">
              <input type="checkbox" checked={hasWorktree} onChange={() => edit({ hasWorktree: !hasWorktree })} />
              <span>
                Work in a git worktree <small>on a branch of its own</small>
              </span>
            </label>
          )}
          {hasWorktree && (
            <div className="stack nested">
              {field(
                "base",
                "Start from",
                <input {...control("base", base)} {...literal} placeholder="HEAD, or a branch, tag or commit" />,
              )}
              <WorktreeSteps {...defaults} />
            </div>
          )}
          {offersRules && <RulesSection defaults={defaults} value={rules} onChange={(next) => edit({ rules: next })} />}
          {source &&
            field(
              "text",
              isShell ? "First prompt, which the shell runs as a command" : "First prompt",
              <textarea {...control("text", text)} required rows={3} />,
            )}
          <div className="toolbar">
            <button type="submit" className="primary" disabled={isBusy}>
              {source ? "Hand over" : "Create"}
            </button>
            {Object.keys(draft).some((key) => key !== "id") && !isBusy && (
              <button type="button" className="quiet" onClick={forget}>
                Reset
              </button>
            )}
            <small role="status">
              {isBusy && (source ? "Starting the agent…" : hasWorktree && "Setting up the worktree…")}
            </small>
          </div>
        </>
      )}
      <Problem>{wrong ? problem : (error ?? problem)}</Problem>
    </form>
  );
}
