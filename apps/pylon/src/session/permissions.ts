import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "./errors.js";
import { permissionOf } from "./translate.js";
import type { Permission } from "./types.js";

/** A v7 dialog as a permission, if it is a choice. Prime's other dialogs only notify, or ask for free text. */
export function permissionOfDialog({ id, method, payload }: sdk.ExtensionUiRequest): Permission | undefined {
  if (payload.request) return permissionOf(payload.request as sdk.PermissionRequest);
  const labels = method === "confirm" ? ["Yes", "No"] : method === "select" ? payload.options : undefined;
  if (!Array.isArray(labels)) return undefined;
  return { id, title: String(payload.title ?? ""), options: labels.map((label) => ({ id: label, label })) };
}

/** The command that gives an answer: by the dialog that asked, or by the log's own command if none did. */
export function answerCommand(
  activeSessionId: string,
  { id: requestId, options, request }: Permission,
  dialog: sdk.ExtensionUiRequest | undefined,
  optionId: string | null,
): sdk.AnyCommand {
  // A refusal chooses "not this time" where the agent lists it, as a cancel would end the turn.
  const chosen = optionId ?? request?.options.find(({ kind }) => kind === "reject_once")?.optionId;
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
