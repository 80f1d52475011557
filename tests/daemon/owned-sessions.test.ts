import { isProcessRunning, prepareTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ended, reconnect, setUp, setUpLive, Wire } from "./wire.js";

test("an owned session is its owner's alone, and any client can ask how its cleanup stands", async () => {
  const { wire, agent, daemon } = await setUp({ agent: { ignores: ["EOF", "SIGTERM"] } });
  const { route } = await wire.open({ agent, lifecycle: "client_owned" });
  await wire.call({ type: "prompt_and_wait", ...route, message: "hello" });
  const other = await Wire.connect(daemon.socketPath);
  const cleanup = () => other.call({ type: "get_owned_session_cleanup", ...route });

  expect((await wire.call({ type: "list", includeClientOwned: true })).sessions).toHaveLength(1);
  expect((await wire.call({ type: "list" })).sessions).toEqual([]);
  expect(await other.refusal({ type: "attach", ...route })).toBe("unknown_session");
  expect(await other.refusal({ type: "complete_owned_session", ...route })).toBe("session_not_owned");
  expect(await cleanup()).toEqual({ status: "active" });

  // A stopped holder cannot end its agent, so the cleanup waits at `stopping`.
  const { holderPid, agentPid } = await wire.status(route);
  process.kill(holderPid, "SIGSTOP");
  const completed = wire.call({ type: "complete_owned_session", ...route });
  expect(await wire.next(({ type }) => type === "session_closed")).toMatchObject({ reason: "completed" });
  expect(await cleanup()).toEqual({ status: "stopping" });
  process.kill(holderPid, "SIGCONT");
  await completed;
  expect([await cleanup(), isProcessRunning(agentPid)]).toEqual([{ status: "settled" }, false]);
});

test("an owned session is closed when its owner is gone, and one whose owner stays is not", async () => {
  const { wire, agent, daemon, route } = await setUpLive({ ownerGraceMs: 1 }, { lifecycle: "client_owned" });
  const stays = await Wire.connect(daemon.socketPath);
  const kept = await stays.open({ agent, lifecycle: "client_owned" });
  wire.socket.destroy();
  const cleanup = async (of) => (await stays.call({ type: "get_owned_session_cleanup", ...of })).status;
  await expect.poll(() => cleanup(route), { timeout: 60_000 }).toBe("settled");
  expect([isProcessRunning(agent.starts()[0]), await cleanup(kept.route)]).toEqual([false, "active"]);
});

test("ownership outlives the daemon: the owner goes on, and a session whose owner never returns is closed", async () => {
  const options = { ownerGraceMs: 600_000 };
  const { wire, agent, daemon, route } = await setUpLive(options, { lifecycle: "client_owned" });
  await daemon.kill();
  const next = await reconnect(daemon, route, wire.clientId);
  await next.call({ type: "prompt_and_wait", ...route, message: "still mine" });
  await daemon.kill();

  await using impatient = prepareTestDaemon({ home: daemon.home, ownerGraceMs: 1 });
  await impatient.start();
  await ended(agent.starts()[0]);
  expect((await (await Wire.connect(daemon.socketPath)).status(route)).state).toBe("closed");
});
