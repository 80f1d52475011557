// Exactly which commands of a peer end a proof, or keep one from being made.

import { expect, test } from "vitest";
import { A, B, C, CANARY, omitFromEcho, proved, replacedFrame, replacementStream, rig } from "./rig.js";

test.each<[string, boolean, (ours: string[]) => object]>([
  ["an equal attach", true, (capabilities) => ({ capabilities })],
  ["an equal attach that is refused", true, (capabilities) => ({ capabilities, activeSessionId: CANARY })],
  [
    "questions by the flag alone",
    true,
    (ours) => ({ capabilities: ours.filter((name) => name !== "extension_ui"), supportsExtensionUi: true }),
  ],
  ["no questions", false, (ours) => ({ capabilities: ours.filter((name) => name !== "extension_ui") })],
  ["capabilities that are no list", false, () => ({ capabilities: 1 })],
])("at a peer's command with %s, it is %s", async (_name, expected, fields) => {
  const { daemon, client, attached, sent } = await rig();
  const { connection } = await attached();
  const gate = daemon.hold("attach");
  const answer = client.request({
    type: "attach",
    activeSessionId: B,
    ...fields(sent("attach")[0]?.command.capabilities),
  });
  expect(proved(connection)).toBe(expected);
  (await gate).fail(CANARY);
  await answer;
  expect(proved(connection)).toBe(expected);
});

test.each<[string, (ours: string[]) => unknown]>([
  ["no data", () => undefined],
  ["no client", () => ({})],
  ["no list", () => ({ client: {} })],
  ["as many other capabilities", (ours) => ({ client: { capabilities: ours.with(0, "other") } })],
])("it ends if a peer's equal request gets an answer with %s", async (_name, dataOf) => {
  const { daemon, client, attached, sent } = await rig();
  const { connection } = await attached();
  const capabilities = sent("attach")[0]?.command.capabilities;
  daemon.intercept("attach", (received) => received.respond(dataOf(capabilities)));
  await client.request({ type: "attach", activeSessionId: B, capabilities });
  expect(proved(connection)).toBe(false);
});

test.each([
  [0, false, true],
  [0, true, true],
  [1, false, true],
  [1, true, false],
])("after %i frames of our answer, with a peer's echo smaller: %s, it is %s", async (count, isSmaller, expected) => {
  const setup = await rig();
  const { connection } = setup.watch();
  const { frames } = await setup.pending(connection);
  await setup.deliver(...frames.slice(0, count));
  if (isSmaller) omitFromEcho(setup);
  await setup.attached(B);
  await setup.deliver(...frames.slice(count));
  expect(proved(connection)).toBe(expected);
});

test("a peer's attach during a replacement keeps the proof from coming back", async () => {
  const { attached, deliver, watch } = await rig();
  const [{ connection, labels }, idle] = [await attached(), watch(C)];
  await deliver(replacedFrame(A, "second"));
  await attached(B, { supportsExtensionUi: false });
  await deliver(...replacementStream(A, "second"));
  expect([labels(), proved(connection), idle.labels()]).toEqual([["session_replaced"], false, []]);
});
