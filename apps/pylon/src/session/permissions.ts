import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "./errors.js";
import { permissionOf } from "./translate.js";
import type { Permission, PylonEvent } from "./types.js";

/** A session's open questions. Listeners hear of each one's opening and closing once. */
export class Permissions {
  readonly #open = new Map<string, { permission: Permission; dialog: sdk.ExtensionUiRequest | undefined }>();
  readonly #emit: (event: PylonEvent) => void;

  constructor(emit: (event: PylonEvent) => void) {
    this.#emit = emit;
  }

  list(): Permission[] {
    return [...this.#open.values()].map(({ permission }) => permission);
  }

  /** One that is known is told again only if its prompt is news. */
  add(asked: Permission, namedPromptId?: string, dialog?: sdk.ExtensionUiRequest): void {
    const known = this.#open.get(asked.id)?.permission;
    const promptId = namedPromptId ?? known?.promptId;
    const permission = { ...asked, promptId };
    this.#open.set(asked.id, { permission, dialog });
    if (!known || known.promptId !== promptId) this.#emit({ type: "permission", permission, promptId });
  }

  /** The log tells of a question once, which may have been before this client came. */
  async read(client: sdk.DaemonClient, session: string): Promise<void> {
    if (!client.supportsServerCapability("session_control_v1")) return;
    const response = await client.request({ type: "get_session_status", session });
    for (const request of (response.success && response.data?.permissions) || []) this.add(permissionOf(request));
  }

  commandFor(activeSessionId: string, permissionId: string, optionId: string | null): sdk.AnyCommand {
    const question = this.#open.get(permissionId);
    if (!question) throw new PylonError("unknown_permission", "That permission was answered, or its turn has ended.");
    return answerCommand(activeSessionId, question.permission, question.dialog, optionId);
  }

  close(permissionId: string): void {
    if (this.#open.delete(permissionId)) this.#emit({ type: "permission_closed", permissionId });
  }

  closeAll(): void {
    for (const id of this.#open.keys()) this.close(id);
  }
}

/** A v7 dialog as a permission, if it is a choice. Prime's other dialogs only notify, or ask for free text. */
export function permissionOfDialog({ id, method, payload }: sdk.ExtensionUiRequest): Permission | undefined {
  if (payload.request) return permissionOf(payload.request as sdk.PermissionRequest);
  const labels = method === "confirm" ? ["Yes", "No"] : method === "select" ? payload.options : undefined;
  if (!Array.isArray(labels)) return undefined;
  return { id, title: String(payload.title ?? ""), options: labels.map((label) => ({ id: label, label })) };
}

/** The command that gives an answer: by the dialog that asked, or by the log's own command if none did. */
function answerCommand(
  activeSessionId: string,
  { id: requestId, options, request }: Permission,
  dialog: sdk.ExtensionUiRequest | undefined,
  optionId: string | null,
): sdk.AnyCommand {
  // A refusal chooses "not this time" where the agent lists it, as a cancel would end the turn. Among several,
  // it is left to the daemon.
  const [rejection, another] = request?.options.filter(({ kind }) => kind === "reject_once") ?? [];
  const chosen = optionId ?? (another ? undefined : rejection?.optionId);
  const index = options.findIndex(({ id }) => id === chosen);
  if (optionId !== null && index === -1) {
    throw new PylonError("unknown_permission_option", "The permission has no such option. Choose one that it lists.");
  }
  if (!dialog) {
    return { type: "answer_permission", activeSessionId, requestId, answer: optionId === null ? "deny" : { optionId } };
  }
  let response: sdk.ExtensionUiResponse = { cancelled: true };
  if (index !== -1 && dialog.method === "confirm") response = { confirmed: index === 0 };
  else if (index !== -1) response = { value: String((dialog.payload.options as unknown[])[index]) };
  return { type: "extension_ui_response", activeSessionId, requestId, response };
}
