import {
  ACP_UPDATES,
  type AttachParams,
  type AttachResult,
  CAPABILITIES,
  CORRELATED_PROMPT_LIFECYCLE,
  type EventCursor,
  PROTOCOL,
  SNAPSHOT_CHUNK_BYTES,
} from "@holdfast/protocol";
import { runningPrompt } from "../decisions/draft.js";
import { Refusal } from "../refusal.js";
import type { Client } from "../server/client.js";
import { mintId } from "../sessions/ids.js";
import type { Session } from "../sessions/session.js";
import { acpView } from "../views/acp-view.js";
import { lifecyclesOf } from "../views/lifecycles.js";
import { chunkMessages, jsonAround } from "../views/message-chunks.js";
import { snapshotFrames, snapshotOf } from "../views/snapshot.js";
import type { Conversation } from "../views/v7-session.js";
import { readConversation, V7View } from "../views/v7-view.js";
import type { View } from "../views/view.js";
import { type Call, Encoded, type Handlers } from "./handler.js";

export const attachmentHandlers: Handlers<"attach" | "reattach" | "detach"> = {
  attach: { answer: (call) => call.client.inOrder(() => attach(call, call.command.activeSessionId)) },
  reattach: { answer: (call) => call.client.inOrder(() => attach(call, call.command.targetActiveSessionId)) },
  detach: {
    answer: ({ client, command }) =>
      client.inOrder(() => {
        for (const id of command.activeSessionId ? [command.activeSessionId] : client.attachedSessionIds)
          detach(client, id);
        return undefined;
      }),
  },
};

function detach(client: Client, activeSessionId: string): void {
  if (client.detach(activeSessionId)) client.send({ type: "session_detached", activeSessionId });
}

function negotiate({ capabilities = [] }: AttachParams): Set<string> {
  return new Set(capabilities.filter((capability) => CAPABILITIES.includes(capability)));
}

/** How an attachment's events begin. */
interface Opening {
  view: View;
  /** Where in the log they begin. */
  sequence: number;
  /** The snapshot's. */
  cursor: EventCursor;
  conversation?: Conversation;
  missesNothing: boolean;
  /** The frames of the open permission requests. */
  dialogs: string[];
}

/** It reads nothing, so it costs the same for a log of any length. */
function openLog(
  session: Session,
  capabilities: ReadonlySet<string>,
  resumeCursor: EventCursor = session.head,
): Opening {
  const { head } = session;
  const missesNothing = session.hasPlace(resumeCursor);
  const { sequence } = missesNothing ? resumeCursor : head;
  return { view: acpView(session.id, capabilities), sequence, cursor: head, missesNothing, dialogs: [] };
}

async function openConversation(
  session: Session,
  capabilities: ReadonlySet<string>,
  resumeCursor?: EventCursor,
): Promise<Opening> {
  const { model, head } = session;
  const view = new V7View(session.id, capabilities);
  const cursor = view.beginAt(head);
  const conversation = await readConversation(session, head.sequence, view.translator);
  const missesNothing =
    !resumeCursor || (resumeCursor.generation === cursor.generation && resumeCursor.sequence === cursor.sequence);
  const running = runningPrompt(model);
  const dialogs: string[] = [];
  for (const { request } of model.permissions) view.ask(request, running?.correlated ? running.id : null, dialogs);
  return { view, sequence: head.sequence, cursor, conversation, missesNothing, dialogs };
}

/** The snapshot is of one moment, and the feed begins just after it: so nothing is missed, however long the reading takes. */
async function attach(call: Call<"attach"> | Call<"reattach">, targetId: string): Promise<AttachResult> {
  const { client, command } = call;
  const session: Session = call.host.registry.getFor(call.clientId, targetId);
  if (session.model.record.phase.state === "closed") throw new Refusal("session_closed");
  client.detach(session.id);

  const { model, head } = session;
  const echo = negotiate(command);
  // Older clients ask for dialogs by a flag. It is honoured, but what was not requested is never echoed.
  const capabilities = new Set([...echo, ...(command.supportsExtensionUi ? ["extension_ui"] : [])]);
  const promptLifecycles = capabilities.has(CORRELATED_PROMPT_LIFECYCLE) ? lifecyclesOf(session) : undefined;
  const open = capabilities.has(ACP_UPDATES) ? openLog : openConversation;
  const { view, sequence, cursor, conversation, missesNothing, dialogs } = await open(
    session,
    capabilities,
    command.resumeCursor,
  );
  const snapshot = { ...snapshotOf(model, cursor, conversation), promptLifecycles };
  const chunks = await chunkMessages(snapshot.messages);

  const stream = { id: mintId(), messageCount: snapshot.messages.length, targetChunkBytes: SNAPSHOT_CHUNK_BYTES };
  const chunked = capabilities.has("chunked_snapshot");
  const inline = chunked ? { ...snapshot, messages: [] } : snapshot;
  const result: AttachResult = {
    protocol: PROTOCOL,
    activeSessionId: session.id,
    ...(!capabilities.has("slim_attach") && { state: inline.summary, messages: inline.messages }),
    snapshot: inline,
    replay: { status: missesNothing ? "complete" : "unavailable", toSequence: cursor.sequence, toCursor: cursor },
    lastEventSequence: cursor.sequence,
    lastEventCursor: cursor,
    client: { id: command.clientId ?? call.clientId, capabilities: [...echo] },
    ...(chunked && { snapshotStream: stream }),
  };
  call.respond(new Encoded(jsonAround(result, snapshot.messages, chunks)));

  if (command.activeSessionId !== session.id) detach(client, command.activeSessionId);
  const frames = chunked
    ? snapshotFrames(snapshot, chunks, stream.id, command.type === "attach" ? "attach" : "replacement")
    : [];
  for (const parts of frames) client.writePieces(parts);
  client.write(dialogs);
  client.attach({ session, capabilities, view, snapshotSequence: head.sequence, sequence });
  return result;
}
