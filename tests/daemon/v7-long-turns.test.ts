// Each v7 update repeats its whole message, so these turns could cost a v7 client without bound.
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { setUp, V7 } from "./wire.js";

const MiB = 1024 * 1024;

async function v7Turn(steps) {
  const { wire, agent } = await setUp();
  const { route } = await wire.open({ agent }, V7);
  await wire.call({ type: "prompt_and_wait", ...route, message: agentScript(steps) });
  const parts = wire.events.flatMap(({ type, message }) =>
    type === "message_end" && message.role === "assistant" ? [message.content] : [],
  );
  return { wire, route, parts };
}

test("thoughts and text that alternate cost a v7 client linear bytes", async () => {
  const thought = { update: { sessionUpdate: "agent_thought_chunk", content: { type: "text", text: "?" } } };
  const bytesFor = async (pairs) => {
    const { wire, parts } = await v7Turn(Array.from({ length: pairs }, () => [thought, { say: "!" }]).flat());
    expect(parts.flatMap((part) => part.map(({ text, thinking }) => text ?? thinking)).join("")).toBe(
      "?!".repeat(pairs),
    );
    return wire.socket.bytesRead;
  };
  expect((await bytesFor(640)) / (await bytesFor(160))).toBeLessThan(5);
});

test("a huge answer reaches a v7 client whole, as several messages, and a later snapshot is past its events", async () => {
  const { wire, route, parts } = await v7Turn([{ lineBytes: 9 * MiB }]);
  const lengths = parts.map(([{ text }]) => text.length);
  expect(Math.max(...lengths)).toBe(8 * MiB);
  expect(lengths[0] + lengths[1]).toBeGreaterThan(9 * MiB - 1024);
  const lastSent = wire.frames.findLast(({ meta }) => meta).meta.sequence;
  expect((await wire.attach(route, V7)).lastEventSequence).toBeGreaterThanOrEqual(lastSent);
});
