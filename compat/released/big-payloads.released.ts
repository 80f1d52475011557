import { join } from "node:path";
import { connect, type HoldfastClient } from "@holdfast/agent-connection";
import { agentScript, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { Database } from "../../packages/store/src/database.js";
import { decisions, nextQuestion } from "../../tests/api/permission-steps.js";
import { rollBack } from "./roll-back.js";

/** A first run builds the release. */
const LONG = { timeout: 1_200_000 };

function count(home: string, table: string) {
  const database = new Database(join(home, "store.sqlite"), { readOnly: true });
  const { length } = database.all(`SELECT 1 FROM ${table}`);
  database.close();
  return length;
}

async function toolUpdates(client: HoldfastClient, until: number) {
  const found: object[] = [];
  for await (const { event } of client.readLog("s", { follow: true })) {
    if (event.type === "acp_updates") found.push(...event.updates.filter((update) => "toolCallId" in update));
    if (found.length >= until) break;
  }
  return found;
}

test(
  "0.2.0 reads a tool's latest output whole, and what it appends or removes leaves the rest right",
  LONG,
  async () => {
    await using agent = scriptedAgent();
    await using daemon = await startTestDaemon();
    const bare = { sessionUpdate: "tool_call_update", toolCallId: "t", status: "in_progress" };
    const sent = Array.from({ length: 30 }, (_, index) => {
      const text = Array.from({ length: 100 + index }, (_, line) => `line ${line} of the output\n`).join("");
      return { ...bare, content: [{ type: "content", content: { type: "text", text } }], rawOutput: { text } };
    });
    const steps = sent.flatMap((update, index) => [...(index % 10 ? [] : [{ gate: `g${index}` }]), { update }]);
    {
      await using client = await connect({ home: daemon.home });
      await (await client.open({ name: "s", agent })).prompt(agentScript(steps)).admission;
      agent.open("g0");
      expect(await toolUpdates(client, 10)).toEqual(sent.slice(0, 10));
    }
    {
      await using older = await rollBack(daemon);
      expect(await toolUpdates(older, 10)).toEqual([sent[0], ...Array(8).fill(bare), sent[9]]);
      agent.open("g10");
      expect((await toolUpdates(older, 20)).slice(10)).toEqual(sent.slice(10, 20));
    }
    await daemon.kill();
    await daemon.start();
    {
      await using client = await connect({ home: daemon.home });
      agent.open("g20");
      await client.waitForIdle("s");
      expect(await toolUpdates(client, 30)).toEqual(sent);
      await client.closeSession("s");
    }
    expect(count(daemon.home, "log_patches")).toBe(16);
    await using older = await rollBack(daemon);
    await older.removeSession("s");
    expect(count(daemon.home, "log_patches")).toBe(0);
  },
);

test("0.2.0 lists and answers large open requests, which are abridged only after a crash", LONG, async () => {
  await using agent = scriptedAgent();
  await using daemon = await startTestDaemon();
  const title = "x".repeat(100_000);
  const steps = Array(4).fill({ permission: { title }, answer: "unawaited" });
  const open = async (client: HoldfastClient) => (await client.sessionStatus("s")).permissions;
  const areWhole = async (client: HoldfastClient) =>
    (await open(client)).map(({ toolCall }) => toolCall.title === title);
  {
    await using client = await connect({ home: daemon.home });
    const session = await client.open({ name: "s", agent, approve: "ask" });
    await session.prompt(agentScript([...steps, { wait: "cancel" }])).admission;
    await nextQuestion(client, "s", 3);
  }
  {
    await using older = await rollBack(daemon);
    expect(await areWhole(older)).toEqual([true, false, false, false]);
    const [, second] = await open(older);
    expect(second?.toolCall.title).toMatch(/^x{200} \(Abridged/);
    await older.answerPermission("s", second?.requestId as string, "deny");
  }
  await daemon.kill();
  await daemon.start();
  {
    await using client = await connect({ home: daemon.home });
    expect(await areWhole(client)).toEqual([true, true, true]);
  }
  await daemon.kill("SIGUSR2");
  await daemon.start();
  await using older = await rollBack(daemon);
  expect(await areWhole(older)).toEqual([true, true, true]);
  for (const { requestId } of await open(older)) await older.answerPermission("s", requestId, "allow");
  expect(await decisions(older, "s")).toEqual(["denied by client", ...Array(3).fill("allowed by client")]);
  expect(count(daemon.home, "whole_permissions")).toBe(0);
});
