import type { Card } from "../src/console/wire.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const TERMINAL_CODES = /\u001b(\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(\u0007|\u001b\\))/g;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export function stripAnsi(text: string): string {
  return text.replace(TERMINAL_CODES, "");
}

export function titleOf({ name, title, cwd, id }: Card): string {
  return name ?? (title || `${folderOf(cwd)} · ${id.slice(0, 6)}`);
}

export function folderOf(path: string): string {
  return path.split("/").at(-1) || "/";
}

/** A session outside git counts as its directory's. */
export function repositoryOf({ repository, cwd }: Card): string {
  return repository ?? cwd;
}

export function needsDecision({ state }: Card): boolean {
  return state === "lost" || state === "blocked";
}

/** To hand a session over is a decision, so it then needs no other. */
export function needsUser(card: Card): boolean {
  return card.questions > 0 || (!card.successor && (needsDecision(card) || card.unreachable));
}

export function isRunning({ state, turn }: Card): boolean {
  return state === "busy" || state === "starting" || turn !== undefined;
}

export function stateOf(card: Card): string {
  if (card.unreachable) return "unreachable";
  if (card.questions > 0) return "asking";
  return card.successor && card.state !== "closed" && !isRunning(card) ? "handed over" : card.state;
}

/** The latest activity comes first, and among equals the newest session. */
export function byActivity(cards: readonly Card[]): Card[] {
  const timeOf = ({ activeAt, turn, lastTurn }: Card): number =>
    Math.max(...[activeAt, turn?.startedAt, lastTurn?.endedAt].map((time) => (time ? Date.parse(time) : 0)));
  return cards
    .map((card) => ({ card, time: timeOf(card) }))
    .reverse()
    .sort((one, other) => other.time - one.time)
    .map(({ card }) => card);
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function durationOf(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds || "<1"} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 2) return "now";
  return minutes < 60
    ? `${minutes} min`
    : minutes < 1440
      ? `${Math.floor(minutes / 60)} h`
      : `${Math.floor(minutes / 1440)} d`;
}

export function tokensOf({ usage: { used, size, totalTokens } = {} }: Card): string | undefined {
  if (used !== undefined && size) return `${COMPACT.format(used)} of ${COMPACT.format(size)}`;
  return totalTokens ? COMPACT.format(totalTokens) : undefined;
}

export function costOf({ amount, currency }: { amount: number; currency: string }): string {
  return `${amount.toFixed(2)} ${currency}`;
}

export function usageOf(card: Card): string[] {
  const tokens = tokensOf(card);
  return [...(tokens ? [`${tokens} tokens`] : []), ...(card.usage?.cost ? [costOf(card.usage.cost)] : [])];
}
