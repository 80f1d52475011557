import { expect, onTestFinished, test, vi } from "vitest";
import { Daemon } from "../../apps/pylon/src/console/daemon.js";
import { Rooms } from "../../apps/pylon/src/console/rooms.js";
import { PylonError } from "../../apps/pylon/src/session/errors.js";
import { PromptRecord } from "../../apps/pylon/src/session/prompt.js";

test("a session that nobody watches is let go, unless it holds the only copy of a failed prompt", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const rooms = new Rooms(new Daemon("never dialled", undefined), {});
  const plain = rooms.get("plain");
  const prompt = new PromptRecord("id", "precious", { mode: "correlated", reason: null });
  rooms.get("failed").pending.add(prompt, prompt.text);
  prompt.end("failed", new PylonError("session_lost", "Lost."));
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  expect(rooms.get("plain")).not.toBe(plain);
  expect(rooms.get("failed").pending.list()).toMatchObject([{ text: "precious", error: "Lost." }]);
});
