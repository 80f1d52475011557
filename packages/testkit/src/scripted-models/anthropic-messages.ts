import {
  type Content,
  INPUT_TOKENS,
  type ModelApi,
  newId,
  OUTPUT_TOKENS,
  partsOf,
  type ScriptedModelItem,
  sendJson,
  startEvents,
  systemItems,
  textOf,
  typedError,
  wholeText,
} from "./model-api.js";

interface Message {
  role: string;
  content: Content<{ content?: unknown }>;
}

interface Body {
  model: string;
  stream?: boolean;
  tools?: { name: string }[];
  system?: Content;
  messages: Message[];
}

function itemsOf({ role, content }: Message): ScriptedModelItem[] {
  if (role !== "user") return [{ role: role === "assistant" ? "model" : "system", text: textOf(content) }];
  return partsOf(content).map((part) => {
    if (part.type === "tool_result") return { role: "result", text: textOf(part.content ?? "") };
    return { role: part.type === "text" ? "user" : "image", text: part.text ?? "" };
  });
}

export const anthropicMessages: ModelApi<Body> = {
  path: /\/messages$/,
  errorBody: typedError,
  read: ({ model, tools = [], system, messages }) => ({
    model,
    tools: tools.map(({ name }) => name),
    items: [...systemItems(system), ...messages.flatMap(itemsOf)],
  }),

  async write(response, answer, { model, stream }) {
    const usage = { input_tokens: INPUT_TOKENS, output_tokens: 1 };
    const message = {
      id: newId("msg"),
      type: "message",
      role: "assistant",
      model,
      content: [],
      stop_reason: null,
      usage,
    };
    if (!stream) {
      const content = [{ type: "text", text: await wholeText(answer) }];
      return sendJson(response, 200, { ...message, content, stop_reason: "end_turn" });
    }
    const send = startEvents(response);
    let index = 0;
    const start = (block: object): void => send({ type: "content_block_start", index, content_block: block });
    const add = (delta: object): void => send({ type: "content_block_delta", index, delta });
    const stop = (): void => send({ type: "content_block_stop", index: index++ });
    const { thought, call, chunks } = answer;

    send({ type: "message_start", message });
    if (thought) {
      start({ type: "thinking", thinking: "" });
      add({ type: "thinking_delta", thinking: thought });
      add({ type: "signature_delta", signature: "c2ln" });
      stop();
    }
    if (call) {
      start({ type: "tool_use", id: newId("toolu"), name: call.name, input: {} });
      add({ type: "input_json_delta", partial_json: JSON.stringify(call.input) });
    } else {
      start({ type: "text", text: "" });
      for await (const text of chunks) add({ type: "text_delta", text });
    }
    stop();
    send({
      type: "message_delta",
      delta: { stop_reason: call ? "tool_use" : "end_turn" },
      usage: { output_tokens: OUTPUT_TOKENS },
    });
    send({ type: "message_stop" });
    response.end();
  },
};
