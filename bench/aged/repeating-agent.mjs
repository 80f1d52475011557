// An ACP agent whose tool prints as many lines as the prompt's number says, and sends all of them again after each.
// Any other prompt gets an empty turn.
import { createInterface } from "node:readline";

/** @param {object} message */
const send = (message) =>
  new Promise((resolve) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`, resolve));
/** @type {(sessionUpdate: string, fields: object) => Promise<unknown>} */
const update = (sessionUpdate, fields) =>
  send({
    method: "session/update",
    params: { sessionId: "only", update: { sessionUpdate, toolCallId: "build", ...fields } },
  });

/** @param {number} lines */
async function runTool(lines) {
  await update("tool_call", { title: "Build", kind: "execute", status: "in_progress" });
  let text = "";
  for (let line = 1; line <= lines; line++) {
    text += `${`Compiled module ${line} `.padEnd(79, ".")}\n`;
    const content = [{ type: "content", content: { type: "text", text } }];
    await update("tool_call_update", { status: line < lines ? "in_progress" : "completed", content });
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") await send({ id, result: { protocolVersion: 1 } });
  if (method === "session/new") await send({ id, result: { sessionId: "only" } });
  if (method === "session/prompt") {
    const lines = Number(params.prompt[0].text);
    if (lines > 0) await runTool(lines);
    await send({ id, result: { stopReason: "end_turn" } });
  }
}
