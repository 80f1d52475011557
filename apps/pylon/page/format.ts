import type { Card } from "../src/console/wire.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const TERMINAL_CODES = /\u001b(\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(\u0007|\u001b\\))/g;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export function stripAnsi(text: string): string {
  return text.replace(TERMINAL_CODES, "");
}

export function titleOf({ name, cwd, id }: Card): string {
  return name ?? `${cwd.split("/").at(-1) || "/"} · ${id.slice(0, 6)}`;
}

export function needsDecision({ state }: Card): boolean {
  return state === "lost" || state === "blocked";
}

export function needsUser(card: Card): boolean {
  return card.questions > 0 || needsDecision(card) || card.unreachable;
}

export function stateOf({ state, questions, unreachable }: Card): string {
  return unreachable ? "unreachable" : questions > 0 ? "asking" : state;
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

export function usageOf({ usage: { used, size, totalTokens, cost } = {} }: Card): string[] {
  const tokens =
    used !== undefined && size
      ? `${COMPACT.format(used)} of ${COMPACT.format(size)}`
      : totalTokens && COMPACT.format(totalTokens);
  return [...(tokens ? [`${tokens} tokens`] : []), ...(cost ? [`${cost.amount.toFixed(2)} ${cost.currency}`] : [])];
}
