const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = keyof typeof CODES;

export type Painter = (style: Style, text: string) => string;

export function wantsColour(): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** Styles text that is bound for a terminal. */
export function paint(style: Style, text: string): string {
  return text !== "" && wantsColour() ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}
