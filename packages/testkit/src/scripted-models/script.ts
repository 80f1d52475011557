import { setTimeout } from "node:timers/promises";
import type { Answer, Conversation, ScriptedModelItem } from "./model-api.js";

/** What a step can wait for. */
export interface StepContext {
  /** Resolves when the test has opened the gate. */
  passGate(name: string): Promise<void>;
  /** Aborted when the request has ended, at either end. */
  readonly signal: AbortSignal;
}

/** An HTTP error in place of an answer. */
export interface Failure {
  readonly status: number;
}

const STEP_MARK = "@@";
const SLOW_CHUNK_MS = 100;

/** Side requests that carry tools and the user's text: Codex's title, and Qwen's memory and suggestions. */
const SIDE_REQUEST = /^(Your task is to generate a very short title|Managed memory has|\[SUGGESTION MODE)/;

/** In Codex's code mode, a tool that is not listed is called from this tool's JavaScript. */
const CODE_MODE_TOOL = "functions.exec";

/** Each agent's shell tool, and its input for a command. */
const SHELL_TOOLS: Record<string, (command: string) => object> = {
  Bash: (command) => ({ command, description: "scripted" }),
  bash: (command) => ({ command, description: "scripted" }),
  run_shell_command: (command) => ({ command, description: "scripted" }),
  exec_command: (cmd) => ({ cmd }),
  shell_command: (command) => ({ command }),
};

/** The newest user text that has steps is the script. The model's answers since then say which step is next. */
export function nextAnswer(conversation: Conversation, context: StepContext): Answer | Failure {
  const { items, tools } = conversation;
  if (tools.length === 0 || items.some(({ text }) => SIDE_REQUEST.test(text))) return say("Scripted side answer");
  const scriptAt = items.findLastIndex(({ role, text }) => role === "user" && text.includes(STEP_MARK));
  const since = items.slice(scriptAt + 1);
  const steps = items[scriptAt]?.text.split(STEP_MARK).slice(1) ?? [];
  const step = steps[since.filter(({ role }) => role === "model").length]?.split("\n")[0]?.trim();
  // A step that failed has no answer in the history, so a later plain prompt must end it.
  const isOver = step?.startsWith("fail") && since.some(({ role, text }) => role === "user" && !/^[<[]/.test(text));
  if (!step || isOver) return say(defaultText(items).replaceAll(STEP_MARK, ""));

  const [verb, rest] = splitWord(step);
  switch (verb) {
    case "say":
      return say(withLineEnds(rest));
    case "think":
      return { ...say("thought done"), thought: rest };
    case "slow":
      return { chunks: slowChunks(wholeNumber(rest), context.signal) };
    case "gate":
      return { chunks: gatedChunks(rest, context) };
    case "fail":
      return { status: errorStatus(rest) };
    case "recall":
      return say(`recall ${rest}: ${items.slice(0, scriptAt).some(({ text }) => text.includes(rest)) ? "yes" : "no"}`);
    case "info":
      return say(`model=${conversation.model} images=${items.filter(({ role }) => role === "image").length}`);
    case "patch":
      return call("apply_patch", withLineEnds(rest), tools);
    case "run":
      return run(rest, tools);
    case "call": {
      const [name, json] = splitWord(rest);
      return call(name, JSON.parse(json.replaceAll("%%", STEP_MARK) || "{}"), tools);
    }
    default:
      throw new Error(`There is no step "${verb}". To send text, write ${STEP_MARK}say TEXT.`);
  }
}

function splitWord(text: string): [first: string, rest: string] {
  const [first = ""] = text.split(/\s/, 1);
  return [first, text.slice(first.length).trim()];
}

function withLineEnds(text: string): string {
  return text.replaceAll("\\n", "\n");
}

function wholeNumber(text: string): number {
  if (!/^\d+/.test(text)) throw new Error(`"${text}" is not a whole number.`);
  return Number.parseInt(text, 10);
}

function errorStatus(text: string): number {
  if (!/^[45]\d\d\b/.test(text)) throw new Error(`"${text}" is not an HTTP status from 400 to 599.`);
  return wholeNumber(text);
}

function say(text: string): Answer {
  return { chunks: [text] };
}

function call(name: string, input: unknown, tools: readonly string[]): Answer {
  const isDirect = !tools.includes(CODE_MODE_TOOL) || tools.includes(name) || tools.includes(`functions.${name}`);
  if (isDirect) return { chunks: [], call: { name, input } };
  return { chunks: [], call: { name: "exec", input: `text(await tools.${name}(${JSON.stringify(input)}))` } };
}

function run(command: string, tools: readonly string[]): Answer {
  const offered = tools.includes(CODE_MODE_TOOL) ? ["exec_command"] : tools;
  for (const [name, inputFor] of Object.entries(SHELL_TOOLS)) {
    if (offered.includes(name)) return call(name, inputFor(command), tools);
  }
  throw new Error(`None of these is a known shell tool: ${tools.join(", ")}. Name one with ${STEP_MARK}call.`);
}

function defaultText(items: readonly ScriptedModelItem[]): string {
  const unanswered = items.slice(items.findLastIndex(({ role }) => role === "model") + 1);
  const result = unanswered.findLast(({ role }) => role === "result");
  if (result) return `result: ${result.text}`;
  // Agents wrap their own additions to a prompt in tags.
  const said = unanswered.findLast(({ role, text }) => role === "user" && !text.startsWith("<")) ?? unanswered.at(-1);
  return `echo: ${said?.text ?? ""}`;
}

async function* slowChunks(count: number, signal: AbortSignal): AsyncIterable<string> {
  for (let index = 0; index < count && !signal.aborted; index++) {
    yield `${index} `;
    await setTimeout(SLOW_CHUNK_MS);
  }
}

async function* gatedChunks(name: string, context: StepContext): AsyncIterable<string> {
  yield "before ";
  await context.passGate(name);
  yield "after";
}
