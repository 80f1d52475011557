import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DaemonAgentConnection, DaemonClient } from "@holdfast/agent-connection";
import { ACP_UPDATES, CORRELATED_PROMPT_LIFECYCLE as CORRELATED, type LogEvent } from "@holdfast/protocol";
import { startTestDaemon } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { plant } from "./privacy.js";
import { watched } from "./rig.js";

async function shellSession(acpUpdates: boolean) {
  const daemon = await startTestDaemon();
  const client = new DaemonClient(daemon.socketPath);
  onTestFinished(async () => {
    client.close();
    await daemon.dispose();
  });
  await client.connect();
  const { activeSessionId } = (await client.call({ type: "open_session", cwd: daemon.home })).session;
  plant(daemon.home, activeSessionId);
  const view = watched(new DaemonAgentConnection(client, activeSessionId, { acpUpdates, recoverDaemon() {} }));
  await view.connection.attach();
  return { daemon, client, activeSessionId, ...view };
}

test.each(["SIGKILL", "SIGUSR2"] as const)("a turn's output arrives once across the daemon's %s", async (signal) => {
  const { daemon, connection, events, heard } = await shellSession(true);
  const command = "echo start; until [ -e go ]; do sleep 0.05; done; seq 1 2000";
  await connection.submitCorrelatedPrompt(command, { correlationId: "k" });
  await heard("acp_updates");
  await daemon.kill(signal);
  await writeFile(join(daemon.home, "go"), "");
  await daemon.start();
  await heard("turn_ended");

  const text = events
    .flatMap((heardEvent) => (heardEvent.type === "session_event" ? [heardEvent.event as LogEvent] : []))
    .flatMap((event) => (event.type === "acp_updates" ? event.updates : []))
    .map(
      (update) =>
        update.sessionUpdate === "agent_message_chunk" && update.content.type === "text" && update.content.text,
    )
    .filter(Boolean)
    .join("");
  expect(text).toBe(`start\n${Array.from({ length: 2000 }, (_, index) => `${index + 1}\n`).join("")}`);
  expect(events.filter(({ type }) => type === "session_resynced")).toEqual([]);
  expect([CORRELATED, ACP_UPDATES].map((name) => connection.supportsNegotiatedCapability(name))).toEqual([true, true]);
});

test.each([true, false])("the proof outlasts a fresh restart (acpUpdates: %s)", async (acpUpdates) => {
  const { client, activeSessionId, connection, heard, labels } = await shellSession(acpUpdates);
  await connection.promptAndWait("echo one");
  const restarted = await client.call({ type: "restart_session", activeSessionId, fresh: true });
  await heard("session_replaced");
  expect([connection.sessionId, connection.supportsNegotiatedCapability(CORRELATED)]).toEqual([
    restarted.sessionId,
    true,
  ]);
  await connection.promptAndWait("echo two");
  expect(labels().filter((label) => label === (acpUpdates ? "turn_ended" : "agent_end"))).toHaveLength(2);
});
