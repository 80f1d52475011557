import type { ServerResponse } from "node:http";

/** One piece of the conversation that an agent sent to its model. */
export interface ScriptedModelItem {
  readonly role: "system" | "user" | "model" | "result" | "image";
  readonly text: string;
}

/** What a request says, in the same form for every API. */
export interface Conversation {
  readonly model: string;
  /** The names of the tools on offer. */
  readonly tools: readonly string[];
  readonly items: readonly ScriptedModelItem[];
}

/** A call of a tool. Only the Responses API has tools whose input is free text. */
export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
}

/** What the model answers: a call if it has one, and otherwise the chunks of text. */
export interface Answer {
  readonly thought?: string;
  readonly call?: ToolCall;
  readonly chunks: Iterable<string> | AsyncIterable<string>;
}

/** One provider's wire format. */
export interface ModelApi<Body = unknown> {
  /** Matches the paths that it serves. */
  readonly path: RegExp;
  read(body: Body, path: string): Conversation;
  write(response: ServerResponse, answer: Answer, body: Body, path: string): Promise<void>;
  errorBody(status: number, message: string): unknown;
}

/** A message's content: text, or a list of parts. */
export type Content<Part = object> = string | readonly (Part & { type?: string; text?: string })[] | null | undefined;

export const INPUT_TOKENS = 1000;
export const OUTPUT_TOKENS = 50;

export function partsOf<Part>(content: Content<Part>): readonly (Partial<Part> & { type?: string; text?: string })[] {
  return typeof content === "string" ? [{ type: "text", text: content } as never] : (content ?? []);
}

/** Any content as text. What is not text is given as JSON. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) return JSON.stringify(content ?? "");
  return content.map((part: { text?: string }) => part.text ?? JSON.stringify(part)).join("");
}

export function systemItems(content: unknown): ScriptedModelItem[] {
  return content ? [{ role: "system", text: textOf(content) }] : [];
}

export async function wholeText({ chunks }: Answer): Promise<string> {
  let text = "";
  for await (const chunk of chunks) text += chunk;
  return text;
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** Begins a stream of server-sent events, and gives the function that sends one. An event's `type` is its name. */
export function startEvents(response: ServerResponse): (event: { type?: string; [key: string]: unknown }) => void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return (event) => response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
}

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  429: "rate_limit_error",
};

/** An error as both Anthropic's and OpenAI's clients read it. */
export function typedError(status: number, message: string): unknown {
  return { type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } };
}

export function newId(prefix: string): string {
  return `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;
}
