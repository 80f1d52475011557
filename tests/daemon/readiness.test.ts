import { expect, test } from "vitest";
import { setUpLive, Wire } from "./wire.js";

test("readiness has the store's versions and counts of sessions and holders, and no name or prompt", async () => {
  const { daemon, wire, route } = await setUpLive({}, { name: "secret" });
  expect(await wire.call({ type: "get_readiness" })).toEqual({
    contract: 1,
    ready: true,
    pid: daemon.pid,
    version: expect.any(String),
    store: { format: 2, minReader: 1 },
    sessions: { idle: 1 },
    holders: { linked: 1, pending: 0, unreachable: 0 },
  });

  process.kill((await wire.status(route)).holderPid, "SIGSTOP");
  await daemon.kill();
  await daemon.start();
  const next = await Wire.connect(daemon.socketPath);
  const silent = { ready: true, holders: { linked: 0, pending: 0, unreachable: 1 } };
  await expect.poll(() => next.call({ type: "get_readiness" }), { timeout: 30_000 }).toMatchObject(silent);
});
