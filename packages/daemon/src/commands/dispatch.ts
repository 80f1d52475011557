import {
  type Command,
  type CommandFrame,
  type CommandType,
  type ErrorInfo,
  type ParsedCommand,
  parseCommand,
} from "@holdfast/protocol";
import { StoreError, StoreReadError } from "@holdfast/store";
import { freeCopies } from "../large-text.js";
import { Refusal } from "../refusal.js";
import { report } from "../report.js";
import type { Client } from "../server/client.js";
import { releaseReserveIfFull } from "../upkeep/reserve.js";
import { acpUpdateHandlers } from "./acp-updates.js";
import { agentSettingsHandlers } from "./agent-settings.js";
import { attachmentHandlers } from "./attachments.js";
import { backgroundWorkHandlers } from "./background-work.js";
import { correlatedPromptHandlers } from "./correlated-prompts.js";
import { daemonHandlers } from "./daemon.js";
import { episodeHandlers } from "./episodes.js";
import { type Call, Encoded, type Handler, type Handlers, type Host, Serialized } from "./handler.js";
import { homeFeedHandlers } from "./home-feed.js";
import { admitOnce } from "./journaled.js";
import { lifecycleHandlers } from "./lifecycle.js";
import { ownedCleanupHandlers } from "./owned-cleanup.js";
import { permissionRuleHandlers } from "./permission-rules.js";
import { promptHandlers } from "./prompts.js";
import { queryHandlers } from "./queries.js";
import { sessionListHandlers } from "./session-lists.js";
import { sessionOverviewHandlers } from "./session-overview.js";
import { steeringHandlers } from "./steering.js";
import { transcriptHandlers } from "./transcript.js";
import { turnChangeHandlers } from "./turn-changes.js";
import { undoHandlers } from "./undo.js";
import { upkeepHandlers } from "./upkeep.js";
import { worktreeHandlers } from "./worktrees.js";

const HANDLERS: Handlers<Exclude<CommandType, "ack_result">> = {
  ...acpUpdateHandlers,
  ...worktreeHandlers,
  ...agentSettingsHandlers,
  ...undoHandlers,
  ...upkeepHandlers,
  ...attachmentHandlers,
  ...backgroundWorkHandlers,
  ...correlatedPromptHandlers,
  ...daemonHandlers,
  ...episodeHandlers,
  ...homeFeedHandlers,
  ...lifecycleHandlers,
  ...ownedCleanupHandlers,
  ...permissionRuleHandlers,
  ...promptHandlers,
  ...queryHandlers,
  ...sessionListHandlers,
  ...sessionOverviewHandlers,
  ...steeringHandlers,
  ...transcriptHandlers,
  ...turnChangeHandlers,
};

/** The refusals that concern what the store holds, and so name it. */
const NAMES_THE_STORE: readonly string[] = ["store_unavailable", "session_lost", "session_blocked"];

/** The commands that make room or stop agents, which must work on a full disk. */
const USES_THE_RESERVE: readonly CommandType[] = [
  "remove_session",
  "prune_sessions",
  "close_session",
  "abort",
  "cancel_correlated_prompt",
  "stop_daemon",
];

/** Sends a failed response. */
export function refuse(host: Host, client: Client, refusal: Refusal, id?: string, command: string = "unknown"): void {
  const { code } = refusal.info;
  const errorInfo: ErrorInfo = NAMES_THE_STORE.includes(code)
    ? { ...refusal.info, storeRef: host.storeRef }
    : refusal.info;
  // Prime's clients match this very text.
  const error = code === "unknown_command" ? `Unknown daemon command: ${command}` : refusal.message;
  client.send({ type: "response", id, command, success: false, error, errorInfo });
}

/** Answers one frame from a client. It never rejects. */
export function dispatch(host: Host, client: Client, json: string): Promise<void> {
  freeCopies(json.length);
  // An async function would keep the frame's text until its command is answered.
  return answer(host, client, parseCommand(json), json.length);
}

async function answer(host: Host, client: Client, parsed: ParsedCommand, chars: number): Promise<void> {
  if (!parsed.valid)
    return refuse(host, client, new Refusal(parsed.code, { field: parsed.field }), parsed.id, parsed.commandType);

  const { frame } = parsed;
  const { id, clientId, command } = frame;
  if (!client.clientIds.has(clientId)) {
    client.clientIds.add(clientId);
    host.owners.arrived(clientId);
  }
  // The journal keeps a result after its acknowledgement too, as a resend must never run again.
  if (command.type === "ack_result") return;

  let responded = false;
  const respond = (data: unknown): void => {
    if (responded) return;
    const response = { type: "response", id, command: command.type, success: true };
    if (data instanceof Serialized) client.write([`${JSON.stringify(response).slice(0, -1)},"data":${data.json}}`]);
    else if (data instanceof Encoded)
      client.writePieces([`${JSON.stringify(response).slice(0, -1)},"data":`, ...data.pieces, "}"]);
    else client.send({ ...response, data });
    responded = true;
  };
  const handler = HANDLERS[command.type] as Handler<CommandType>;
  const call: Call<CommandType> = { command, clientId, client, host, respond };
  let admitted = false;
  try {
    const receipt = await admit(handler, call, frame, chars);
    admitted = handler.admit !== undefined;
    respond(await handler.answer(call, receipt as never));
  } catch (error) {
    if (!responded) refuse(host, client, asRefusal(error, admitted), id, command.type);
    if (error instanceof StoreError && !(error instanceof StoreReadError)) host.committer.fail(error);
  }
}

/** Commands that write nothing take their place in line too, so each sees what the ones before it did. */
async function admit(
  handler: Handler<CommandType>,
  call: Call<CommandType>,
  frame: CommandFrame<Command>,
  chars: number,
): Promise<unknown> {
  const { host, client, command } = call;
  if (USES_THE_RESERVE.includes(command.type)) releaseReserveIfFull(host.home);
  if (handler.admit) loadTarget(host, command);
  const preparing = handler.prepare?.(call);
  const prepared = preparing && (await preparing);
  const admission = await host.committer.submit(() => {
    freeCopies(chars);
    if ("launchEnv" in command) client.launchEnv = command.launchEnv;
    return handler.admit ? admitOnce(host.store, frame, () => handler.admit?.(call, prepared as never)) : {};
  });
  if ("refusal" in admission) throw new Refusal(admission.refusal.code, admission.refusal);
  return admission.receipt;
}

/** A session that first failed to load inside a commit would spoil it, and so end the daemon. */
function loadTarget({ registry }: Host, command: Command): void {
  if ("activeSessionId" in command && typeof command.activeSessionId === "string")
    registry.find(command.activeSessionId);
  else if ("name" in command && typeof command.name === "string") registry.named(command.name);
}

function asRefusal(error: unknown, admitted: boolean): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof StoreReadError) {
    report(`A command could not read the store: ${error.message}`);
    return new Refusal("store_unreadable", { mayHaveBeenDelivered: admitted });
  }
  if (error instanceof StoreError) {
    // A failed commit may yet be on disk, and so may an earlier sending of this command.
    return new Refusal("store_unavailable", { mayHaveBeenDelivered: true });
  }
  report("A command failed", error);
  return new Refusal("internal_error", { mayHaveBeenDelivered: admitted });
}
