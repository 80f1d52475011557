// Replacements and resyncs on one attachment, from daemons that repeat, garble or lose their frames.

import { expect, test } from "vitest";
import {
  A,
  B,
  closedFrame,
  codeOf,
  detachedFrame,
  eventFrame,
  failedFrame,
  proved,
  questionFrame,
  replacedFrame,
  replacementStream,
  resyncedFrame,
  resyncStream,
  rig,
} from "./rig.js";

const SAME = `conversation-of-${A}`;
const [held, live] = [eventFrame(A, "held"), eventFrame(A, "live")];
const [begin, end] = replacementStream(A, "second");
const [resyncBegin, resyncEnd] = resyncStream(A, SAME);
const announced = replacedFrame(A, "second");
const at = (sequence: number) => ({ meta: { cursor: { generation: `generation-of-${SAME}`, sequence } } });

test.each<[string, object[], string[], string?]>([
  ["a whole resync", [resyncedFrame(A, SAME)], ["session_resynced"]],
  ["a chunked resync", [resyncBegin, held, resyncEnd], ["session_resynced", "held"]],
  ["a whole resync within a chunked one", [resyncBegin, held, resyncedFrame(A, SAME)], ["session_resynced", "held"]],
  ["a resync of another conversation", [resyncedFrame(A, "second")], ["session_replaced"], "second"],
  ["a replacement that was not announced", [begin, end], ["session_replaced"], "second"],
  [
    "a replacement that a resync completes",
    [announced, held, resyncedFrame(A, SAME), resyncedFrame(A, "second")],
    ["session_replaced", "held"],
    "second",
  ],
  [
    "a replacement with a stranger's stream in it",
    [announced, resyncBegin, begin, failedFrame(A, "stranger"), resyncEnd, end],
    ["session_replaced"],
    "second",
  ],
  ["a replacement with a stray end before it", [announced, end, begin, end], ["session_replaced"], "second"],
  [
    "a replacement by the same conversation",
    [{ ...replacedFrame(A, SAME), ...at(1) }, ...replacementStream(A, SAME)],
    ["session_replaced"],
  ],
  [
    "a replacement at a place that was passed",
    [{ ...announced, ...at(0) }, held, begin, end],
    ["session_replaced", "held"],
    "second",
  ],
  ["a replacement that was already heard", [{ ...replacedFrame(A, SAME), ...at(0) }], []],
  ["the snapshot of a past reattach", [...replacementStream(A, SAME), failedFrame(A, "past", "replacement")], []],
  ["the snapshot of a peer's attach", [{ ...begin, purpose: "attach" }, end], []],
  ["a frame of a newer daemon", [{ type: "newer", activeSessionId: A, reason: "update" }], []],
  ["another session's frames", [replacedFrame(B, "second"), closedFrame(B), eventFrame(B, "of_b")], []],
])("%s needs no new attach, and keeps the proof", async (_name, frames, expected, sessionId = SAME) => {
  const { attached, deliver, sent } = await rig();
  const { connection, labels } = await attached();
  await deliver(...frames);
  await deliver(live);
  expect([labels(), connection.sessionId, proved(connection)]).toEqual([[...expected, "live"], sessionId, true]);
  expect(sent("attach")).toHaveLength(1);
});

test.each([
  [resyncBegin, true],
  [begin, false],
  [resyncStream(A, "second")[0], false],
])("a stream that has begun keeps the proof only if it is of the same conversation (%#)", async (frame, expected) => {
  const { attached, deliver } = await rig();
  const { connection } = await attached();
  await deliver(frame);
  expect(proved(connection)).toBe(expected);
});

test.each<[string, object[], number?]>([
  ["a replacement without a state", [{ ...announced, state: null }]],
  ["a replacement without messages", [{ ...replacedFrame(A, "second", false), messages: null }]],
  ["a resync without a snapshot", [{ type: "session_resynced", activeSessionId: A }]],
  ["a resync with malformed lifecycles", [resyncedFrame(A, SAME, { promptLifecycles: 1 })]],
  ["a resync that fails", [failedFrame(A, "new", "resync")]],
  ["a replacement that never begins", [announced], 50],
  ["a resync that never ends", [resyncBegin], 50],
])("%s is repaired by a new attach", async (_name, frames, snapshotTimeoutMs) => {
  // Without chunks the attach itself has no snapshot to wait for.
  const { daemon, attached } = await rig({ capabilities: ["attach_snapshot", "correlated_prompt_lifecycle_v1"] });
  const { connection, labels, heard } = await attached(A, { snapshotTimeoutMs });
  daemon.send(...frames);
  await heard("session_resynced");
  expect([labels(), proved(connection), daemon.commands.map(({ command }) => command.type)]).toEqual([
    ["session_resynced"],
    true,
    ["attach", "attach"],
  ]);
});

test("a repair that is refused closes the connection, and gives no event across the gap", async () => {
  const { daemon, attached, deliver } = await rig();
  const { labels, heard } = await attached();
  const gate = daemon.hold("attach");
  await deliver(failedFrame(A, "new", "resync"), held);
  (await gate).fail("No");
  await heard("closed:command_failed");
  expect(labels()).toHaveLength(1);
});

test.each([undefined, { records: 1 }])("the lifecycles %j cost a replacement its proof", async (data) => {
  const { daemon, attached, deliver, sent } = await rig();
  const { connection, heard } = await attached();
  const gate = daemon.hold("get_prompt_lifecycles");
  await deliver(replacedFrame(A, "second", false), failedFrame(A, "stale"));
  (await gate).respond(data);
  await heard("session_replaced");
  expect([connection.sessionId, proved(connection), sent("attach").length]).toEqual(["second", false, 1]);
});

test("a whole replacement without the proof asks nothing, and moves the cursor", async () => {
  const { attached, settle, sent, a } = await rig({ capabilities: ["attach_snapshot"] });
  const { connection, labels } = await attached();
  a.replace("second");
  await settle();
  expect([labels(), connection.cursor, sent("get_prompt_lifecycles")]).toEqual([["session_replaced"], a.cursor, []]);
});

test("the log keeps its place and its waiting events through replacements, and a resync moves it", async () => {
  const { attached, deliver } = await rig();
  const { connection, labels } = await attached(A, { acpUpdates: true });
  await deliver(
    replacedFrame(A, "first"),
    { ...held, ...at(1) },
    announced,
    resyncedFrame(A, "second", { lastEventCursor: at(5).meta.cursor }),
  );
  expect([labels(), connection.cursor]).toEqual([["session_replaced", "held"], at(1).meta.cursor]);
  await deliver(resyncedFrame(A, "second", { lastEventCursor: at(5).meta.cursor }));
  expect(connection.cursor).toEqual(at(5).meta.cursor);
});

test("the log's snapshot outlasts events", async () => {
  const { attached, deliver, sent } = await rig();
  const { connection } = await attached(A, { acpUpdates: true });
  await deliver(live);
  await connection.getInitialSnapshot();
  expect(sent("get_messages")).toEqual([]);
});

test("a detached connection hears nothing, and does not prompt", async () => {
  const { attached, deliver } = await rig();
  const { connection, labels } = await attached();
  await deliver(detachedFrame(A), live, announced, begin, end);
  expect([labels(), await codeOf(connection.prompt("x"))]).toEqual([[], "not_attached"]);
});

test.each([
  [true, at(1), [2]],
  [true, {}, [1, 2]],
  [false, at(1), [1, 2]],
])("only a batch with a place in the log is cut (log: %s, %j)", async (acpUpdates, place, updates) => {
  const { attached, deliver } = await rig();
  const { events } = await attached(A, { acpUpdates });
  await deliver({ ...eventFrame(A, "acp_updates", { updates: [1, 2] }), ...place }, { ...questionFrame(A), ...at(2) });
  expect(events).toMatchObject([{ event: { updates } }, { type: "extension_ui_request" }]);
});
