import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from "react";
import type { FoundTurn } from "../../src/console/requests/search.js";
import type { Card, DaemonState } from "../../src/console/wire.js";
import { Age } from "../clock.js";
import { countOf, stripAnsi } from "../format.js";
import { About } from "../inbox/parts.js";
import { BackLink, Empty, Problem } from "../notices.js";
import { useQuery } from "../requests.js";
import { hrefOf } from "../route.js";
import "../styles/search.css";

interface Props {
  text: string;
  daemon: DaemonState;
  sessions: Card[];
}

export function SearchView({ text, daemon, sessions }: Props): ReactNode {
  const isAbsent = daemon.status === "connected" && !daemon.features.includes("search");
  return (
    <>
      <header className="view-title">
        <BackLink />
        <h2>Search</h2>
      </header>
      {isAbsent ? (
        <Empty title="This daemon cannot search">
          <p>Search needs a newer daemon and SDK. The list's filter still finds sessions.</p>
        </Empty>
      ) : (
        <Search text={text} sessions={sessions} />
      )}
    </>
  );
}

function Search({ text, sessions }: Omit<Props, "daemon">): ReactNode {
  const [submissions, setSubmissions] = useState(0);
  const { result, error } = useQuery(text.trim() ? { type: "search", text } : undefined, submissions);
  const field = useRef<HTMLInputElement>(null);
  // The address can change under the field, as with the browser's Back.
  useEffect(() => {
    if (field.current) field.current.value = text;
    field.current?.focus();
  }, [text]);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const typed = field.current?.value.trim() ?? "";
    if (typed === text) setSubmissions(submissions + 1);
    else location.assign(hrefOf({ view: "search", text: typed }));
  }
  const byId = new Map(sessions.map((card) => [card.id, card]));
  return (
    <div className="search">
      <search>
        <form onSubmit={submit}>
          <input ref={field} id="search" type="search" aria-label="Text to find" maxLength={128} autoComplete="off" />
          <button type="submit" className="primary">
            Search
          </button>
        </form>
      </search>
      <Problem>{error}</Problem>
      <p className="muted small" role="status">
        {!text.trim() && "Finds turns in all sessions by their prompts, answers and tools' titles."}
        {text.trim() && !result && !error && "Searching…"}
        {result && (result.turns.length === 0 ? "No turn has that text." : `${countOf(result.turns.length, "turn")}.`)}
        {result?.more && " There are more. Narrow the text to see them."}
        {!!result?.skipped && ` The logs of ${countOf(result.skipped, "session")} could not be read to their ends.`}
      </p>
      {!!result?.turns.length && (
        <ul className="items">
          {result.turns.map((found) => (
            <Hit
              key={`${found.activeSessionId} ${found.cursor.sequence}`}
              card={byId.get(found.activeSessionId)}
              found={found}
              text={text}
            />
          ))}
        </ul>
      )}
    </div>
  );
}

/** The page has no card for a session that was closed long ago. */
function Hit({ card, found, text }: { card: Card | undefined; found: FoundTurn; text: string }): ReactNode {
  return (
    <li className="hit">
      {card ? (
        <About card={card} turn={found.turn} />
      ) : (
        <div className="about">
          <a className="clip" href={hrefOf({ view: "session", session: found.activeSessionId, turn: found.turn })}>
            <strong>{found.name ?? found.prompt}</strong>
          </a>
          <small>closed</small>
        </div>
      )}
      <small>
        {found.turn && `Turn ${found.turn} · `}
        {found.at && <Age of={found.at} />}
      </small>
      <p className="excerpt">
        <Marked excerpt={stripAnsi(found.excerpt)} text={text} />
      </p>
    </li>
  );
}

/** It matches as the daemon does: composed, and in any case. */
function Marked({ excerpt, text }: { excerpt: string; text: string }): ReactNode {
  const match = new RegExp(text.normalize().replace(/[.*+?^${}()|[\]\\/]/g, "\\$&"), "iu").exec(excerpt);
  if (!match) return excerpt;
  return (
    <>
      {excerpt.slice(0, match.index)}
      <mark>{match[0]}</mark>
      {excerpt.slice(match.index + match[0].length)}
    </>
  );
}
