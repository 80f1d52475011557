/** What a request would do, in the pieces that rules match. */

export interface Word {
  readonly text: string;
  /** If not, the shell makes any number of words of it, and `text` is only for show. */
  readonly literal: boolean;
}

export type Subject =
  | { readonly type: "command"; readonly words: readonly Word[] }
  /** `written` is the absolute path before its links are resolved. */
  | { readonly type: "path"; readonly written: string; readonly real: string }
  | { readonly type: "host"; readonly host: string }
  /** `separator` is present if the agent joined the two names with it, so that the split is a guess. */
  | { readonly type: "mcp"; readonly server: string; readonly tool: string; readonly separator?: string }
  /** No pattern matches it. If it is `unreadable`, any could have. */
  | { readonly type: "unreadable" | "unmatchable"; readonly why: string };

export interface Part {
  /** The kind of the rules that apply. Without one, any could. */
  readonly kind: string | undefined;
  readonly subject: Subject;
  /**
   * A `needed` part must be allowed. Deny and ask rules also match an `inner` one, such as a wrapper's command, and
   * leave doubt where they match a `possible` one.
   */
  readonly role: "needed" | "inner" | "possible";
}

export function unreadable(kind: string | undefined, why: string, role: Part["role"] = "needed"): Part {
  return { kind, subject: { type: "unreadable", why }, role };
}

/** What is not read could be any command, with any redirection. */
export function unreadableCommand(why: string, role: Part["role"] = "needed"): Part[] {
  return [unreadable("execute", why, role), unreadable("edit", why, "possible"), unreadable("read", why, "possible")];
}

const SHOWN_CHARS = 200;

export function quoted(text: string): string {
  return JSON.stringify(text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text);
}

export function describe(subject: Subject): string {
  switch (subject.type) {
    case "command":
      return `the command ${quoted(subject.words.map(({ text }) => text).join(" "))}`;
    case "path":
      return `the path ${quoted(subject.real)}`;
    case "host":
      return `the host ${quoted(subject.host)}`;
    case "mcp":
      return `the MCP tool ${quoted(`${subject.server}/${subject.tool}`)}`;
    default:
      return subject.why;
  }
}
