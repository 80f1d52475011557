import { createHash } from "node:crypto";
import { connect } from "@holdfast/agent-connection";
import { scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { flatJson, hashJson, hashText } from "../../packages/daemon/src/large-text.js";

const digest = (text: string) => createHash("sha256").update(text).digest("hex");

test("hashes made in slices are those that earlier releases stored", () => {
  for (const text of ["😀".repeat(40_000), `a${"😀".repeat(40_000)}`, '"\n\\\ud800'.repeat(20_000), ""]) {
    const value = { text, absent: undefined, list: [1, text, { short: "é" }] };
    expect(hashJson(value).digest("hex")).toBe(digest(JSON.stringify(value)));
    expect(flatJson(value)).toBe(JSON.stringify(value));
    expect(hashText(text).digest("hex")).toBe(digest(text));
  }
});

test("a large prompt reaches a client that follows the log whole, and in its place", { timeout: 120_000 }, async () => {
  await using agent = scriptedAgent();
  await using daemon = await startTestDaemon();
  await using client = await connect({ home: daemon.home });
  const session = await client.open({ name: "s", agent });
  const text = `é😀${"x".repeat(8 * 1024 * 1024)}\n`;
  const turn = session.prompt(text);
  const seen: string[] = [];
  for await (const { event } of client.readLog("s", { follow: true })) {
    if (event.type === "turn_started") seen.push(digest(JSON.stringify(event.prompt)));
    if (event.type === "turn_ended") break;
  }
  await turn.result;
  expect(seen).toEqual([digest(JSON.stringify([{ type: "text", text }]))]);
});
