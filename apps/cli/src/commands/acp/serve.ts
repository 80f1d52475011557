import { Readable } from "node:stream";
import { type AnyMessage, agent, methods, ndJsonStream, type Stream } from "@agentclientprotocol/sdk";
import type { Context } from "../../context.js";
import { jsonLine } from "../../output/text.js";
import { EditorContext } from "./context.js";
import { Front } from "./front.js";
import { authenticateForEditor, authMethodsFor } from "./login.js";

/** Above the daemon's limit, so that a prompt which is too large gets its refusal and the connection stays. */
const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

/** Serves one editor until it leaves. Its sessions and their turns go on. */
export async function serve(context: Context): Promise<void> {
  if (process.stdin.isTTY) context.output.note("This command speaks ACP, and is for an editor to run. Ctrl-D ends it.");
  const shared = new EditorContext(context);
  const front = new Front(shared);
  const { initialize, session } = methods.agent;
  const connection = agent({ name: "holdfast" })
    .onRequest(initialize, async ({ params }) => ({
      ...front.initialize(params),
      authMethods: await authMethodsFor(shared, params),
    }))
    .onRequest(methods.agent.authenticate, ({ params }) => authenticateForEditor(shared, params))
    .onRequest(session.new, ({ params, client }) => front.create(params, client))
    .onRequest(session.list, ({ params }) => front.list(params))
    .onRequest(session.load, ({ params, client }) => front.reopen(params, client, { replay: true }))
    .onRequest(session.resume, ({ params, client }) => front.reopen(params, client, { replay: false }))
    .onRequest(session.prompt, ({ params, signal }) =>
      front.withThread(params, (thread) => thread.prompt(params.prompt, withdrawal(signal))),
    )
    .onRequest(session.setMode, ({ params }) => front.withThread(params, (thread) => thread.setMode(params.modeId)))
    .onRequest(session.setConfigOption, ({ params }) =>
      front.withThread(params, (thread) => thread.setOption(params.configId, String(params.value))),
    )
    .onNotification(session.cancel, ({ params }) => front.cancel(params))
    .connect(stdio());

  /** A request's signal also aborts when the editor leaves, which must not end a turn. */
  function withdrawal(request: AbortSignal): AbortSignal {
    const withdrawn = new AbortController();
    const check = (): unknown => setImmediate(() => connection.signal.aborted || withdrawn.abort());
    if (request.aborted) check();
    else request.addEventListener("abort", check);
    return withdrawn.signal;
  }

  await connection.closed;
  await shared.dispose();
}

function stdio(): Stream {
  const stdin = Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>;
  const { readable } = ndJsonStream(new WritableStream({ write }), stdin, { maxMessageBytes: MAX_MESSAGE_BYTES });
  // The library's own writer leaves U+2028 as it is, where some readers split a line.
  return { readable, writable: new WritableStream<AnyMessage>({ write: (message) => write(jsonLine(message)) }) };
}

function write(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => process.stdout.write(data, (error) => (error ? reject(error) : resolve())));
}
