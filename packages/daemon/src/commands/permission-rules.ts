import type { ToolInput } from "@holdfast/agents";
import { narrowestRules, type ToolCall } from "@holdfast/permissions";
import type { PermissionRuleCommands, RuleSubject } from "@holdfast/protocol";
import { contextOf, verdictOn } from "../decisions/verdict.js";
import { Refusal } from "../refusal.js";
import { FILES } from "../sessions/files.js";
import { statusOf } from "../views/status.js";
import { checkedRules } from "./checked-rules.js";
import { type Handlers, mutation } from "./handler.js";

/** A subject is no agent's tool, so it has its own way to name one of MCP. */
const SUBJECT_INPUT: ToolInput = { mcp: { marker: "name", server: "rawInput.server", tool: "rawInput.tool" } };

function toolOf(subject: RuleSubject): ToolCall {
  const { command, kind, path, url, tool } = subject as Record<string, unknown>;
  if (typeof command === "string") return { kind: "execute", rawInput: { command } };
  if (kind === "mcp") {
    const [server, ...rest] = String(tool).split("/");
    return { kind: "other", name: "mcp", rawInput: { server, tool: rest.join("/") || undefined } };
  }
  return kind === "fetch" ? { kind, rawInput: { url } } : { kind, rawInput: { path }, locations: [{ path }] };
}

export const permissionRuleHandlers: Handlers<keyof PermissionRuleCommands> = {
  change_rules: mutation(
    ({ host, command: { activeSessionId, add, remove } }) =>
      host.registry.get(activeSessionId).apply({ type: "change_rules", add: checkedRules(add), remove }),
    ({ host, command }) => statusOf(host.registry.get(command.activeSessionId)),
  ),
  explain_rules: {
    answer({ host, command }) {
      const { model } = host.registry.get(command.activeSessionId);
      const context = { ...contextOf(model, FILES), input: SUBJECT_INPUT };
      const { effect, rule, approve, reason } = verdictOn(model.record, undefined, toolOf(command.subject), context);
      return { effect, rule, approve, reason };
    },
  },
  suggest_rules: {
    answer({ host, command }) {
      const { model } = host.registry.get(command.activeSessionId);
      const request = model.permissions.find((open) => open.request.requestId === command.requestId)?.request;
      if (!request) throw new Refusal("unknown_permission");
      if (request.form) return { rules: [], reason: "No rule fills in a form." };
      const context = contextOf(model, FILES);
      const { rules = [], reason } = narrowestRules(request.toolCall, context);
      // Doubt wins over any allow rule, so one that was saved would change nothing.
      const verdict = verdictOn(model.record, undefined, request.toolCall, context);
      return verdict.isDoubtful && !reason ? { rules: [], reason: verdict.reason } : { rules: [...rules], reason };
    },
  },
};
