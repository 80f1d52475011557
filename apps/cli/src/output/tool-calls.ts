import type { ContentBlock, PermissionRequest, SessionUpdate } from "@holdfast/agent-connection";
import { fieldsOf } from "../json.js";
import { promptOf } from "./event-text.js";
import { asText, oneLine } from "./text.js";

export type ToolCall = PermissionRequest["toolCall"];

/** A turn's running tools. Each update tells only what has changed. */
export class ToolCalls {
  readonly #running = new Map<string, ToolCall>();
  #prompt = "";

  get running(): ToolCall[] {
    return [...this.#running.values()].filter((tool) => !this.#isPrompt(tool));
  }

  beginTurn(prompt: readonly ContentBlock[]): void {
    this.#prompt = promptOf(prompt);
  }

  /** Gives the tool that `update` ends, if it is worth telling. */
  take(update: SessionUpdate): ToolCall | undefined {
    if (update.sessionUpdate !== "tool_call" && update.sessionUpdate !== "tool_call_update") return undefined;
    const tool = this.complete(update);
    if (tool.status !== "completed" && tool.status !== "failed") {
      this.#running.set(tool.toolCallId, tool);
      return undefined;
    }
    this.#running.delete(tool.toolCallId);
    return tool.status === "failed" || !this.#isPrompt(tool) ? tool : undefined;
  }

  /** `update` with all that is known of its tool. */
  complete(update: ToolCall): ToolCall {
    const told = Object.entries(update).filter(([, value]) => value != null);
    return { ...this.#running.get(update.toolCallId), ...Object.fromEntries(told), toolCallId: update.toolCallId };
  }

  /** Gives the tools that never ended. */
  endTurn(): ToolCall[] {
    const { running } = this;
    this.#running.clear();
    return running;
  }

  /** The shell agent's one tool is the prompt itself. */
  #isPrompt({ rawInput }: ToolCall): boolean {
    return fieldsOf(rawInput).command === this.#prompt;
  }
}

export function toolTitle({ title, toolCallId }: ToolCall): string {
  return oneLine(asText(title ?? toolCallId));
}

export function exitSuffix({ rawOutput }: ToolCall): string {
  const { exitCode } = fieldsOf(rawOutput);
  return typeof exitCode === "number" && exitCode !== 0 ? ` (exit ${exitCode})` : "";
}

export function planEntries(entries: unknown): { text: string; status: unknown }[] {
  const list = Array.isArray(entries) ? entries.map(fieldsOf) : [];
  return list.map(({ content, status }) => ({ text: oneLine(asText(content)), status }));
}
