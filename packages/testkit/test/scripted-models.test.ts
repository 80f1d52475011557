import { startScriptedModels } from "@holdfast/testkit";
import { describe, expect, onTestFinished, test } from "vitest";

const user = (content) => ({ role: "user", content });

/** For each API: its path, a request with a shell tool, and what one event adds to the text or calls. */
const APIS = {
  "Anthropic Messages": {
    path: "/v1/messages?beta=true",
    body: (text) => ({ model: "m", stream: true, tools: [{ name: "bash" }], messages: [user(text)] }),
    text: (event) => event.delta?.text,
    input: (event) => event.delta?.partial_json,
  },
  "OpenAI Responses": {
    path: "/v1/responses",
    body: (text) => ({ model: "m", tools: [{ type: "function", name: "bash" }], input: [user(text)] }),
    text: (event) => event.delta,
    input: (event) => event.item?.arguments,
  },
  "OpenAI Chat Completions": {
    path: "/v1/chat/completions",
    body: (text) => ({ model: "m", stream: true, tools: [{ function: { name: "bash" } }], messages: [user(text)] }),
    text: (event) => event.choices[0].delta.content,
    input: (event) => event.choices[0].delta.tool_calls?.[0].function.arguments,
  },
  Gemini: {
    path: "/v1beta/models/m:streamGenerateContent?alt=sse",
    body: (text) => ({
      tools: [{ functionDeclarations: [{ name: "bash" }] }],
      contents: [{ role: "user", parts: [{ text }] }],
    }),
    text: (event) => event.candidates[0].content.parts[0].text,
    input: (event) => JSON.stringify(event.candidates[0].content.parts[0].functionCall?.args),
  },
};

async function start({ path, body }) {
  const models = await startScriptedModels();
  onTestFinished(() => models.dispose());
  const post = (json, signal?) => fetch(models.url + path, { method: "POST", body: JSON.stringify(json), signal });
  return { models, post, ask: (text, signal?) => post(body(text), signal) };
}

async function joined(response, pick) {
  const events = [...(await response.text()).matchAll(/^data: (\{.*)$/gm)];
  return events.map(([, json]) => pick(JSON.parse(json)) ?? "").join("");
}

describe.each(Object.entries(APIS))("%s", (_name, api) => {
  test.each([
    ["hello", "echo: hello"],
    ["@@say one\\ntwo @@say later", "one\ntwo"],
    ["@@slow 2", "0 1 "],
    ["@@info", "model=m images=0"],
  ])("answers %s", async (prompt, answer) => {
    const { ask } = await start(api);
    expect(await joined(await ask(prompt), api.text)).toBe(answer);
  });

  test("calls the shell tool", async () => {
    const { ask } = await start(api);
    expect(JSON.parse(await joined(await ask("@@run ls -l"), api.input))).toMatchObject({ command: "ls -l" });
  });

  test("holds an answer at a gate, and sees the agent hang up", async () => {
    const { models, ask } = await start(api);
    const cancel = new AbortController();
    await ask("@@gate g", cancel.signal);
    const request = await models.reached("g");
    expect(request).toMatchObject({ model: "m", tools: ["bash"], items: [{ role: "user", text: "@@gate g" }] });
    cancel.abort();
    await request.closed;

    const response = await ask("@@gate g");
    models.open("g");
    expect(await joined(response, api.text)).toBe("before after");
  });

  test.each([
    ["@@fail 429", 429, "rate limit"],
    ["@@fail 200", 400, "not an HTTP status"],
    ["@@slow many", 400, "not a whole number"],
    ["@@sya hello", 400, 'no step "sya"'],
    ["@@call bash {", 400, "JSON"],
  ])("refuses %s with its cause", async (prompt, status, cause) => {
    const { ask } = await start(api);
    const response = await ask(prompt);
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(cause)]);
  });
});

test("the history decides which step is next", async () => {
  const api = APIS["OpenAI Chat Completions"];
  const { post } = await start(api);
  const answer = async (messages, more = {}) => joined(await post({ ...api.body(""), messages, ...more }), api.text);
  const toolRound = [{ role: "assistant" }, { role: "tool", content: "a.txt" }];

  expect(await answer([user("@@run ls @@say done"), ...toolRound])).toBe("done");
  expect(await answer([user("@@run ls"), ...toolRound])).toBe("result: a.txt");
  expect(await answer([user("@@fail 500"), user("again")])).toBe("echo: again");
  expect(await answer([user("heron"), user("@@recall heron")])).toBe("recall heron: yes");
  expect(await answer([user("otter"), user("@@recall heron")])).toBe("recall heron: no");
  expect(await answer([user("@@fail 500")], { tools: [] })).toBe("Scripted side answer");
});
