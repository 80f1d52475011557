import type { ToolInput } from "@holdfast/agents";

export type Effect = "allow" | "ask" | "deny";

/** The text of each rule, by its effect. */
export type Rules = { readonly [effect in Effect]?: readonly string[] | undefined };

/** An ACP tool call, merged with its updates. It is an agent's word, so no field's type is trusted. */
export interface ToolCall {
  readonly toolCallId?: unknown;
  readonly kind?: unknown;
  readonly name?: unknown;
  readonly title?: unknown;
  readonly rawInput?: unknown;
  readonly locations?: unknown;
  readonly content?: unknown;
  readonly _meta?: unknown;
}

export interface Context {
  /** The session's directory, as an absolute path. */
  readonly cwd: string;
  /** What `~` stands for. Without it, such a path cannot be read. */
  readonly home?: string | undefined;
  /** The target of the link at an absolute path, or `undefined` if there is no link. It throws if it cannot tell. */
  readonly readLink: (path: string) => string | undefined;
  /** Where the session's agent puts a tool's input: its `toolInput`. */
  readonly input?: ToolInput | undefined;
}

export interface Verdict {
  /** `doubt` is a request that cannot be read in full, while a deny or ask rule could apply to it. */
  readonly effect: Effect | "doubt" | "unmatched";
  /** The rule that decided, or that could apply. Where several allow a request together, it is the first. */
  readonly rule?: { readonly effect: Effect; readonly text: string };
  /** A sentence for the user. It quotes the agent's text. */
  readonly reason: string;
}

/** The allow rules that together cover a request and no more, or why there are none. */
export type Narrowest =
  | { readonly rules: readonly string[]; readonly reason?: undefined }
  | { readonly rules?: undefined; readonly reason: string };
