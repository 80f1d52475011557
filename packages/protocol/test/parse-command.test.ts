import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_JSON_DEPTH, PROTOCOL, parseCommand } from "../src/index.js";

function frame(command: unknown, envelope = {}) {
  return JSON.stringify({ type: "command", id: "1", protocol: PROTOCOL, clientId: "c", command, ...envelope });
}

test("a valid command keeps the fields that this release does not know", () => {
  const command = { type: "prompt", activeSessionId: "a", message: "", novelty: 1 };
  expect(parseCommand(frame(command))).toMatchObject({ valid: true, frame: { id: "1", command } });
});

const deep = JSON.parse("[".repeat(MAX_JSON_DEPTH) + "]".repeat(MAX_JSON_DEPTH));

test.each([
  ["text that is not JSON", "{", { code: "malformed_frame" }],
  ["a list", "[]", { code: "malformed_frame" }],
  ["deep nesting", frame({ type: "list", deep }), { code: "frame_too_deep", id: "1", commandType: "list" }],
  ["no client id", frame({ type: "list" }, { clientId: "" }), { code: "invalid_command", field: "clientId" }],
  ["another version", frame({}, { protocol: { ...PROTOCOL, version: 6 } }), { code: "unsupported_protocol" }],
  ["no command", frame(null), { code: "invalid_command", field: "command" }],
  ["an inherited name", frame({ type: "constructor" }), { code: "unknown_command", commandType: "constructor" }],
  ["no message", frame({ type: "prompt", activeSessionId: "a" }), { code: "invalid_command", field: "message" }],
  ["a relative directory", frame({ type: "open_session", cwd: "." }), { code: "invalid_command", field: "cwd" }],
  ["a control character", frame({ type: "create", name: "a\nb" }), { code: "invalid_command", field: "name" }],
  ["a NUL", frame({ type: "create", launchEnv: { A: "\0" } }), { code: "invalid_command", field: "launchEnv" }],
])("%s is refused", (_name, json, refusal) => {
  expect(parseCommand(json)).toMatchObject({ valid: false, ...refusal });
});

test("any value in any field is either taken or refused under the command's id", () => {
  const type = fc.constantFrom("create", "attach", "prompt", "open_session", "answer_permission");
  const field = fc.constantFrom("name", "config", "launchEnv", "resumeCursor", "images", "agent", "cwd", "answer");
  fc.assert(
    fc.property(type, fc.dictionary(field, fc.jsonValue()), (commandType, fields) => {
      const parsed = parseCommand(frame({ activeSessionId: "a", message: "m", ...fields, type: commandType }));
      if (!parsed.valid) expect(parsed).toMatchObject({ code: "invalid_command", id: "1", commandType });
    }),
    { seed: 7, numRuns: 500 },
  );
});
