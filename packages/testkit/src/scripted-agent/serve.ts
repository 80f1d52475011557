import { randomUUID } from "node:crypto";
import { existsSync, writeSync } from "node:fs";
import { type AgentDirectory, type AgentMessage, promptText } from "./directory.js";
import { Player, type PlayerHost } from "./player.js";
import { type AgentStep, type ScriptedAgentOptions, stepsOf } from "./script.js";
import { readMessages, send } from "./stdio.js";

const ORPHAN_CHECK_MS = 1000;
const AUTH_REQUIRED = -32000;
const NOT_FOUND = -32002;
const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;
const OFFERS_STEERING = { _meta: { steering: { supported: true } } };

/** The scripted agent's process. */
export function serveAgent(directory: AgentDirectory): void {
  const { ignores = [] } = directory.options;
  if (ignores.includes("SIGTERM")) process.on("SIGTERM", () => {});
  process.stdin.on("end", () => (ignores.includes("EOF") ? stayAlive(directory) : process.exit(0)));
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", () => ignores.includes("EOF") || process.exit(1));
  }
  directory.record({ type: "start", pid: process.pid, cwd: process.cwd() });
  const agent = new Agent(directory);
  readMessages((message) => {
    directory.record({ type: "received", pid: process.pid, message });
    agent.receive(message);
  });
}

/** The process of a `grandchild` step. */
export function serveGrandchild(directory: AgentDirectory, isStubborn: boolean): void {
  if (isStubborn) process.on("SIGTERM", () => {});
  directory.record({ type: "grandchild", pid: process.pid });
  writeSync(3, "ready");
  stayAlive(directory);
}

/** Stays alive, but not beyond its test's files. */
function stayAlive(directory: AgentDirectory): void {
  setInterval(() => existsSync(directory.path) || process.exit(0), ORPHAN_CHECK_MS);
}

class Agent implements PlayerHost {
  readonly directory: AgentDirectory;
  mode: string | undefined;
  model: string | undefined;
  readonly #openSessions = new Set<string>();
  readonly #turns = new Set<Player>();
  readonly #asked = new Map<AgentMessage["id"], (response: AgentMessage) => void>();
  #nextRequestId = 0;
  #isLoggedIn = false;

  constructor(directory: AgentDirectory) {
    this.directory = directory;
  }

  ask(method: string, params: unknown, id: string | number = this.#nextRequestId++): Promise<AgentMessage> {
    void send({ id, method, params });
    return new Promise((resolve) => this.#asked.set(id, resolve));
  }

  receive(message: AgentMessage): void {
    if (message.method === undefined) {
      this.#asked.get(message.id)?.(message);
      this.#asked.delete(message.id);
    } else if (message.method === "session/cancel") {
      for (const turn of this.#turns) if (turn.sessionId === message.params?.sessionId) turn.cancel();
    } else if (message.id !== undefined) {
      this.#handle(message).catch((error: Error) => refuse(message, INTERNAL_ERROR, error.message));
    }
  }

  async #handle(request: AgentMessage): Promise<void> {
    const sessionId = request.params?.sessionId ?? "";
    if (request.method === "session/prompt") return this.#prompt(request, sessionId);
    const options = this.directory.options;
    if (options.needsLogin && !this.#isLoggedIn && request.method?.startsWith("session/"))
      return refuse(request, AUTH_REQUIRED, "Authentication required");
    switch (request.method) {
      case "authenticate":
        this.#isLoggedIn = true;
        return new Player(this, request, sessionId, {}).play(options.authenticate ?? []);
      case "session/list":
        return new Player(this, request, sessionId, { sessions: [] }).play(options.listSessions ?? []);
      case "initialize":
        return new Player(this, request, sessionId, {
          ...describe(options),
          ...(options.steering && OFFERS_STEERING),
        }).play(options.initialize ?? []);
      case "session/new": {
        const created = randomUUID();
        this.directory.remember(created);
        const result = { sessionId: created, ...this.#open(created, options) };
        return new Player(this, request, created, result).play(options.newSession ?? []);
      }
      case "_session/steering": {
        if (!options.steering) return refuse(request, METHOD_NOT_FOUND, "Method not found");
        if (this.#turns.size === 0) return send({ id: request.id, result: { outcome: "promptRequired" } });
        return new Player(this, request, sessionId, { outcome: "injected" }).play(stepsOf(promptText(request)));
      }
      case "session/load":
        return this.#restore(request, options, "load", options.load ?? [{ replay: true }]);
      case "session/resume":
        return this.#restore(request, options, "resume", options.resume ?? []);
      case "session/close":
        if (!options.capabilities?.includes("close")) return refuse(request, METHOD_NOT_FOUND, "Method not found");
        this.#openSessions.delete(sessionId);
        return send({ id: request.id, result: {} });
      case "session/set_mode": {
        const mode = options.modes?.find((id) => id === request.params?.modeId);
        if (mode === undefined) return refuse(request, INVALID_PARAMS, "No such mode");
        this.mode = mode;
        return send({ id: request.id, result: {} });
      }
      case "session/set_config_option": {
        const { configId, value } = request.params as Record<string, unknown>;
        const model = options.models?.find((id) => configId === "model" && id === value);
        if (model === undefined) return refuse(request, INVALID_PARAMS, "No such option");
        this.model = model;
        return send({ id: request.id, result: this.#configOptions(options) });
      }
      default:
        return refuse(request, METHOD_NOT_FOUND, "Method not found");
    }
  }

  #restore(
    request: AgentMessage,
    options: ScriptedAgentOptions,
    way: "load" | "resume",
    steps: readonly AgentStep[],
  ): Promise<void> {
    if (!options.capabilities?.includes(way)) return refuse(request, METHOD_NOT_FOUND, "Method not found");
    const sessionId = request.params?.sessionId ?? "";
    const history = this.directory.history(sessionId);
    if (!history || options.remembers === "none" || (options.remembers === "prompted" && history.length === 0)) {
      return refuse(request, NOT_FOUND, "Session not found");
    }
    return new Player(this, request, sessionId, this.#open(sessionId, options)).play(steps);
  }

  #open(sessionId: string, options: ScriptedAgentOptions): object {
    const { modes, models } = options;
    this.#openSessions.add(sessionId);
    this.mode = modes?.[0];
    this.model = models?.[0];
    const availableModes = modes?.map((id) => ({ id, name: id }));
    return { ...(modes && { modes: { currentModeId: this.mode, availableModes } }), ...this.#configOptions(options) };
  }

  #configOptions({ models }: ScriptedAgentOptions): object {
    const options = models?.map((value) => ({ value, name: value }));
    const model = { id: "model", name: "Model", category: "model", type: "select", currentValue: this.model, options };
    return models ? { configOptions: [model] } : {};
  }

  async #prompt(request: AgentMessage, sessionId: string): Promise<void> {
    if (!this.#openSessions.has(sessionId)) return refuse(request, NOT_FOUND, "Session not found");
    const text = promptText(request);
    this.directory.remember(sessionId, { from: "user", text });
    const turn = new Player(this, request, sessionId, { stopReason: "end_turn" });
    this.#turns.add(turn);
    try {
      await turn.play(stepsOf(text));
    } finally {
      this.#turns.delete(turn);
    }
  }
}

function describe({ capabilities = [], authMethods = [] }: ScriptedAgentOptions): object {
  const agentCapabilities = {
    loadSession: capabilities.includes("load"),
    promptCapabilities: { image: capabilities.includes("images"), embeddedContext: capabilities.includes("resources") },
    mcpCapabilities: { http: capabilities.includes("mcp-http"), sse: capabilities.includes("mcp-sse") },
    sessionCapabilities: {
      ...(capabilities.includes("resume") && { resume: {} }),
      ...(capabilities.includes("close") && { close: {} }),
    },
  };
  return { protocolVersion: 1, agentCapabilities, authMethods };
}

function refuse({ id }: AgentMessage, code: number, message: string): Promise<void> {
  return send({ id, error: { code, message } });
}
