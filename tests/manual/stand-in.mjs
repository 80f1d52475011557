// An ACP agent that stands in for a real one. It takes the manual's prompts as they are written, and asks before each tool.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const OPTIONS = ["allow_once", "reject_once"].map((kind) => ({ optionId: kind, name: kind, kind }));
const MODES = {
  currentModeId: "default",
  availableModes: ["default", "plan", "read-only"].map((id) => ({ id, name: id })),
};
const sessionId = "stand-in";
const answers = new Map();
let cwd;

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (update) => send({ method: "session/update", params: { sessionId, update } });

async function isAllowed(title, tool) {
  const id = answers.size;
  const toolCall = { toolCallId: `tool-${id}`, title, ...tool };
  update({ sessionUpdate: "tool_call", ...toolCall });
  send({ id, method: "session/request_permission", params: { sessionId, toolCall, options: OPTIONS } });
  const { outcome } = await new Promise((resolve) => answers.set(id, resolve));
  const allowed = outcome.optionId === "allow_once";
  update({
    sessionUpdate: "tool_call_update",
    toolCallId: toolCall.toolCallId,
    status: allowed ? "completed" : "failed",
  });
  return allowed;
}

/** A task is written to `src/work.txt`. One about tests first asks for three commands, and runs none. */
async function turn(task) {
  if (task.includes("failing tests"))
    for (const command of ["npm test", "git push", "npm install"])
      await isAllowed(command, { kind: "execute", rawInput: { command } });
  const path = join(cwd, "src", "work.txt");
  if (/^(Fix|Rewrite|Shorten|Make) /.test(task) && (await isAllowed("Edit", { kind: "edit", locations: [{ path }] }))) {
    mkdirSync(join(cwd, "src"), { recursive: true });
    writeFileSync(path, `${task}\n`);
  }
  update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: `Done: ${task}\n` } });
  return { stopReason: "end_turn" };
}

for await (const line of createInterface(process.stdin)) {
  const { id, method, params, result } = JSON.parse(line);
  if (!method) answers.get(id)(result);
  else if (method === "initialize") send({ id, result: { protocolVersion: 1 } });
  else if (method === "session/prompt") turn(params.prompt.at(-1).text).then((result) => send({ id, result }));
  else if (method === "session/new") {
    cwd = params.cwd;
    send({ id, result: { sessionId, modes: MODES } });
  } else if (id !== undefined) send({ id, result: {} });
}
