import type * as sdk from "@holdfast/agent-connection";
import { outcomeOf } from "../session/translate.js";
import type { PylonEvent } from "../session/types.js";
import { fieldsOf, listOf } from "./agent-content.js";
import type { Transcript } from "./transcript.js";

/**
 * Fills a transcript where there is no log: from a snapshot, then from live events. Nothing orders the two if they
 * cross, and events lack tools' output, so the messages are read again whenever a turn has ended.
 */
export class MessageHistory {
  readonly #transcript: Transcript;
  #heard = 0;
  #wasReplaced = false;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  takeSnapshot({ state, messages, streamingMessage }: sdk.ConnectionSnapshot): void {
    this.#heard++;
    this.#rebuild(streamingMessage ? [...messages, streamingMessage] : messages, state.isStreaming);
  }

  hear(event: PylonEvent, readMessages: () => Promise<sdk.Message[]> | undefined): void {
    if (event.type === "reset") this.#wasReplaced ||= event.cause === "replaced";
    else if (event.type === "turn_started") this.#transcript.startTurn(event.text, false);
    else if (event.type === "update") this.#transcript.update(fieldsOf(event.update));
    else if (event.type === "turn_ended") this.#transcript.endTurn(event.outcome);
    else return;
    const heard = ++this.#heard;
    if (event.type !== "turn_ended") return;
    readMessages()?.then(
      (messages) => this.#heard === heard && this.#rebuild(messages, false),
      // The next attach brings a snapshot.
      () => {},
    );
  }

  #rebuild(messages: readonly sdk.Message[], isStreaming: boolean): void {
    const transcript = this.#transcript;
    transcript.clear();
    if (this.#wasReplaced)
      transcript.note({ tone: "break", text: "Fresh start: this daemon keeps no earlier conversation" });
    for (const [index, message] of messages.entries()) {
      this.#take(message);
      const next = messages[index + 1];
      if (next ? next.role === "user" : !isStreaming) transcript.endTurn(outcomeOf([message]));
    }
  }

  #take({ role, content, toolCallId, isError }: sdk.Message): void {
    const transcript = this.#transcript;
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : listOf(content);
    if (role === "user") transcript.startTurn(blocks, false);
    else if (role === "toolResult") {
      const output = blocks.map((block) => ({ type: "content", content: block }));
      transcript.update({
        sessionUpdate: "tool_call_update",
        toolCallId,
        status: isError ? "failed" : "completed",
        content: output,
      });
    } else if (role === "assistant") {
      for (const block of blocks) {
        const { type, id, name, thinking, arguments: rawInput } = fieldsOf(block);
        if (type === "toolCall")
          transcript.update({
            sessionUpdate: "tool_call",
            toolCallId: id,
            title: name,
            status: "in_progress",
            rawInput,
          });
        else if (type === "thinking")
          transcript.update({ sessionUpdate: "agent_thought_chunk", content: { type: "text", text: thinking } });
        else transcript.update({ sessionUpdate: "agent_message_chunk", content: block });
      }
    }
  }
}
