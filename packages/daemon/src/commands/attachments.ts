import { type AttachParams, type AttachResult, PROTOCOL, SNAPSHOT_CHUNK_BYTES } from "@holdfast/protocol";
import { Refusal } from "../refusal.js";
import { OFFERED_CAPABILITIES } from "../server/capabilities.js";
import type { Client } from "../server/client.js";
import { mintId } from "../sessions/ids.js";
import type { Session } from "../sessions/session.js";
import { snapshotFrames, snapshotOf } from "../views/snapshot.js";
import { readConversation, V7View } from "../views/v7-view.js";
import type { Call, Handlers } from "./handler.js";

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
  return new Set(capabilities.filter((capability) => OFFERED_CAPABILITIES.includes(capability)));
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
  const view = new V7View(session.id, capabilities);
  const cursor = view.beginAt(head);
  const snapshot = snapshotOf(model, cursor, await readConversation(session, head.sequence, view.translator));

  const { resumeCursor = cursor } = command;
  const missesNothing = resumeCursor.generation === cursor.generation && resumeCursor.sequence === cursor.sequence;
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
  call.respond(result);

  if (command.activeSessionId !== session.id) detach(client, command.activeSessionId);
  const frames = chunked
    ? snapshotFrames(snapshot, stream.id, command.type === "attach" ? "attach" : "replacement")
    : [];
  for (const { request } of model.permissions) view.ask(request, frames);
  for (const frame of frames) client.write([frame]);
  client.attach({ session, capabilities, view, snapshotSequence: head.sequence, sequence: head.sequence });
  return result;
}
