import { fields, firstInvalidField, oneOf } from "./checks.js";
import DESCRIPTORS, { type Command, type CommandType } from "./commands.js";
import { id, launchEnv } from "./common-fields.js";
import type { DaemonErrorCode } from "./errors.js";
import { type CommandFrame, PROTOCOL } from "./frames.js";
import { isRecord, nestsDeeperThan } from "./json.js";
import { MAX_JSON_DEPTH } from "./limits.js";

/** A valid command, or the reason to refuse it with as much of its identity as could be read. */
export type ParsedCommand =
  | { valid: true; frame: CommandFrame<Command> }
  | { valid: false; code: DaemonErrorCode; id?: string; commandType?: string; field?: string };

/** Parses and validates one frame from a client. */
export function parseCommand(json: string): ParsedCommand {
  let frame: unknown;
  try {
    frame = JSON.parse(json);
  } catch {
    return { valid: false, code: "malformed_frame" };
  }
  if (!isRecord(frame)) return { valid: false, code: "malformed_frame" };

  const { command } = frame;
  const commandType = isRecord(command) && id(command.type) ? command.type : undefined;
  const refusal = { valid: false, id: id(frame.id) ? frame.id : undefined, commandType } as const;
  if (nestsDeeperThan(json, MAX_JSON_DEPTH)) return { ...refusal, code: "frame_too_deep" };

  const envelopeField = firstInvalidField(frame, { type: oneOf("command"), id, clientId: id, protocol: isRecord });
  if (envelopeField) return { ...refusal, code: "invalid_command", field: envelopeField };
  if (!fields({ name: oneOf(PROTOCOL.name), version: oneOf(PROTOCOL.version) })(frame.protocol)) {
    return { ...refusal, code: "unsupported_protocol" };
  }
  if (!isRecord(command) || !commandType) return { ...refusal, code: "invalid_command", field: "command" };
  if (!Object.hasOwn(DESCRIPTORS, commandType)) return { ...refusal, code: "unknown_command" };

  // A daemon takes the environment from any command that has one.
  const field = firstInvalidField(command, { ...DESCRIPTORS[commandType as CommandType].params.checks, launchEnv });
  if (field) return { ...refusal, code: "invalid_command", field };
  return { valid: true, frame: frame as unknown as CommandFrame<Command> };
}
