import { expect, test } from "vitest";
import { runTurn, setUpLive } from "./wire.js";

test("a state that is asked for again counts each message once, and none from before a fresh restart", async () => {
  const { wire, route } = await setUpLive();
  const counts = async () => [
    (await wire.call({ type: "get_state", ...route })).messageCount,
    (await wire.call({ type: "get_connection_state", ...route })).messageCount,
    (await wire.call({ type: "get_messages", ...route })).messages.length,
  ];
  for (const count of [4, 6]) {
    await runTurn({ wire, route }, "more");
    expect(await counts()).toEqual([count, count, count]);
  }
  await wire.call({ type: "restart_session", ...route, fresh: true });
  expect(await counts()).toEqual([0, 0, 0]);
  await runTurn({ wire, route }, "again");
  expect(await counts()).toEqual([2, 2, 2]);
});
