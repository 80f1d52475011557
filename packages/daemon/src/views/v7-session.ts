/** A session in the shapes that Prime's clients read. Fields that mean nothing for an ACP agent have neutral values. */
import type { Message, PermissionRequest, SessionState, SessionSummary } from "@holdfast/protocol";
import type { StoredSession } from "@holdfast/store";
import { runningPrompt } from "../decisions/draft.js";

/** A conversation's messages at one place in the log. */
export interface Conversation {
  messages: Message[];
  streamingMessage?: Message;
}

function sharedFields(model: StoredSession, conversation?: Conversation): SessionState & { activeSessionId: string } {
  const { record, prompts } = model;
  const isStreaming = runningPrompt(model) !== undefined;
  return {
    activeSessionId: record.id,
    sessionId: record.conversation.id,
    ...(record.name !== null && { sessionName: record.name }),
    cwd: record.cwd,
    thinkingLevel: "off",
    isStreaming,
    isCompacting: false,
    isBashRunning: false,
    // Counting means reading the whole log, which a list or a slim snapshot must not cost.
    ...(conversation && { messageCount: conversation.messages.length }),
    sessionActions: { queuedCount: prompts.length - Number(isStreaming), steering: [], followUps: [] },
  };
}

export function summaryOf(model: StoredSession, conversation?: Conversation): SessionSummary {
  const { record, prompts } = model;
  return {
    id: record.id,
    lifecycle: record.conversation.prompted ? "live" : "draft",
    activity: prompts.length > 0 ? "working" : "idle",
    isSessionActive: prompts.length > 0,
    created: record.createdAt,
    lastActivityAt: record.lastOutputAt ?? record.createdAt,
    ...sharedFields(model, conversation),
    ...(conversation?.streamingMessage && { streamingMessage: conversation.streamingMessage }),
  };
}

export function stateOf(model: StoredSession, conversation?: Conversation): SessionState {
  return {
    ...sharedFields(model, conversation),
    serviceTier: "default",
    availableThinkingLevels: ["off"],
    retryAttempt: 0,
    steeringMode: "one-at-a-time",
    followUpMode: "one-at-a-time",
    leafId: null,
    autoCompactionEnabled: false,
    compactionCount: 0,
    scopedModels: [],
    activeToolNames: [],
  };
}

/** What a `select` calls each option. Names that repeat are numbered, so that an answer means one option only. */
export function optionLabels({ options }: PermissionRequest): string[] {
  const names = options.map(({ name }) => name);
  return new Set(names).size === names.length ? names : names.map((name, index) => `${index + 1}. ${name}`);
}

/** A permission request as the fields of an `extension_ui_request`. */
export function selectOf(request: PermissionRequest): { id: string; method: string; payload: Record<string, unknown> } {
  const title = request.toolCall.title ?? "Allow this tool call?";
  return { id: request.requestId, method: "select", payload: { title, options: optionLabels(request), request } };
}
