import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { numberedText } from "@holdfast/testkit";

const textOf = ({ content }) => (Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : content);

/**
 * An OpenAI-style chat server on loopback. The last user message is its script:
 *
 * - `stream N` says N numbered chunks.
 * - `hold` says `before `, and says `after` only when `release()` is called.
 * - `run COMMAND` calls the shell tool, and then says `result: ` and the tool's output.
 * - `recall` says the earlier user messages that it was sent, as JSON.
 * - Anything else is echoed.
 */
export async function startModel() {
  const held = [];
  let calls = 0;

  async function answer(request, response) {
    const { messages, tools } = await json(request);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const send = (delta, finish_reason = null) => {
      const chunk = { id: "scripted", object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] };
      response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    };
    const finish = (delta, reason = "stop") => {
      send(delta);
      send({}, reason);
      response.end("data: [DONE]\n\n");
    };
    const prompts = messages.filter(({ role }) => role === "user").map(textOf);
    const [, verb, rest] = /^(\S*) ?(.*)$/s.exec(prompts.at(-1));

    // OpenCode asks for a session's title with no tools.
    if (!tools?.length) return finish({ content: "Title" });
    if (messages.at(-1).role === "tool") return finish({ content: `result: ${textOf(messages.at(-1))}` });
    if (verb === "recall") return finish({ content: JSON.stringify(prompts.slice(0, -1)) });
    if (verb === "stream") {
      for (let index = 0; index < Number(rest); index++) send({ content: numberedText(1, index) });
      return finish({});
    }
    if (verb === "hold") {
      held.push({ release: () => finish({ content: "after" }), closed: once(response, "close") });
      return send({ content: "before " });
    }
    if (verb === "run") {
      const call = { name: "bash", arguments: JSON.stringify({ command: rest, description: "Scripted" }) };
      return finish(
        { tool_calls: [{ index: 0, id: `call_${++calls}`, type: "function", function: call }] },
        "tool_calls",
      );
    }
    finish({ content: prompts.at(-1) });
  }

  const server = createServer((request, response) => {
    if (request.method === "POST" && request.url === "/v1/chat/completions") void answer(request, response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    release: () => held.at(-1).release(),
    /** Resolves when the request that was last held has ended, at either end. */
    heldRequestEnded: () => held.at(-1).closed,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
