import { escapeGlob, quoteWord } from "./glob.js";
import { allows } from "./match.js";
import { describe, type Subject } from "./parts.js";
import { Paths } from "./paths.js";
import { readRequest } from "./request.js";
import { parseRule } from "./rule.js";
import { RuleSyntaxError } from "./rule-error.js";
import type { Context, Narrowest, ToolCall } from "./types.js";

/** One rule for each command, path, host or MCP tool of a request. A deny or ask rule still wins over them. */
export function narrowestRules(tool: ToolCall, context: Context): Narrowest {
  const paths = new Paths(context);
  const rules = new Set<string>();
  for (const part of readRequest(tool, paths)) {
    if (part.role !== "needed") continue;
    const { kind, subject } = part;
    if ("why" in subject) return { reason: `No pattern can allow ${subject.why}.` };
    const text = `${kind}(${patternFor(subject, paths)})`;
    const refusal = `No rule covers only ${describe(subject)}`;
    try {
      if (!allows(parseRule(text), part, paths)) return { reason: `${refusal}, as it is not literal.` };
    } catch (error) {
      if (!(error instanceof RuleSyntaxError)) throw error;
      return { reason: `${refusal}, as it is too long or has characters that a rule cannot hold.` };
    }
    rules.add(text);
  }
  return { rules: [...rules] };
}

function patternFor(subject: Exclude<Subject, { why: string }>, paths: Paths): string {
  if (subject.type === "command") return subject.words.map(({ text }) => quoteWord(text)).join(" ");
  if (subject.type === "host") return subject.host;
  if (subject.type === "mcp") return `${escapeGlob(subject.server)}/${escapeGlob(subject.tool)}`;
  const inside = `${paths.resolve(paths.context.cwd)}/`;
  // A final slash would cover all that the directory holds.
  if (subject.real === "/") return "/.";
  return escapeGlob(`${subject.real}/`.startsWith(inside) ? subject.real.slice(inside.length) || "." : subject.real);
}
