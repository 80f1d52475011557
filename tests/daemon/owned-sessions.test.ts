import { isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { setUp, Wire } from "./wire.js";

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
