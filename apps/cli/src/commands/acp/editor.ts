import {
  type AgentContext,
  type CreateElicitationRequest,
  methods,
  type RequestPermissionRequest,
  type SessionUpdate,
} from "@agentclientprotocol/sdk";
import type { PermissionAnswer, PermissionRequest } from "@holdfast/agent-connection";

/** The editor, as one session speaks to it. */
export class Editor {
  constructor(
    private readonly peer: AgentContext,
    private readonly sessionId: string,
    private readonly showsForms: boolean,
  ) {}

  /** Resolves once it is written, so a slow editor holds back the log's reader and nothing piles up here. */
  show(update: SessionUpdate): Promise<void> {
    return this.peer.notify(methods.client.session.update, { sessionId: this.sessionId, update });
  }

  /** Holdfast's own words. It never rejects: with the editor gone, there is nobody to tell. */
  note(text: string): Promise<void> {
    return this.show(noteOf(text)).catch(() => {});
  }

  /** Gives `cancelled` if the user chose nothing. `signal` withdraws the question. */
  async ask(request: PermissionRequest, signal: AbortSignal): Promise<PermissionAnswer | "cancelled"> {
    const { peer, sessionId } = this;
    const { form, toolCall, options } = request;
    const until = { cancellationSignal: signal, stopWaitingOnCancel: true };
    if (!form) {
      const params: RequestPermissionRequest = { sessionId, toolCall, options };
      const { outcome } = await peer.request(methods.client.session.requestPermission, params, until);
      return outcome.outcome === "selected" ? { optionId: outcome.optionId } : "cancelled";
    }
    if (!this.showsForms) throw new Error("This editor shows no forms.");
    const params: CreateElicitationRequest = {
      sessionId,
      mode: "form",
      message: form.message,
      requestedSchema: form.schema,
    };
    const response = await peer.request(methods.client.elicitation.create, params, until);
    if (response.action === "accept") return { content: response.content ?? {} } as PermissionAnswer;
    return response.action === "decline" ? "deny" : "cancelled";
  }
}

export function noteOf(text: string): SessionUpdate {
  return { sessionUpdate: "agent_message_chunk", content: { type: "text", text: `\n\n[Holdfast] ${text}\n\n` } };
}
