const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/**
 * Reads a number and one of s, m, h, d or w as whole milliseconds, or gives nothing for any other text.
 * A bare number is seconds. With `needsUnit`, only 0 may be bare.
 */
export function parseDuration(text: string, { needsUnit = false } = {}): number | undefined {
  const [, count, unit] = /^(\d+(?:\.\d*)?|\.\d+)([smhdw])?$/.exec(text) ?? [];
  if (needsUnit && unit === undefined && text !== "0") return undefined;
  const ms = Math.ceil(Number(count) * (UNIT_SECONDS[unit ?? "s"] ?? 1) * 1000);
  return Number.isSafeInteger(ms) ? ms : undefined;
}
