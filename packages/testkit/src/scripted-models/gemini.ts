import {
  INPUT_TOKENS,
  type ModelApi,
  OUTPUT_TOKENS,
  type ScriptedModelItem,
  sendJson,
  startEvents,
  systemItems,
  textOf,
  wholeText,
} from "./model-api.js";

interface Message {
  role?: string;
  parts: { text?: string; inlineData?: unknown; functionResponse?: { response: unknown } }[];
}

interface Body {
  tools?: { functionDeclarations?: { name: string }[] }[];
  systemInstruction?: Message;
  contents: Message[];
  generationConfig?: { responseMimeType?: string };
}

const STATUS_NAMES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  429: "RESOURCE_EXHAUSTED",
};

/** One object satisfies all of Gemini CLI's checks that ask for JSON: its model router, and who speaks next. */
const VERDICT = {
  reasoning: "scripted",
  model_choice: "flash",
  complexity_reasoning: "scripted",
  complexity_score: 1,
  next_speaker: "user",
};

function itemsOf({ role, parts }: Message): ScriptedModelItem[] {
  if (role === "model") return [{ role, text: textOf(parts) }];
  return parts.map(({ text = "", inlineData, functionResponse }) => {
    if (functionResponse) return { role: "result", text: textOf(functionResponse.response) };
    return { role: inlineData ? "image" : "user", text };
  });
}

function chunk(part: object): Record<string, unknown> {
  return { candidates: [{ index: 0, content: { role: "model", parts: [part] } }] };
}

function lastChunk(part: object): Record<string, unknown> {
  return {
    candidates: [{ index: 0, content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: {
      promptTokenCount: INPUT_TOKENS,
      candidatesTokenCount: OUTPUT_TOKENS,
      totalTokenCount: INPUT_TOKENS + OUTPUT_TOKENS,
    },
  };
}

export const gemini: ModelApi<Body> = {
  path: /:(streamG|g)enerateContent$/,
  errorBody: (code, message) => ({ error: { code, message, status: STATUS_NAMES[code] ?? "INTERNAL" } }),
  read: ({ tools = [], systemInstruction, contents }, path) => ({
    model: /models\/([^:]+)/.exec(path)?.[1] ?? "",
    tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
    items: [...systemItems(systemInstruction?.parts), ...contents.flatMap(itemsOf)],
  }),

  async write(response, answer, { generationConfig }, path) {
    if (path.endsWith(":generateContent")) {
      const wantsJson = generationConfig?.responseMimeType === "application/json";
      return sendJson(
        response,
        200,
        lastChunk({ text: wantsJson ? JSON.stringify(VERDICT) : await wholeText(answer) }),
      );
    }
    const send = startEvents(response);
    const { thought, call, chunks } = answer;
    if (thought) send(chunk({ text: `**Thinking** ${thought}`, thought: true }));
    for await (const text of chunks) send(chunk({ text }));
    send(
      lastChunk(
        call ? { functionCall: { name: call.name, args: call.input }, thoughtSignature: "c2ln" } : { text: "" },
      ),
    );
    response.end();
  },
};
