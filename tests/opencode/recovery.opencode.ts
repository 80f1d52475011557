import { isProcessRunning } from "@holdfast/testkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { readTurn, startRig } from "./rig.js";

// Each test starts OpenCode twice, which is slow on a busy machine.
vi.setConfig({ testTimeout: 400_000 });

let rig: Awaited<ReturnType<typeof startRig>>;
beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig?.dispose());

/** The earlier prompts that OpenCode shows its model. */
const recall = async (session) => JSON.parse((await readTurn(session.prompt("recall"))).text);

test("a parked session comes back with its memory, and its log has each turn once", async () => {
  const session = await rig.open("parked");
  await readTurn(session.prompt("the word is heron"));
  const { agentPid, sessionId } = await rig.client.sessionStatus("parked");

  expect(await rig.holdfast("park", "parked")).toMatchObject({ exitCode: 0 });
  expect(await rig.client.sessionStatus("parked")).toMatchObject({ state: "parked", agentPid: null });
  expect(isProcessRunning(agentPid)).toBe(false);

  expect(await recall(session)).toEqual(["the word is heron"]);
  expect(await rig.client.sessionStatus("parked")).toMatchObject({ state: "idle", sessionId, restore: "resumed" });
  let said = "";
  for await (const { event } of rig.client.readLog("parked")) {
    for (const update of event.updates ?? []) said += update.content?.text ?? "";
  }
  expect(said).toBe('the word is heron["the word is heron"]');
  await session.close();
});

test("a killed agent's session is lost until a restart, and then remembers", async () => {
  const session = await rig.open("killed");
  await readTurn(session.prompt("the word is otter"));
  const { agentPid, sessionId } = await rig.client.sessionStatus("killed");

  const cutShort = readTurn(session.prompt("hold"), () => process.kill(agentPid, "SIGKILL"));
  await expect(cutShort).rejects.toMatchObject({ code: "session_lost", mayHaveBeenDelivered: true });
  expect(await rig.holdfast("prompt", "-s", "killed", "refused")).toMatchObject({ exitCode: 6, stdout: "" });
  expect(await rig.client.sessionStatus("killed")).toMatchObject({ state: "lost" });

  expect(await rig.holdfast("restart", "killed")).toMatchObject({ exitCode: 0 });
  expect(await recall(session)).toEqual(["the word is otter", "hold"]);
  expect(await rig.client.sessionStatus("killed")).toMatchObject({ state: "idle", sessionId });
});
