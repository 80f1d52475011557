import { type ReactNode, useEffect, useState } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import icon from "./icon.svg";
import { KeysHelp } from "./keyboard.js";
import { hrefOf, type Route } from "./route.js";
import { SessionList } from "./session-list.js";
import "./styles/sidebar.css";

const THEMES = ["auto", "light", "dark"];

interface Props {
  route: Route;
  daemon: DaemonState;
  sessions: Card[];
  unseen: Card[];
  /** How many sessions need the user. */
  waiting: number;
}

export function Sidebar({ route, daemon, sessions, unseen, waiting }: Props): ReactNode {
  const canSearch = daemon.features.includes("search");
  const currentIf = (view: Route["view"]): "page" | undefined => (route.view === view ? "page" : undefined);
  return (
    <nav id="sessions" aria-label="Sessions" tabIndex={-1}>
      <header>
        <img src={icon} alt="" width={22} height={22} />
        <h1>Pylon</h1>
        <a className="button small" href="#new">
          New session
        </a>
      </header>
      <div className="places">
        <a href="#home" aria-current={currentIf("home")}>
          <span>Inbox</span>
          {waiting > 0 && (
            <span className="chip" data-tone="warn">
              {waiting} waiting
            </span>
          )}
          {unseen.length > 0 && (
            <span className="chip" data-tone="blue">
              {unseen.length} unseen
            </span>
          )}
        </a>
        {canSearch && (
          <a href={hrefOf({ view: "search", text: "" })} aria-current={currentIf("search")}>
            <span>Search</span>
          </a>
        )}
      </div>
      <SessionList
        sessions={sessions}
        unseen={unseen}
        current={"session" in route ? route.session : null}
        canSearch={canSearch}
      />
      <footer>
        <ThemeButton />
        <KeysHelp canSearch={canSearch} />
      </footer>
    </nav>
  );
}

function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(localStorage.getItem("theme") ?? "auto");
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  function next(): void {
    const chosen = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] as string;
    localStorage.setItem("theme", chosen);
    setTheme(chosen);
  }
  return (
    <button type="button" className="quiet small" onClick={next}>
      Theme: {theme}
    </button>
  );
}
