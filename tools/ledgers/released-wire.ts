import { type ParsedCommand, PROTOCOL } from "../../packages/protocol/src/index.js";

/** The released commands that `parseCommand`, which stands before all of the daemon's handlers, no longer knows. */
export function lostWireCommands(released: readonly string[], parseCommand: (json: string) => ParsedCommand): string[] {
  return released
    .filter((type) => {
      const frame = { type: "command", id: "1", clientId: "ledgers", protocol: PROTOCOL, command: { type } };
      const parsed = parseCommand(JSON.stringify(frame));
      // Most lack their fields, and only a known command is refused for one of those.
      return !parsed.valid && (parsed.code !== "invalid_command" || parsed.commandType !== type);
    })
    .map((type) => `the daemon's command ${type} is gone`);
}
