import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { FrameSplitter, MAX_JSON_DEPTH, nestsDeeperThan, PROTOCOL, parseCommand } from "../src/index.js";
import { byte, byteEdits, cut, cuts, editBytes, editValue, fuzz, oddValue } from "./fuzzing.js";

test("any bytes, cut anywhere, give what splitting them whole gives", async () => {
  const bytes = fc.array(byte, { maxLength: 200, size: "max" }).map((values) => Buffer.from(values));
  const property = fc.property(bytes, cuts, fc.integer({ min: 1, max: 40 }), (input, places, limit) => {
    const lines = input.toString("latin1").split("\n");
    const expected = lines.flatMap((line, index) => {
      if (line.length > limit) return [null];
      const isSilent = index === lines.length - 1 || line === "" || line === "\r";
      return isSilent ? [] : [Buffer.from(line, "latin1").toString()];
    });
    const seen: (string | null)[] = [];
    const splitter = new FrameSplitter(limit, {
      onFrame: (text) => seen.push(text),
      onOversize: () => seen.push(null),
    });
    for (const piece of cut(input, places)) {
      // A transport may use its buffer again.
      const lent = Buffer.from(piece);
      splitter.push(lent);
      lent.fill(0);
    }
    assert.deepEqual(seen, expected);
  });
  await fuzz("FrameSplitter", property, 500);
});

function depthOf(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const character of text.replace(/"(\\.|[^"\\])*("|\\?$)/gs, "")) {
    depth += Number("[{".includes(character)) - Number("]}".includes(character));
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

test("any text, JSON or not, nests as deep as its brackets outside strings", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'[[{{]}"\\a😀\n'), maxLength: 60, size: "max" });
  const property = fc.property(text, fc.nat(8), (json, limit) => {
    assert.equal(nestsDeeperThan(json, limit), depthOf(json) > limit);
  });
  await fuzz("nestsDeeperThan", property, 2000);
});

// biome-ignore lint/suspicious/noExplicitAny: the oracle reads unchecked JSON
type Json = any;

const isObject = (value: Json) => value !== null && typeof value === "object" && !Array.isArray(value);
const isText = (value: Json) => typeof value === "string";
const isId = (value: Json, maxLength = 1024) => isText(value) && value !== "" && value.length <= maxLength;
const isArgument = (value: Json) => isText(value) && !value.includes("\0");
const isListOf = (value: Json, isItem: (item: Json) => boolean) => Array.isArray(value) && value.every(isItem);

/** A command of each shape, and the rule for its fields. */
const SAMPLES: [Json, (command: Json) => boolean][] = [
  [
    { type: "attach", activeSessionId: "a", capabilities: ["x"], resumeCursor: { generation: "g", sequence: 1 } },
    ({ activeSessionId, capabilities = [], resumeCursor: cursor = { generation: "g", sequence: 0 } }) =>
      isId(activeSessionId) &&
      isListOf(capabilities, isText) &&
      isId(cursor?.generation) &&
      Number.isSafeInteger(cursor.sequence) &&
      cursor.sequence >= 0,
  ],
  [
    { type: "prompt", activeSessionId: "a", message: "é", images: [{ data: "", mimeType: "" }], launchEnv: { A: "b" } },
    ({ activeSessionId, message, images = [], launchEnv = {} }) =>
      isId(activeSessionId) &&
      isText(message) &&
      isListOf(images, (image) => isText(image?.data) && isText(image.mimeType)) &&
      isObject(launchEnv) &&
      Object.keys(launchEnv).every((name) => isArgument(name) && isArgument(launchEnv[name])),
  ],
  [
    { type: "cancel_correlated_prompt", activeSessionId: "a", sessionId: "s", correlationId: "c" },
    ({ activeSessionId, sessionId, correlationId }) =>
      isId(activeSessionId) && isId(sessionId) && isId(correlationId, 128),
  ],
  [
    { type: "open_session", cwd: "/", agent: { command: "sh", args: ["-c"] } },
    ({ cwd, agent = null }) =>
      isArgument(cwd) &&
      cwd.startsWith("/") &&
      (agent === null || (isArgument(agent.command) && agent.command !== "" && isListOf(agent.args, isArgument))),
  ],
];

function parsed(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

test("a mutated command is taken exactly when it is valid, and is refused under its id", async () => {
  const property = fc.property(
    fc.constantFrom(...SAMPLES),
    fc.array(fc.tuple(fc.nat(), oddValue), { maxLength: 2 }),
    fc.oneof(fc.constant([]), byteEdits),
    fc.constantFrom(1, 1, 1, MAX_JSON_DEPTH - 1, MAX_JSON_DEPTH),
    ([command, hasValidFields], valueEdits, edits, depth) => {
      const original = { type: "command", id: "1", protocol: PROTOCOL, clientId: "c", command };
      const edited = valueEdits.reduce((frame, [place, value]) => editValue(frame, place, value), original);
      const json = `${JSON.stringify(edited).slice(0, -1)},"extra":${"[".repeat(depth)}${"]".repeat(depth)}}`;
      const text = editBytes(Buffer.from(json), edits).toString();

      const frame = parsed(text);
      const result = parseCommand(text);
      if (!isObject(frame)) return assert.deepEqual(result, { valid: false, code: "malformed_frame" });
      const isValid =
        depthOf(text) <= MAX_JSON_DEPTH &&
        frame.type === "command" &&
        isId(frame.id) &&
        isId(frame.clientId) &&
        frame.protocol?.name === PROTOCOL.name &&
        frame.protocol.version === PROTOCOL.version &&
        frame.command?.type === command.type &&
        hasValidFields(frame.command);
      assert.equal(result.valid, isValid);
      if (result.valid) return assert.deepEqual(result.frame, frame);
      assert.equal(result.id, isId(frame.id) ? frame.id : undefined);
      assert.equal(result.code === "frame_too_deep", depthOf(text) > MAX_JSON_DEPTH);
    },
  );
  await fuzz("parseCommand", property, 600);
});
