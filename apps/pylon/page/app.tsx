import { type ReactNode, useEffect } from "react";
import type { Card, DaemonState } from "../src/console/wire.js";
import { needsUser } from "./format.js";
import { useLive, watch } from "./live.js";
import { BackLink, Empty } from "./notices.js";
import { useActor } from "./requests.js";
import { type Route, useRoute } from "./route.js";
import { SessionForm } from "./session-form.js";
import { SessionList } from "./session-list.js";
import { SessionView } from "./session-view.js";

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
      {link === "lost" ? (
        <div className="banner" role="alert">
          The console does not answer. Trying again. Sessions go on without it. If it has ended, run{" "}
          <code>holdfast console</code> and open its new link.
        </div>
      ) : (
        <DaemonBanner daemon={overview.daemon} />
      )}
      <SessionList sessions={overview.sessions} current={"session" in route ? route.session : null} />
      <main>
        <Main route={route} {...overview} />
      </main>
    </div>
  );
}

function Main({ route, daemon, sessions }: { route: Route; daemon: DaemonState; sessions: Card[] }): ReactNode {
  if (route.view === "new") return <SessionForm />;
  if (!("session" in route)) {
    return (
      <Empty title={sessions.length > 0 ? "Choose a session" : "No sessions yet"}>
        <p>Sessions from the terminal, an editor or an app show up here as they begin.</p>
        <a className="button primary" href="#new">
          Start a session
        </a>
      </Empty>
    );
  }
  const card = sessions.find(({ id }) => id === route.session);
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
