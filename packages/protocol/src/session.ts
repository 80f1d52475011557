import type { PromptLifecycles } from "./correlated-prompts.js";

/** A place in a session's events. A sequence number means something only inside its generation. */
export interface EventCursor {
  generation: string;
  sequence: number;
}

/** An image in a prompt or a message. `data` is base64. */
export interface ImageContent {
  type: "image";
  data: string;
  mimeType: string;
}

/** One part of a v7 message. */
export type MessageContent =
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string }
  | { type: "toolCall"; id: string; name: string; arguments: unknown }
  | ImageContent;

/** A v7 message. Prime has more roles and fields, which pass through. */
export interface Message {
  role: "user" | "assistant" | "toolResult" | (string & {});
  content: string | MessageContent[];
  timestamp?: number;
  /** On an assistant's message: `stop`, `length`, `toolUse`, `aborted` or `error`. */
  stopReason?: string;
  [field: string]: unknown;
}

/** A v7 event, such as `agent_start` or `message_update`. Its other fields depend on its type. */
export interface SessionEvent {
  type: string;
  [field: string]: unknown;
}

/** A session as `create`, `list` and `get_state` describe it. */
export interface SessionSummary {
  /** The route, which stays. */
  activeSessionId: string;
  /** The conversation behind the route, which changes on replacement. */
  sessionId: string;
  sessionName?: string;
  cwd: string;
  isStreaming: boolean;
  /** The assistant's message so far, when a turn is running. */
  streamingMessage?: Message;
  [field: string]: unknown;
}

/** A session as `get_connection_state` describes it. */
export interface SessionState {
  activeSessionId?: string;
  sessionId: string;
  sessionName?: string;
  cwd: string;
  isStreaming: boolean;
  [field: string]: unknown;
}

/** A session at one cursor. The events that follow it begin just after that cursor. */
export interface SessionSnapshot {
  activeSessionId: string;
  summary: SessionSummary;
  state: SessionState;
  messages: Message[];
  lastEventSequence: number;
  lastEventCursor?: EventCursor;
  /** With `correlated_prompt_lifecycle_v1`. */
  promptLifecycles?: PromptLifecycles;
}
