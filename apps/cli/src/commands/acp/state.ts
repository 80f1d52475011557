import type { AvailableCommand, SessionUpdate } from "@agentclientprotocol/sdk";
import { fieldsOf, textOr } from "../../json.js";

/** An agent's commands, title or usage as valid ACP v1. It gives nothing for other updates, or for one beyond repair. */
export function validState(update: SessionUpdate): SessionUpdate | undefined {
  const fields = fieldsOf(update);
  const meta = fields._meta == null ? {} : { _meta: fieldsOf(fields._meta) };
  const { sessionUpdate } = update;
  switch (sessionUpdate) {
    case "available_commands_update": {
      const commands = Array.isArray(fields.availableCommands) ? fields.availableCommands : [];
      return { sessionUpdate, availableCommands: commands.flatMap(validCommand), ...meta };
    }
    case "session_info_update": {
      const title = fields.title === null ? null : textOr(fields.title);
      return { sessionUpdate, title, updatedAt: textOr(fields.updatedAt), ...meta };
    }
    case "usage_update": {
      const { used, size } = fields;
      const { amount, currency } = fieldsOf(fields.cost);
      const cost = typeof amount === "number" && typeof currency === "string" ? { amount, currency } : undefined;
      return isCount(used) && isCount(size) ? { sessionUpdate, used, size, cost, ...meta } : undefined;
    }
    default:
      return undefined;
  }
}

function validCommand(command: unknown): AvailableCommand[] {
  const { name, description, input, _meta } = fieldsOf(command);
  const { hint } = fieldsOf(input);
  if (typeof name !== "string") return [];
  return [
    {
      name,
      description: textOr(description) ?? "",
      ...(typeof hint === "string" && { input: { hint } }),
      ...(_meta != null && { _meta: fieldsOf(_meta) }),
    },
  ];
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
