/** The browser's notifications. One tab holds a lock and gives them all, so that an event is told once. */
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Card, DaemonState } from "../../src/console/wire.js";
import { needsDecision, needsUser, titleOf } from "../format.js";
import { hrefOf } from "../route.js";
import { useStored } from "../stored.js";
import { useLookedAt } from "./looking.js";
import { ENDINGS, troubleOf } from "./words.js";

const WANTED = "notifications";
const IS_SUPPORTED = "Notification" in window && "locks" in navigator;

/** What is so of a session now. It is an event when its key first appears, and one with no text is not told. */
function factsOf(card: Card): [key: string, text: string | undefined][] {
  const facts: [string, string | undefined][] = card.openQuestions
    ? card.openQuestions.map(({ id, title }) => [`question ${id}`, `Asks: ${title}`])
    : Array.from({ length: card.questions }, (_, index) => [`question ${index}`, "Asks a question"]);
  const isTroubled = needsDecision(card) || card.unreachable;
  if (isTroubled && needsUser(card)) facts.push(["trouble", troubleOf(card)]);
  if (card.lastTurn) {
    const { ending, cause, endedAt } = card.lastTurn;
    // A lost turn is told as its session's trouble, and a cancel is the user's own doing.
    const isTold = !isTroubled && ending !== "cancelled" && ending !== "withdrawn";
    facts.push([`turn ${endedAt}`, isTold ? [ENDINGS[ending].label, cause].filter(Boolean).join(": ") : undefined]);
  }
  return facts.map(([key, text]) => [`${card.id} ${key}`, text]);
}

/** Holds a lock among this origin's tabs, from when it is granted until the returned function is called. */
function hold(name: string, mode: LockMode, onGranted?: () => void): () => void {
  const release = new AbortController();
  const released = new Promise((resolve) => release.signal.addEventListener("abort", resolve));
  navigator.locks
    .request(name, { mode, signal: release.signal }, () => {
      onGranted?.();
      return released;
    })
    .catch(() => {});
  return () => release.abort();
}

async function notify(card: Card, tag: string, body: string): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name }) => name === `looking ${card.id}`)) return;
  const notification = new Notification(titleOf(card), { tag, body });
  notification.onclick = () => {
    window.focus();
    location.assign(hrefOf({ view: "session", session: card.id }));
    notification.close();
  };
}

interface Props {
  daemon: DaemonState;
  sessions: Card[];
  watched: string | null;
}

export function Notifier({ daemon, sessions, watched }: Props): null {
  const [isWanted] = useStored(WANTED, false);
  const lookedAt = useLookedAt(watched);
  const isLeader = useRef(false);
  const known = useRef<Set<string>>(undefined);
  const isOn = IS_SUPPORTED && isWanted;
  useEffect(() => {
    if (!isOn) return;
    const release = hold("notifier", "exclusive", () => {
      isLeader.current = true;
    });
    return () => {
      isLeader.current = false;
      release();
    };
  }, [isOn]);
  useEffect(() => (isOn && lookedAt ? hold(`looking ${lookedAt}`, "shared") : undefined), [isOn, lookedAt]);

  const isConnected = daemon.status === "connected";
  useEffect(() => {
    if (!isConnected) return;
    // What was so when the page opened is in the inbox, and is no event.
    const before = known.current;
    known.current = new Set();
    for (const card of sessions) {
      if (card.state === "closed") continue;
      for (const [key, text] of factsOf(card)) {
        known.current.add(key);
        if (!text || !before || before.has(key) || !isLeader.current || Notification.permission !== "granted") continue;
        // A phone's browser may have the constructor and refuse it.
        notify(card, key, text).catch(() => {});
      }
    }
  }, [sessions, isConnected]);
  return null;
}

/** The browser is asked for its permission only by a click on this. */
export function NotificationsButton(): ReactNode {
  const [isWanted, setWanted] = useStored(WANTED, false);
  const [wasRefused, setRefused] = useState(false);
  if (!IS_SUPPORTED) return null;
  const isOn = isWanted && Notification.permission === "granted";
  async function toggle(): Promise<void> {
    const isGranted = !isOn && (await Notification.requestPermission()) === "granted";
    setRefused(!isOn && !isGranted);
    setWanted(isGranted);
  }
  return (
    <>
      {wasRefused && <small role="status">Allow notifications in the browser's settings for this site.</small>}
      <button type="button" className="quiet small" onClick={toggle}>
        Turn {isOn ? "off" : "on"} notifications
      </button>
    </>
  );
}
