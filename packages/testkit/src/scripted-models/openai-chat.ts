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
  textOf,
  typedError,
  wholeText,
} from "./model-api.js";

interface Message {
  role: string;
  content?: Content;
}

interface Body {
  model: string;
  stream?: boolean;
  tools?: { function?: { name: string }; custom?: { name: string } }[];
  messages: Message[];
}

const ROLES: Record<string, ScriptedModelItem["role"]> = { assistant: "model", tool: "result" };

function itemsOf({ role, content }: Message): ScriptedModelItem[] {
  if (role !== "user") return [{ role: ROLES[role] ?? "system", text: textOf(content ?? "") }];
  return partsOf(content).map(({ type, text = "" }) => ({ role: type === "image_url" ? "image" : "user", text }));
}

export const openaiChat: ModelApi<Body> = {
  path: /\/chat\/completions$/,
  errorBody: typedError,
  read: ({ model, tools = [], messages }) => ({
    model,
    tools: tools.flatMap((tool) => (tool.function ?? tool.custom)?.name ?? []),
    items: messages.flatMap(itemsOf),
  }),

  async write(response, answer, { model, stream }) {
    const { thought, call, chunks } = answer;
    const head = { id: newId("chat"), created: 1, model };
    const usage = {
      prompt_tokens: INPUT_TOKENS,
      completion_tokens: OUTPUT_TOKENS,
      total_tokens: INPUT_TOKENS + OUTPUT_TOKENS,
    };
    const tool_calls = call && [
      {
        index: 0,
        id: newId("call"),
        type: "function",
        function: { name: call.name, arguments: JSON.stringify(call.input) },
      },
    ];
    const finish_reason = call ? "tool_calls" : "stop";
    if (!stream) {
      const message = { role: "assistant", content: await wholeText(answer), tool_calls };
      return sendJson(response, 200, {
        ...head,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason }],
        usage,
      });
    }
    const send = startEvents(response);
    const chunkHead = { ...head, object: "chat.completion.chunk" };
    const add = (delta: object): void => send({ ...chunkHead, choices: [{ index: 0, delta, finish_reason: null }] });

    add({ role: "assistant", content: "" });
    if (thought) add({ reasoning_content: thought });
    if (tool_calls) add({ tool_calls });
    for await (const content of chunks) add({ content });
    send({ ...chunkHead, choices: [{ index: 0, delta: {}, finish_reason }], usage });
    response.end("data: [DONE]\n\n");
  },
};
