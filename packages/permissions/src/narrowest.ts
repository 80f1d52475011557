import type { Context, Narrowest, ToolCall } from "./types.js";

export function narrowestRules(_tool: ToolCall, _context: Context): Narrowest {
  return { reason: "No pattern is read yet." };
}
