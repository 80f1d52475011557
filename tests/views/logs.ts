import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { AgentStep } from "@holdfast/testkit";
import { update } from "../cli/pty.js";

export const text = (text: string) => ({ type: "text", text });
export const say = (words: string, messageId?: string) =>
  update("agent_message_chunk", { content: text(words), messageId });
export const tool = (toolCallId: string, fields: object) => update("tool_call", { toolCallId, ...fields });
export const change = (toolCallId: string, fields: object) => update("tool_call_update", { toolCallId, ...fields });
export const output = (words: string) => [{ type: "content", content: text(words) }];
export const DIFF = { type: "diff", path: "/p/a.txt", oldText: "tow\n", newText: "two\n" };

const OPTIONS = [
  { optionId: "allow", name: "Allow", kind: "allow_once" },
  { optionId: "reject", name: "Reject", kind: "reject_once" },
];
export const ask = (toolCallId: string, fields: object = {}): AgentStep => ({
  request: "session/request_permission",
  params: { toolCall: { toolCallId, ...fields }, options: OPTIONS },
});

/** One turn. `expected` is written out, so that the views cannot agree on a wrong reading. */
export interface Log {
  name: string;
  steps: AgentStep[];
  end?: AgentStep;
  approve?: "all" | "none";
  expected?: { tools: string[][]; questions: string[][]; outcome: string };
}

const CONTENT = [
  { type: "image", mimeType: "image/png", data: "AA==" },
  { type: "audio", mimeType: "audio/wav", data: "AA==" },
  { type: "resource_link", name: "a", uri: "file:///link.ts" },
  { type: "resource", resource: { uri: "file:///embedded.ts", text: "x" } },
];

/** Every kind of update and content in ACP v1's schema, and one that is not. */
export const EVERY_KIND: AgentStep[] = [
  update("user_message_chunk", { content: text("A word from the user") }),
  update("agent_thought_chunk", { content: text("A thought") }),
  say("An answer "),
  ...CONTENT.map((content) => update("agent_message_chunk", { content })),
  update("plan", { entries: [{ content: "A first step", priority: "high", status: "pending" }] }),
  update("plan_update", { plan: { type: "markdown", planId: "p", content: "A plan in words" } }),
  update("plan_update", { plan: { type: "items", planId: "q", entries: [{ content: "Dropped", status: "pending" }] } }),
  update("plan_removed", { planId: "q" }),
  tool("all", { title: "Every part" }),
  change("all", { status: "completed", content: [...output("A result"), DIFF, { type: "session", sessionId: "sub" }] }),
  update("available_commands_update", { availableCommands: [{ name: "review", description: "Review" }] }),
  update("current_mode_update", { currentModeId: "careful" }),
  update("config_option_update", { configOptions: [] }),
  update("session_info_update", { title: "A title" }),
  update("usage_update", { used: 5, size: 10 }),
  update("notice", { severity: "warning", title: "A warning" }),
  update("compaction_update", { compactionId: "c", status: "in_progress" }),
  update("compaction_summary_chunk", { compactionId: "c", content: text("A summary") }),
  update("subagent_update", { sessionId: "sub", title: "A subagent" }),
  update("session_message", { messageId: "m", content: [text("A whole letter")] }),
  update("session_message_chunk", { messageId: "n", content: text("A part of a letter") }),
  update("novel", { what: "A novelty" }),
];

export const SCRIPTED: Log[] = [
  {
    name: "tools that are named late, asked about by id, and updated after their end",
    steps: [
      tool("a", { title: "Terminal", rawInput: {} }),
      change("a", { title: "npm test", rawInput: { command: "npm test" } }),
      ask("a"),
      change("a", { _meta: { terminal_output_delta: { data: "1 failed\n" } } }),
      change("a", { status: "failed", _meta: { terminal_exit: { exit_code: 2 } } }),
      ask("b", { title: "Fix the typo", content: [DIFF] }),
      change("b", { status: "completed" }),
      change("b", { status: "completed" }),
      tool("c", { title: "Watch", status: "in_progress" }),
    ],
    end: { stop: "max_tokens" },
    expected: {
      tools: [
        ["failed", "npm test"],
        ["completed", "Fix the typo"],
        ["unfinished", "Watch"],
      ],
      questions: [
        ["allowed", "npm test"],
        ["allowed", "Fix the typo"],
      ],
      outcome: "incomplete",
    },
  },
  {
    name: "a denial, and then an error",
    steps: [tool("a", { title: "Push" }), ask("a"), change("a", { status: "failed" })],
    approve: "none",
    end: { error: { code: 1 } },
    expected: { tools: [["failed", "Push"]], questions: [["denied", "Push"]], outcome: "failed" },
  },
  {
    name: "every kind of update",
    steps: EVERY_KIND,
    expected: { tools: [["completed", "Every part"]], questions: [], outcome: "done" },
  },
];

const TRACES = fileURLToPath(new URL("../../../shared/traces/", import.meta.url));
export const HAS_TRACES = existsSync(TRACES);
export const TRACED_AGENTS = ["claude", "codex", "copilot", "gemini", "opencode", "qwen"];

/** All that a real agent sent and asked in its recorded turns, as one turn. */
export function traceOf(agent: string): Log {
  const steps: AgentStep[] = [];
  let isReplay = false;
  for (const line of readFileSync(`${TRACES}acp-${agent}.jsonl`, "utf8").trim().split("\n")) {
    const { msg, frame = msg } = JSON.parse(line);
    const { method, params: { sessionId: _, ...params } = {} } = frame ?? {};
    if (method === "session/load" || method === "session/prompt") isReplay = method === "session/load";
    else if (method === "session/update" && !isReplay) steps.push({ update: params.update });
    else if (method === "session/request_permission" || method === "elicitation/create") {
      steps.push({ request: method, params });
    }
  }
  return { name: agent, steps };
}
