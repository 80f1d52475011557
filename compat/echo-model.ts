import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface EchoModel {
  baseUrl: string;
  /** The last message of each request so far. */
  prompts(): string[];
  close(): void;
}

/** An OpenAI-style chat server on loopback that says back the last message, and keeps a record. */
export async function startEchoModel(): Promise<EchoModel> {
  const prompts: string[] = [];
  const server = createServer(async (request, response) => {
    if (request.url !== "/v1/chat/completions") return void response.writeHead(404).end();
    const { messages } = (await json(request)) as { messages: { content: string | { text?: string }[] }[] };
    const last = messages.at(-1)?.content ?? "";
    const content = typeof last === "string" ? last : last.map(({ text }) => text ?? "").join("");
    prompts.push(content);
    const chunk = { id: "echo", choices: [{ index: 0, delta: { content }, finish_reason: "stop" }] };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    prompts: () => prompts,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
