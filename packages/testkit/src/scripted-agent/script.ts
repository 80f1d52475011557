import type { PermissionOption, StopReason } from "@holdfast/protocol";

/** A permission request of a scripted agent. */
export interface ScriptedPermission {
  /** The JSON-RPC id. By default they count from 0. */
  id?: string | number;
  /** The tool's kind: `execute` by default. */
  kind?: string;
  title?: string;
  toolCallId?: string;
  /** By default `allow`, `always` and `reject`, of the kinds `allow_once`, `allow_always` and `reject_once`. */
  options?: PermissionOption[];
}

/**
 * One thing that a scripted agent does while it handles a request. If no step answers the request, the usual answer
 * follows the last one. Steps after an answer still run. A cancel ends a turn at its current step.
 */
export type AgentStep =
  /** One chunk of message text. */
  | { say: string }
  /** That many chunks of 8 bytes, numbered as by {@link numberedText}, as fast as the pipe takes them or paced. */
  | { stream: number; from?: number; everyMs?: number }
  /** That many paced chunks, each a line with its number and the time when it was sent, in ms since the epoch. */
  | { timestamps: number; everyMs: number }
  /** Any update at all, for this session or another. */
  | { update: unknown; sessionId?: string }
  /** Text or bytes on stdout as they are, with no newline added. */
  | { stdout: string | number[] }
  /** Text on stderr, once or many times. */
  | { stderr: string; times?: number }
  /** A chunk of `x`s whose line has exactly that many bytes before its newline. `endless` never ends the line. */
  | { lineBytes: number | "endless" }
  /**
   * Asks, waits, and says the chosen option's id or `cancelled`. With `answer`, it waits but says nothing (`unsaid`),
   * or does not wait (`unawaited`).
   */
  | { permission: ScriptedPermission; answer?: "unsaid" | "unawaited" }
  /** Sends any request to the client, with this session's id unless `params` has one, and says `{"result":…}` or `{"error":…}`. */
  | { request: string; params?: unknown }
  /** Records its arrival, and waits until the test opens the gate. All earlier output is in the pipe by then. */
  | { gate: string }
  /** Waits for a cancel, or for ever. */
  | { wait: "cancel" | "forever" }
  /** For habits that are a matter of time. Order races with gates. */
  | { sleepMs: number }
  /** From here on, a cancel does not end the turn. */
  | { ignoreCancel: true }
  /** Sends the session's history, as a load does. */
  | { replay: true }
  /** Says a fact of this process. `prompts` is a JSON list of all that the session remembers being asked. */
  | { report: "cwd" | "pid" | "sessionId" | "mode" | "model" | "prompts" }
  /** Says a variable's value, or `unset`. */
  | { env: string }
  /** Starts a process that shares the agent's pipes and group and never exits. A `stubborn` one ignores SIGTERM, and a `detached` one leaves the group. */
  | { grandchild: "plain" | "stubborn" | "detached" }
  /** Gives the usual answer now. */
  | { respond: true }
  /** Answers a prompt with this stop reason. */
  | { stop: StopReason }
  /** Answers with any result, malformed ones included. */
  | { result: unknown }
  /** Answers with an error. */
  | { error: { code: number; message?: string; data?: unknown } }
  /** Exits with a code, or dies of a signal. */
  | { exit: number | "SIGKILL" };

/** How a scripted agent behaves outside its prompts. */
export interface ScriptedAgentOptions {
  /** What it offers: by default, none of these. */
  capabilities?: readonly ("load" | "resume" | "close" | "images" | "resources" | "mcp-http" | "mcp-sse")[];
  authMethods?: readonly { id: string; name: string; description?: string }[];
  /** The ids of its modes. Every start, a restore included, is in the first. */
  modes?: readonly string[];
  /** The values of its config option `model`. Every start has the first. */
  models?: readonly string[];
  /**
   * Offers steering. A message's steps run beside the turn, and it is answered `injected`. With no turn, it takes no
   * step and answers `promptRequired`.
   */
  steering?: boolean;
  /** The steps for `initialize`. */
  initialize?: readonly AgentStep[];
  /** Each process answers -32000 to requests about sessions, until it has been sent `authenticate`. */
  needsLogin?: boolean;
  /** The steps for `authenticate`. */
  authenticate?: readonly AgentStep[];
  /** The steps for `session/list`, whose usual answer has no session. */
  listSessions?: readonly AgentStep[];
  /** The steps for `session/new`. */
  newSession?: readonly AgentStep[];
  /** The steps for `session/load` of a session that it has: by default, `[{ replay: true }]`. */
  load?: readonly AgentStep[];
  /** The steps for `session/resume` of a session that it has. */
  resume?: readonly AgentStep[];
  /** The sessions that it can restore. For others it answers -32002. The default is `all`. */
  remembers?: "all" | "prompted" | "none";
  /** What does not end it. */
  ignores?: readonly ("EOF" | "SIGTERM")[];
}

const PREFIX = "script:";

/** The text of a prompt that makes a scripted agent take these steps. It echoes any other text. */
export function agentScript(steps: readonly AgentStep[]): string {
  return PREFIX + JSON.stringify(steps);
}

/** The steps for a prompt's text. */
export function stepsOf(text: string): AgentStep[] {
  return text.startsWith(PREFIX) ? JSON.parse(text.slice(PREFIX.length)) : [{ say: text }];
}

/** The text that a `stream` step sends: `"0000000 0000001 …"`. Numbers wrap at ten million. */
export function numberedText(count: number, from = 0): string {
  let text = "";
  for (let index = from; index < from + count; index++) text += `${String(index % 10_000_000).padStart(7, "0")} `;
  return text;
}
