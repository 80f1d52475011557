import {
  type Content,
  INPUT_TOKENS,
  type ModelApi,
  newId,
  OUTPUT_TOKENS,
  partsOf,
  type ScriptedModelItem,
  startEvents,
  systemItems,
  type ToolCall,
  textOf,
  typedError,
} from "./model-api.js";

interface Tool {
  type: string;
  name?: string;
  tools?: Tool[];
}

interface InputItem {
  type?: string;
  role?: string;
  content?: Content<{ encrypted_content?: string }>;
  arguments?: unknown;
  input?: unknown;
  output?: unknown;
  tools?: Tool[];
}

interface Body {
  model: string;
  tools?: Tool[];
  instructions?: string;
  input: string | InputItem[];
}

function itemsOf(item: InputItem): ScriptedModelItem[] {
  const { type = "", role, content } = item;
  if (type.endsWith("_output")) return [{ role: "result", text: textOf(item.output ?? item.tools) }];
  if (type.endsWith("_call") || role === "assistant")
    return [{ role: "model", text: textOf(content ?? item.arguments ?? item.input) }];
  if (role !== "user" && type !== "agent_message") return systemItems(content);
  return partsOf(content).map((part) => ({
    role: part.type === "input_image" ? "image" : "user",
    text: part.text ?? part.encrypted_content ?? "",
  }));
}

function namesOf({ type, name = type, tools = [] }: Tool): string[] {
  return type === "namespace" ? tools.map((tool) => `${name}.${tool.name}`) : [name];
}

function callItem({ name, input }: ToolCall): object {
  const call_id = newId("call");
  if (typeof input === "string") return { type: "custom_tool_call", id: newId("ctc"), call_id, name, input };
  if (name === "tool_search") return { type: "tool_search_call", call_id, execution: "client", arguments: input };
  const [tool, namespace] = name.split(".").reverse();
  return { type: "function_call", id: newId("fc"), call_id, name: tool, namespace, arguments: JSON.stringify(input) };
}

export const openaiResponses: ModelApi<Body> = {
  path: /\/responses$/,
  errorBody: typedError,

  read({ model, tools = [], instructions, input }) {
    const items = typeof input === "string" ? [{ role: "user", content: input }] : input;
    const added = items.flatMap((item: InputItem) => (item.type === "additional_tools" ? (item.tools ?? []) : []));
    return {
      model,
      tools: [...tools, ...added].flatMap(namesOf),
      items: [...systemItems(instructions), ...items.flatMap(itemsOf)],
    };
  },

  async write(response, { thought, call, chunks }) {
    const send = startEvents(response);
    const sendItem = (stage: string, item: object): void =>
      send({ type: `response.output_item.${stage}`, output_index: 0, item });
    const id = newId("resp");

    send({ type: "response.created", response: { id } });
    if (thought) {
      const reasoning = { type: "reasoning", id: newId("rs"), summary: [] };
      sendItem("added", reasoning);
      send({ type: "response.reasoning_summary_text.delta", item_id: reasoning.id, summary_index: 0, delta: thought });
      sendItem("done", { ...reasoning, summary: [{ type: "summary_text", text: thought }] });
    }
    if (call) sendItem("done", callItem(call));
    else {
      const message = { type: "message", id: newId("msg"), role: "assistant", content: [] };
      let text = "";
      sendItem("added", message);
      for await (const delta of chunks) {
        text += delta;
        send({ type: "response.output_text.delta", item_id: message.id, output_index: 0, content_index: 0, delta });
      }
      sendItem("done", { ...message, content: [{ type: "output_text", text }] });
    }
    const usage = {
      input_tokens: INPUT_TOKENS,
      output_tokens: OUTPUT_TOKENS,
      total_tokens: INPUT_TOKENS + OUTPUT_TOKENS,
    };
    send({ type: "response.completed", response: { id, usage } });
    response.end();
  },
};
