import { endProcessGroup } from "@holdfast/holder";
import { expect, test } from "vitest";
import { inertHolder, isRunning, running, until } from "./support.js";

/** A leader and a member that ignore SIGTERM, with no holder left to end them. */
async function orphanedGroup() {
  const { holder, agent, text } = await running("trap '' TERM; sleep 600 & echo $!; exec sleep 600");
  const member = Number(await until(text));
  process.kill(holder.identity.pid, "SIGKILL");
  await until(() => !isRunning(holder.identity.pid));
  return { leader: agent, member };
}

test("a group that ignores SIGTERM is killed, and ending it again is harmless", async () => {
  const { leader, member } = await orphanedGroup();
  await endProcessGroup(leader, 20);
  expect([leader.pid, member].filter(isRunning)).toEqual([]);
  await endProcessGroup(leader, 600_000);
});

test("the members of a dead leader are ended", async () => {
  const { leader, member } = await orphanedGroup();
  process.kill(leader.pid, "SIGKILL");
  await until(() => !isRunning(leader.pid));
  expect(isRunning(member)).toBe(true);
  await endProcessGroup(leader, 0);
  expect(isRunning(member)).toBe(false);
});

test("a pid of another boot or start time is left alone", async () => {
  const { leader, member } = await orphanedGroup();
  await endProcessGroup({ ...leader, bootId: "another" }, 0);
  await endProcessGroup({ ...leader, startTime: "another" }, 0);
  expect([leader.pid, member].every(isRunning)).toBe(true);
});

test("a pid that can lead no group is refused", async () => {
  await expect(endProcessGroup({ pid: 0, startTime: "", bootId: "another" }, 0)).rejects.toThrow(RangeError);
});

test("a stopped holder is ended", async () => {
  const { identity } = await inertHolder();
  process.kill(identity.pid, "SIGSTOP");
  await endProcessGroup(identity, 20);
  expect(isRunning(identity.pid)).toBe(false);
});
