import { randomUUID } from "node:crypto";
import { constants } from "node:os";
import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import {
  type AgentContext,
  agent,
  methods,
  ndJsonStream,
  PROTOCOL_VERSION,
  type PromptResponse,
  RequestError,
  type SessionUpdate,
} from "@agentclientprotocol/sdk";
import { commandOf, titleOf } from "./prompt.js";
import { Shell } from "./shell.js";

/** Above the daemon's limit for a command, so that no prompt which it accepts can end the connection. */
const MAX_MESSAGE_BYTES = 65 * 1024 * 1024;
const STOP_SIGNALS = ["SIGHUP", "SIGINT", "SIGTERM"] as const;

interface Session {
  id: string;
  shell: Shell;
  send(update: SessionUpdate): Promise<void>;
}

interface Turn {
  cancel: AbortController;
  response: Promise<PromptResponse>;
}

/** Speaks ACP on stdio until the client leaves or the shell ends. Resolves with an exit code, once no child is left. */
export async function serveShell(): Promise<number> {
  let session: Session | undefined;
  let turn: Turn | undefined;
  let finish: (exitCode: number) => void;
  const finished = new Promise<number>((resolve) => {
    finish = resolve;
  });

  // A shell that exited is never replaced by an empty one: the agent exits too, after its last answer.
  async function exitAfterShell(exitCode: number): Promise<void> {
    await turn?.response.catch(() => {});
    await setImmediate();
    await writeStdout(new Uint8Array()).catch(() => {});
    if (connection.signal.aborted) return;
    process.stderr.write(`The shell exited with status ${exitCode}, and its directory and variables are gone.\n`);
    finish(exitCode);
  }

  const stdout = new WritableStream<Uint8Array>({ write: writeStdout });
  const stdin = Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>;
  const connection = agent({ name: "holdfast-shell" })
    .onRequest(methods.agent.initialize, () => ({ protocolVersion: PROTOCOL_VERSION, agentCapabilities: {} }))
    .onRequest(methods.agent.session.new, async ({ params, client }) => {
      if (session)
        throw invalidRequest("This agent already has its one shell. Start another agent for another session.");
      try {
        session = openSession(params.cwd, client);
        await session.shell.ready;
      } catch (error) {
        session = undefined;
        throw new RequestError(-32603, `The shell could not start in ${params.cwd}: ${(error as Error).message}`);
      }
      void session.shell.exited.then(exitAfterShell);
      return { sessionId: session.id };
    })
    .onRequest(methods.agent.session.prompt, async ({ params }) => {
      if (session?.id !== params.sessionId) throw invalidRequest("There is no such session. Send session/new first.");
      if (turn) throw invalidRequest("A command is still running. Wait for it, or cancel it.");
      const cancel = new AbortController();
      turn = { cancel, response: runTurn(session, commandOf(params.prompt), cancel.signal) };
      try {
        return await turn.response;
      } finally {
        turn = undefined;
      }
    })
    .onNotification(methods.agent.session.cancel, ({ params }) => {
      if (session?.id === params.sessionId) turn?.cancel.abort();
    })
    .connect(ndJsonStream(stdout, stdin, { maxMessageBytes: MAX_MESSAGE_BYTES }));

  void connection.closed.then(() => finish(0));
  for (const signal of STOP_SIGNALS) process.on(signal, () => finish(128 + constants.signals[signal]));
  // A failed write closes the connection, so a client that disconnects needs no other handling.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const exitCode = await finished;
  // A turn that the agent's own end cuts short must not be reported as completed.
  connection.close();
  await session?.shell.stop();
  return exitCode;
}

function openSession(cwd: string, client: AgentContext): Session {
  const id = randomUUID();
  const send = (update: SessionUpdate): Promise<void> =>
    client.notify(methods.client.session.update, { sessionId: id, update }).catch(() => {});
  const shell = new Shell(cwd, (text) =>
    send({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } }),
  );
  return { id, shell, send };
}

async function runTurn({ shell, send }: Session, command: string, cancel: AbortSignal): Promise<PromptResponse> {
  const toolCallId = randomUUID();
  await send({
    sessionUpdate: "tool_call",
    toolCallId,
    title: titleOf(command),
    kind: "execute",
    status: "in_progress",
    rawInput: { command },
  });
  const rawOutput = await shell.run(command, cancel);
  const status = rawOutput.exitCode === 0 ? "completed" : "failed";
  await send({ sessionUpdate: "tool_call_update", toolCallId, status, rawOutput });
  return { stopReason: cancel.aborted ? "cancelled" : "end_turn" };
}

function invalidRequest(message: string): RequestError {
  return new RequestError(-32600, message);
}

function writeStdout(bytes: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => process.stdout.write(bytes, (error) => (error ? reject(error) : resolve())));
}
