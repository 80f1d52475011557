import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { anthropicMessages } from "./anthropic-messages.js";
import { gemini } from "./gemini.js";
import { INPUT_TOKENS, type ModelApi, type ScriptedModelItem, sendJson, typedError } from "./model-api.js";
import { openaiChat } from "./openai-chat.js";
import { openaiResponses } from "./openai-responses.js";
import { nextAnswer } from "./script.js";

const APIS: readonly ModelApi[] = [anthropicMessages, openaiResponses, gemini, openaiChat];

const FAILURE_CAUSES: Record<number, string> = {
  400: "bad request",
  401: "invalid API key",
  429: "rate limit reached",
};

/** What an agent asked of its model. */
export interface ScriptedModelRequest {
  readonly model: string;
  /** The names of the tools on offer. */
  readonly tools: readonly string[];
  readonly items: readonly ScriptedModelItem[];
  /** Resolves when the answer is complete, or the agent has hung up. */
  readonly closed: Promise<void>;
}

/** The APIs of Anthropic, OpenAI and Gemini on one loopback port, for a real agent to use in place of its provider. */
export interface ScriptedModels extends AsyncDisposable {
  /** Such as `http://127.0.0.1:4000`. OpenAI's clients want `/v1` after it. */
  readonly url: string;
  /** Every request so far, in order. */
  readonly requests: readonly ScriptedModelRequest[];
  /** Resolves with the first request that came to the step `@@gate NAME`. */
  reached(name: string): Promise<ScriptedModelRequest>;
  /** Lets the answers that wait at that gate go on, now and later. */
  open(name: string): void;
  dispose(): Promise<void>;
}

interface Latch<Value> {
  readonly promise: Promise<Value>;
  resolve(value: Value): void;
}

interface Gate {
  readonly reached: Latch<ScriptedModelRequest>;
  readonly opened: Latch<void>;
}

function latch<Value>(): Latch<Value> {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((resolvePromise) => {
    resolve = resolvePromise;
  });
  return { promise, resolve };
}

/** Starts models that do what the prompt's `@@` steps say, and resolves when they listen. */
export async function startScriptedModels(): Promise<ScriptedModels> {
  const requests: ScriptedModelRequest[] = [];
  const gates = new Map<string, Gate>();

  function gateNamed(name: string): Gate {
    const gate = gates.get(name) ?? { reached: latch(), opened: latch() };
    gates.set(name, gate);
    return gate;
  }

  async function answer(
    api: ModelApi,
    path: string,
    incoming: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const ended = new AbortController();
    const closed = new Promise<void>((resolve) => response.on("close", resolve)).then(() => ended.abort());
    const body = await json(incoming);
    const request = { ...api.read(body, path), closed };
    requests.push(request);
    const passGate = (name: string): Promise<void> => {
      gateNamed(name).reached.resolve(request);
      return gateNamed(name).opened.promise;
    };
    const next = nextAnswer(request, { passGate, signal: ended.signal });
    if (!("status" in next)) return api.write(response, next, body, path);
    const message = `scripted ${next.status}: ${FAILURE_CAUSES[next.status] ?? "server error"}`;
    sendJson(response, next.status, api.errorBody(next.status, message));
  }

  const server = createServer((incoming, response) => {
    const [path = ""] = (incoming.url ?? "").split("?", 1);
    if (/count_?tokens$/i.test(path))
      return sendJson(response, 200, { input_tokens: INPUT_TOKENS, totalTokens: INPUT_TOKENS });
    const api = incoming.method === "POST" ? APIS.find((candidate) => candidate.path.test(path)) : undefined;
    if (!api) return sendJson(response, 404, typedError(404, `${incoming.method} ${path} is not scripted.`));
    answer(api, path, incoming, response).catch((error: Error) => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 400, api.errorBody(400, `The scripted model cannot answer. ${error.message}`));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const dispose = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    reached: (name) => gateNamed(name).reached.promise,
    open: (name) => gateNamed(name).opened.resolve(),
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}
