import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { PassThrough, Readable, Writable } from "node:stream";
import { client, ndJsonStream } from "@agentclientprotocol/sdk";
import { type AgentStep, agentScript, type ScriptedAgentOptions } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";
import { CLI, jsonLines, type sandbox } from "../cli/sandbox.js";
import { withAgent } from "../cli/with-agent.js";
import { schemaViolations } from "./schema.js";

/** A sandbox with a scripted agent, in which `editor()` runs `holdfast acp` under the ACP SDK's client. */
export function rig(options?: ScriptedAgentOptions) {
  const box = withAgent(options);
  const editor = (flags = ["--agent", box.agent.commandLine], capabilities = {}) =>
    startEditor(box, flags, capabilities);
  const status = async (session: string) => (await box.json(["status", session]))[0];
  return { ...box, editor, status };
}

/** Every frame that it is sent is held to the schema when the test ends. */
export async function startEditor(
  { root, project, env }: ReturnType<typeof sandbox>,
  flags: string[],
  clientCapabilities: object,
) {
  const child = spawn(process.execPath, [CLI, "acp", ...flags], { cwd: root, env });
  const closed = once(child, "close");
  const raw = { sent: [] as Buffer[], received: [] as Buffer[], stderr: [] as Buffer[] };
  const frames = (side: "sent" | "received") => jsonLines(Buffer.concat(raw[side]).toString());
  const [input, output] = [new PassThrough(), new PassThrough()];
  const news = new EventEmitter();
  input
    .on("data", (bytes) => raw.sent.push(bytes))
    .pipe(child.stdin)
    .on("error", () => {});
  child.stderr.on("data", (bytes) => raw.stderr.push(bytes));
  child.stdout.on("data", (bytes) => raw.received.push(bytes) && news.emit("news")).pipe(output);
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
    expect(schemaViolations(frames("received"), frames("sent"))).toEqual([]);
    expect(Buffer.concat(raw.stderr).toString()).toBe("");
  });

  const questions = [];
  const queue = ({ params, signal }) =>
    new Promise((answer) => {
      const withdrawn = once(signal, "abort");
      questions.push({ params, answer, withdrawn });
      news.emit("news");
    });
  const { agent: peer } = client({ name: "editor" })
    .onNotification("session/update", () => {})
    .onRequest("session/request_permission", queue)
    .onRequest("elicitation/create", queue)
    .connect(ndJsonStream(Writable.toWeb(input), Readable.toWeb(output)));
  await peer.request("initialize", { protocolVersion: 1, clientCapabilities });

  async function until(isMet: () => unknown) {
    while (!isMet()) await once(news, "news");
  }
  const updates = () => frames("received").flatMap(({ params }) => params?.update ?? []);
  const text = (kind = "agent_message_chunk") =>
    updates()
      .map(({ sessionUpdate, content }) => (sessionUpdate === kind ? content.text : ""))
      .join("");
  const place = { cwd: project, mcpServers: [] };
  return {
    pid: child.pid,
    peer,
    frames,
    updates,
    text,
    until,
    create: (params = {}) => peer.request("session/new", { ...place, ...params }),
    load: (sessionId: string, params = {}) => peer.request("session/load", { ...place, sessionId, ...params }),
    prompt(sessionId: string, prompt: string | AgentStep[], ...more: object[]) {
      const text = typeof prompt === "string" ? prompt : agentScript(prompt);
      const response = peer.request("session/prompt", { sessionId, prompt: [{ type: "text", text }, ...more] });
      // Some tests kill the editor under it.
      response.catch(() => {});
      return response;
    },
    cancel: (sessionId: string) => peer.notify("session/cancel", { sessionId }),
    /** The next permission request or form. */
    question: () => until(() => questions.length > 0).then(() => questions.shift()),
    kill: () => child.kill("SIGKILL") && closed,
    /** Closes its stdin, and gives the exit code. */
    leave: () => input.end() && closed.then(([code]) => code),
  };
}

export function choose(optionId: string) {
  return { outcome: { outcome: "selected", optionId } };
}
