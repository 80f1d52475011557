import { type ReactNode, useEffect } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { needsUser } from "./format.js";
import { Inbox } from "./inbox/inbox.js";
import { Notifier } from "./inbox/notifier.js";
import { type EndedCard, useUnseen } from "./inbox/seen.js";
import { SkipLink, useFocusOnViewChange, useShortcuts } from "./keyboard.js";
import { LateAnswer } from "./late-answer.js";
import { useCard, useLive, watch } from "./live.js";
import { BackLink, Empty } from "./notices.js";
import { useActor } from "./requests.js";
import { type Route, useRoute } from "./route.js";
import { SearchView } from "./search/search-view.js";
import { SessionForm } from "./session-form.js";
import { SessionView } from "./session-view.js";
import { Sidebar } from "./sidebar.js";

export function App(): ReactNode {
  const link = useLive((live) => live.link);
  const overview = useLive((live) => live.overview);
  const route = useRoute();
  const watched = route.view === "session" || route.view === "changes" ? route.session : null;
  const waiting = overview?.sessions.filter(needsUser).length ?? 0;
  useEffect(() => watch(watched), [watched]);
  useEffect(() => {
    document.title = waiting > 0 ? `(${waiting}) Pylon` : "Pylon";
  }, [waiting]);
  const unseen = useUnseen(overview?.sessions, watched);
  useShortcuts(overview?.daemon.features.includes("search") ?? false);
  useFocusOnViewChange(route);

  if (link === "refused") {
    return (
      <Empty title="This page needs the console's link">
        <p>
          Open the link that <code>holdfast console</code> printed. Each run prints a new one.
        </p>
      </Empty>
    );
  }
  if (!overview) return <Empty title={link === "lost" ? "The console does not answer" : "Connecting…"} />;
  return (
    <div className="app" data-view={route.view}>
      <SkipLink />
      {link === "lost" ? (
        <div className="banner" role="alert">
          The console does not answer. Trying again. Sessions go on without it. If it has ended, run{" "}
          <code>holdfast console</code> and open its new link.
        </div>
      ) : (
        <DaemonBanner daemon={overview.daemon} />
      )}
      <Sidebar route={route} unseen={unseen} waiting={waiting} {...overview} />
      <main id="main" tabIndex={-1}>
        <Main route={route} unseen={unseen} {...overview} />
      </main>
      <LateAnswer />
      <Notifier watched={watched} {...overview} />
    </div>
  );
}

interface MainProps {
  route: Route;
  daemon: DaemonState;
  sessions: Card[];
  unseen: EndedCard[];
}

function Main({ route, daemon, sessions, unseen }: MainProps): ReactNode {
  const card = useCard("session" in route ? route.session : null);
  if (route.view === "new") return <SessionForm />;
  if (route.view === "search") return <SearchView text={route.text} daemon={daemon} sessions={sessions} />;
  if (!("session" in route)) return <Inbox daemon={daemon} sessions={sessions} unseen={unseen} />;
  if (card === undefined) return <Empty title="Looking for the session…" />;
  if (!card) {
    return (
      <Empty title="This session is gone">
        <p>It was removed, or it belongs to another daemon.</p>
        <BackLink />
      </Empty>
    );
  }
  return route.view === "handover" ? (
    <SessionForm key={card.id} source={card} />
  ) : (
    <SessionView key={card.id} card={card} daemon={daemon} route={route} />
  );
}

function DaemonBanner({ daemon: { status, problem, canStart } }: { daemon: DaemonState }): ReactNode {
  const { act, isBusy, error } = useActor();
  if (status === "connected") return null;
  const what = status === "stopped" ? "The daemon was stopped." : "The daemon went away. Reconnecting.";
  return (
    <div className="banner" role="alert">
      {what} Agents go on without it. {error ?? problem}
      {!canStart && (
        <>
          {" "}
          Start one with <code>holdfast daemon start</code>.
        </>
      )}
      {canStart && status === "stopped" && (
        <button type="button" disabled={isBusy} onClick={() => act({ type: "start_daemon" })}>
          Start it
        </button>
      )}
    </div>
  );
}
