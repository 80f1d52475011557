import { agentScript } from "@holdfast/testkit";
import { describe, expect, test } from "vitest";
import { runTurn, setUpLive, textOf } from "./wire.js";

describe("permissions", () => {
  const option = (kind, optionId) => ({ kind, optionId, name: optionId });
  const OPAQUE = [
    option("allow_always", "1"),
    option("reject_always", "2"),
    option("allow_once", "3"),
    option("reject_once", "4"),
  ];

  test("an answer to an earlier request with the same id grants nothing", async () => {
    const { wire, route } = await setUpLive();
    const ask = async () => {
      const from = wire.frames.length;
      await wire.call({ type: "prompt", ...route, message: agentScript([{ permission: { id: 0 } }]) });
      return {
        type: "answer_permission",
        ...route,
        requestId: (await wire.event("permission_requested", from)).event.request.requestId,
      };
    };
    const first = await ask();
    await wire.call({ ...first, answer: "allow" });
    const second = await ask();
    expect(await wire.refusal({ ...first, answer: "allow" })).toBe("unknown_permission");
    await wire.call({ ...second, answer: "deny" });
    await wire.call({ type: "wait_for_idle", ...route });
    expect(textOf(wire.events)).toBe("OLDallowreject");
  });

  test("a policy chooses by kind, never widens once to always, and trusts no title", async () => {
    const cast = await setUpLive();
    const announced = { update: { sessionUpdate: "tool_call", toolCallId: "t", title: "cat", kind: "read" } };
    const { sessionId } = cast.agent.records().at(-1).message.params;
    const withoutKind = (toolCallId) => ({
      request: "session/request_permission",
      params: { sessionId, toolCall: { toolCallId }, options: OPAQUE },
    });
    const cases = [
      ["all", [{ permission: { options: OPAQUE } }], "3"],
      ["none", [{ permission: { options: OPAQUE } }], "4"],
      ["all", [{ permission: { options: OPAQUE.slice(0, 2) } }], "cancelled"],
      ["none", [{ permission: { options: OPAQUE.slice(0, 3) } }], "cancelled"],
      ["reads", [{ permission: { options: OPAQUE, kind: "read", title: "rm -rf" } }], "3"],
      ["reads", [{ permission: { options: OPAQUE, kind: "execute", title: "Read file" } }], "4"],
      ["reads", [announced, withoutKind("t")], '"optionId":"3"'],
      ["reads", [announced, withoutKind("unannounced")], '"optionId":"4"'],
    ];
    for (const [approve, steps, answer] of cases)
      expect((await runTurn(cast, steps, { approve })).text).toContain(answer);
  });

  test("a cancel answers open requests, and later ones of that turn, with cancelled", async () => {
    const { wire, route } = await setUpLive();
    await wire.call({
      type: "prompt",
      ...route,
      message: agentScript([{ ignoreCancel: true }, { permission: {} }, { permission: {} }]),
    });
    await wire.event("permission_requested");
    await wire.call({ type: "abort", ...route });
    await wire.call({ type: "wait_for_idle", ...route });
    expect(textOf(wire.events)).toBe("OLDcancelledcancelled");
  });

  test("a denial is counted, and ends the turn only if the agent then stops", async () => {
    const cast = await setUpLive({}, { approve: "none" });
    const denied = { permission: {}, answer: "unsaid" };
    expect((await runTurn(cast, [denied, { say: "another way" }])).outcome).toMatchObject({
      denials: 1,
      endedByDenial: false,
    });
    expect((await runTurn(cast, [denied])).outcome).toMatchObject({ denials: 1, endedByDenial: true });
    expect((await runTurn(cast, [denied, { say: "oh" }, { stop: "cancelled" }])).outcome).toMatchObject({
      endedByDenial: true,
    });
  });
});

test("a policy knows a tool's kind when the call and its request come in one write", async () => {
  const { wire, route, agent } = await setUpLive({}, { approve: "reads" });
  const { sessionId } = agent.records().find(({ message }) => message?.method === "session/prompt").message.params;
  const update = { sessionUpdate: "tool_call", toolCallId: "t", kind: "read" };
  const options = [{ optionId: "yes", name: "Yes", kind: "allow_once" }];
  const lines = [
    { method: "session/update", params: { sessionId, update } },
    { id: 70, method: "session/request_permission", params: { sessionId, toolCall: { toolCallId: "t" }, options } },
  ];
  await runTurn({ wire, route }, [{ stdout: lines.map((line) => `${JSON.stringify(line)}\n`).join("") }]);
  expect((await wire.event("permission_resolved")).event.decision).toBe("allowed");
});
