import { execFileSync } from "node:child_process";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { setUpLive, textOf, Wire } from "./wire.js";

test("a client that stops reading holds back no other, and later gets everything", async () => {
  const { wire, daemon, route } = await setUpLive();
  const stalled = await Wire.connect(daemon.socketPath);
  await stalled.attach(route);
  stalled.socket.pause();
  await wire.call({ type: "prompt_and_wait", ...route, message: agentScript([{ stream: 100_000 }]) });
  expect(textOf(wire.events) === `OLD${numberedText(100_000)}`).toBe(true);
  expect(stalled.events).toEqual([]);
  stalled.socket.resume();
  await stalled.event("turn_ended");
  expect(textOf(stalled.events) === numberedText(100_000)).toBe(true);
});

test("a daemon with a small heap serves far more than that past a client that has stopped reading", async () => {
  const { wire, daemon, route } = await setUpLive({ env: { NODE_OPTIONS: "--max-old-space-size=32" } });
  const stalled = await Wire.connect(daemon.socketPath);
  await stalled.attach(route);
  stalled.socket.pause();
  await wire.call({ type: "detach", ...route });
  const residentMiB = () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(daemon.pid)])) / 1024;
  const send100MiB = () =>
    wire.call({ type: "prompt_and_wait", ...route, message: agentScript(Array(1600).fill({ lineBytes: 65_536 })) });
  await send100MiB();
  const before = residentMiB();
  await send100MiB();
  await send100MiB();
  expect(residentMiB() - before).toBeLessThan(80);
});
