/** The checks of fields that several commands take. */
import { isAbsolute } from "node:path";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { TurnLimits } from "./budgets.js";
import {
  anyOf,
  anyText,
  type Check,
  type FieldChecks,
  fields,
  fieldsOf,
  flag,
  integer,
  listOf,
  type ObjectCheck,
  oneOf,
  optional,
  systemText,
  text,
  textMap,
  textWhere,
} from "./checks.js";
import type { LaunchEnv, PromptParams, SessionRoute } from "./core.js";
import { MAX_CORRELATION_ID_LENGTH, MAX_ID_LENGTH, MAX_SESSION_NAME_LENGTH } from "./limits.js";
import type { ApprovalPolicy, PermissionRules } from "./permissions.js";
import type { EventCursor, ImageContent } from "./session.js";

/** Whether `name` can name a session: 1 to 256 characters, none of them a control character or half a pair. */
export function isSessionName(name: unknown): name is string {
  return text(MAX_SESSION_NAME_LENGTH)(name) && !/[\p{Cc}\p{Cs}]/u.test(name);
}

export const id: Check<string> = text(MAX_ID_LENGTH);
export const correlationId: Check<string> = text(MAX_CORRELATION_ID_LENGTH);
export const cursor: Check<EventCursor> = fields({ generation: id, sequence: integer(0) });
export const directory: Check<string> = textWhere((path) => systemText(path) && isAbsolute(path));
export const lifecycle: Check<"resident" | "client_owned" | undefined> = optional(oneOf("resident", "client_owned"));
export const approve: Check<ApprovalPolicy | undefined> = optional(oneOf("all", "reads", "none", "ask"));
const ruleList = optional(listOf(anyText));
const ruleLists = fieldsOf<PermissionRules>({ allow: ruleList, ask: ruleList, deny: ruleList });
/** Unlike elsewhere, an unknown field is refused: a misspelt `deny` must not pass for no rules. */
export const permissionRules: Check<PermissionRules> = (value): value is PermissionRules =>
  ruleLists(value) && Object.keys(value).every((effect) => Object.hasOwn(ruleLists.checks, effect));
const limitFields = fieldsOf<TurnLimits>({
  maxToolCalls: optional(integer(0)),
  maxTimeMs: optional(integer(1, 2 ** 31 - 1)),
  maxCost: optional((value): value is number => Number.isFinite(value) && (value as number) > 0),
  currency: optional(textWhere((code) => /^[A-Z]{3}$/.test(code))),
});
/** Nor must a misspelt limit pass for none. */
const turnLimits: Check<TurnLimits> = (value): value is TurnLimits =>
  limitFields(value) && Object.keys(value).every((name) => Object.hasOwn(limitFields.checks, name));
export const launchEnv: Check<LaunchEnv | undefined> = optional(textMap(systemText));

export const route: FieldChecks<SessionRoute> = { activeSessionId: id };
export const routeOnly: ObjectCheck<SessionRoute> = fieldsOf(route);
export const noParams: ObjectCheck<Record<never, never>> = fields({});

/** An image's `type` can have only one value, so a client may leave it out. */
const image = fields({ data: anyText, mimeType: anyText }) as Check as Check<ImageContent>;
const attachment: Check<ContentBlock> = anyOf(
  fields({ type: oneOf("text"), text: anyText }),
  fields({ type: oneOf("image", "audio"), data: anyText, mimeType: anyText }),
  fields({ type: oneOf("resource_link"), uri: anyText, name: anyText }),
  fields({
    type: oneOf("resource"),
    resource: anyOf(fields({ uri: anyText, text: anyText }), fields({ uri: anyText, blob: anyText })),
  }),
);

export const prompt: FieldChecks<PromptParams> = {
  ...route,
  message: anyText,
  images: optional(listOf(image)),
  context: optional(anyText),
  attachments: optional(listOf(attachment)),
  queueIfBusy: optional(flag),
  interrupt: optional(flag),
  settings: optional(textMap(id)),
  approve,
  permissions: optional(permissionRules),
  limits: optional(turnLimits),
  launchEnv,
};
