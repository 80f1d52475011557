import { isRecord, MAX_JSON_DEPTH, nestsDeeperThan, type ToolCallUpdate } from "@holdfast/protocol";

/** A run of one session's updates: the kind and the JSON of each. */
export interface Updates {
  type: "updates";
  agentSessionId: string;
  kinds: string[];
  jsons: string[];
  /** Each one that is about a tool, parsed. */
  tools: (ToolCallUpdate | undefined)[];
}

export type RpcId = string | number;
export type AgentResponse = { type: "response"; id: unknown } & ({ result: unknown } | { error: unknown });

/** What an agent wrote. */
export type AgentMessage =
  | Updates
  | AgentResponse
  | { type: "request"; id: RpcId; method: string; params: unknown }
  | { type: "notification"; method: string; params: unknown }
  | { type: "noise"; line: string }
  | { type: "too_deep" };

/** JSON-RPC's answers to a line whose id could not be read. */
const UNREADABLE_CODES: readonly unknown[] = [-32700, -32600];

/** How nearly every agent writes an update. */
const USUAL_UPDATE_HEAD =
  /^\{"jsonrpc":"2\.0","method":"session\/update","params":\{"sessionId":"([\w.:-]+)","update":/;

const METHOD_WITHIN_BYTES = 64;

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const TERMINAL_CODES = /\u001b(\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(\u0007|\u001b\\)|[ -/]*[0-~])|[\s\p{Cc}]/gu;

/** Reads whole lines from an agent. An update in the usual form keeps its very bytes, and is never written anew. */
export function readLines(bytes: Buffer): AgentMessage[] {
  const messages: AgentMessage[] = [];
  const lines = bytes.toString("utf8").split("\n");
  lines.pop();

  let head = "\n";
  let agentSessionId = "";
  for (const whole of lines) {
    const line = whole.startsWith("{") ? whole : afterNoise(messages, whole);
    if (line === undefined) continue;
    if (nestsDeeperThan(line, MAX_JSON_DEPTH)) {
      messages.push({ type: "too_deep" });
      continue;
    }
    if (!line.startsWith(head)) [head = "\n", agentSessionId = ""] = USUAL_UPDATE_HEAD.exec(line) ?? [];
    if (head !== "\n" && line.endsWith("}}")) {
      const json = line.slice(head.length, -2);
      const update = parse(json);
      const kind = updateKind(update);
      if (kind !== undefined) {
        addUpdate(messages, agentSessionId, kind, json, update);
        continue;
      }
    }
    readLine(messages, line);
  }
  return messages;
}

/** A guess, without parsing, that the last of these whole lines is an update, to which no agent awaits an answer. */
export function endsInUpdate(bytes: Buffer): boolean {
  const start = bytes.lastIndexOf("\n", -2) + 1;
  return bytes.toString("latin1", start, start + METHOD_WITHIN_BYTES).includes('"session/update"');
}

/** Terminal codes often have no newline, so a message may follow them on their line. */
function afterNoise(messages: AgentMessage[], line: string): string | undefined {
  const message = line.trimStart();
  if (message.startsWith("{")) return message;
  const start = line.indexOf("{");
  const rest = start === -1 ? "" : line.slice(start);
  // A log line that quotes a message is no message.
  const follows = rest !== "" && line.slice(0, start).replace(TERMINAL_CODES, "") === "";
  messages.push({ type: "noise", line: follows ? line.slice(0, start) : line });
  return follows ? rest : undefined;
}

function readLine(messages: AgentMessage[], line: string): void {
  const message = parse(line);
  if (!isRecord(message)) {
    messages.push({ type: "noise", line });
    return;
  }
  const { id, method, params } = message;
  const hasId = typeof id === "string" || typeof id === "number";
  if (typeof method !== "string") {
    const isUnread = id === null && isRecord(message.error) && UNREADABLE_CODES.includes(message.error.code);
    if (!hasId && !isUnread) messages.push({ type: "noise", line });
    else if (message.error == null) messages.push({ type: "response", id, result: message.result });
    else messages.push({ type: "response", id, error: message.error });
  } else if (hasId) messages.push({ type: "request", id, method, params });
  else if (method !== "session/update") messages.push({ type: "notification", method, params });
  else {
    const { sessionId, update } = isRecord(params) ? params : ({} as Record<string, unknown>);
    const kind = updateKind(update);
    if (typeof sessionId !== "string" || kind === undefined) messages.push({ type: "noise", line });
    else addUpdate(messages, sessionId, kind, JSON.stringify(update), update);
  }
}

function addUpdate(
  messages: AgentMessage[],
  agentSessionId: string,
  kind: string,
  json: string,
  update: unknown,
): void {
  const tool = isToolUpdate(kind) ? (update as ToolCallUpdate) : undefined;
  const last = messages[messages.length - 1];
  if (last?.type === "updates" && last.agentSessionId === agentSessionId) {
    last.kinds.push(kind);
    last.jsons.push(json);
    last.tools.push(tool);
  } else messages.push({ type: "updates", agentSessionId, kinds: [kind], jsons: [json], tools: [tool] });
}

export function isToolUpdate(kind: unknown): boolean {
  return kind === "tool_call" || kind === "tool_call_update";
}

function updateKind(update: unknown): string | undefined {
  return isRecord(update) && typeof update.sessionUpdate === "string" ? update.sessionUpdate : undefined;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
