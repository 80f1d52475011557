import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ended, methodsOf, reconnect, setUp, setUpLive, textOf } from "./wire.js";

const loggedText = async (wire, route) => textOf((await wire.log(route)).map(({ event }) => event));

test.for(["initialize", "newSession"])(
  "a daemon killed during %s is followed by one that finishes the same start",
  async (step) => {
    const { wire, agent, daemon } = await setUp({ agent: { [step]: [{ gate: "g" }] } });
    const { route } = await wire.open({ agent });
    await wire.call({ type: "prompt", ...route, message: "hello" });
    const pid = await agent.reached("g");
    await daemon.kill();
    agent.open("g");
    const next = await reconnect(daemon, route);
    await next.call({ type: "wait_for_idle", ...route });
    expect(methodsOf(agent)).toEqual(["initialize", "session/new", "session/prompt"]);
    expect([(await next.status(route)).agentPid, await loggedText(next, route)]).toEqual([pid, "hello"]);
  },
);

test("a turn that ended while no daemon ran is whole, and the queue goes on", async () => {
  const { wire, agent, daemon, route } = await setUpLive();
  const script = [
    { stream: 1000 },
    { gate: "away" },
    { stream: 50_000, from: 1000 },
    { respond: true },
    { gate: "done" },
  ];
  await wire.call({ type: "prompt", ...route, message: agentScript(script) });
  await wire.call({ type: "prompt", ...route, message: "queued" });
  await agent.reached("away");
  await daemon.kill();
  agent.open("away");
  await agent.reached("done");
  const next = await reconnect(daemon, route);
  await next.call({ type: "wait_for_idle", ...route });
  expect((await loggedText(next, route)) === `OLD${numberedText(51_000)}queued`).toBe(true);
  expect(agent.starts()).toHaveLength(1);
});

test("an agent that answered and then exited while no daemon ran has its turn completed and its session lost", async () => {
  const { wire, agent, daemon, route } = await setUpLive();
  const command = {
    type: "prompt_and_wait",
    ...route,
    message: agentScript([{ gate: "g" }, { say: " bye" }, { respond: true }, { exit: 0 }]),
  };
  wire.request(command, "id").catch(() => {});
  const pid = await agent.reached("g");
  await daemon.kill();
  agent.open("g");
  await ended(pid);
  const next = await reconnect(daemon, route, wire.clientId);
  await next.call(command, "id");
  await expect.poll(async () => (await next.status(route)).state, { timeout: 60_000 }).toBe("lost");
  expect(await loggedText(next, route)).toBe("OLD bye");
});

test("an open permission outlives the daemon, under the same id", async () => {
  const { wire, daemon, route } = await setUpLive();
  await wire.call({ type: "prompt", ...route, message: agentScript([{ permission: {} }]) });
  const { request } = (await wire.event("permission_requested")).event;
  await daemon.kill();
  const next = await reconnect(daemon, route);
  expect((await next.status(route)).permissions).toEqual([request]);
  await next.call({ type: "answer_permission", ...route, requestId: request.requestId, answer: "allow" });
  await next.call({ type: "wait_for_idle", ...route });
  expect(await loggedText(next, route)).toBe("OLDallow");
});
