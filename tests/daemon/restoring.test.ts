import { describe, expect, test } from "vitest";
import { methodsOf, runTurn, setUp, setUpLive, textOf } from "./wire.js";

describe("restoring", () => {
  test.for([
    ["before its response", [{ replay: true }]],
    ["after its response", [{ respond: true }, { replay: true }]],
  ])("a load that replays %s adds nothing to the log or the next turn", async ([, steps]) => {
    const load = [{ gate: "loading" }, ...steps, { gate: "replayed" }];
    const cast = await setUpLive({ agent: { capabilities: ["load"], load } });
    await cast.wire.call({ type: "park_session", ...cast.route });
    const turn = runTurn(cast, "NEW");
    await cast.agent.reached("loading");
    // The holder is stopped until the whole replay is in its pipe, so a slow agent cannot outlast the daemon's wait.
    const { holderPid } = await cast.wire.status(cast.route);
    process.kill(holderPid, "SIGSTOP");
    cast.agent.open("loading");
    await cast.agent.reached("replayed");
    cast.agent.open("replayed");
    process.kill(holderPid, "SIGCONT");
    expect((await turn).text).toBe("NEW");
    expect(textOf((await cast.wire.log(cast.route)).map(({ event }) => event))).toBe("OLDNEW");
    expect((await cast.wire.status(cast.route)).restore).toBe("replayed");
  });

  test("an agent that never goes quiet after a load is prompted all the same", async () => {
    const load = [{ respond: true }, { stream: 100_000, everyMs: 20 }];
    const cast = await setUpLive({ agent: { capabilities: ["load"], load } });
    await cast.wire.call({ type: "park_session", ...cast.route });
    expect((await runTurn(cast, "NEW")).text).toContain("NEW");
  });

  test("resume is preferred to load", async () => {
    const { wire, agent, route } = await setUpLive({ agent: { capabilities: ["load", "resume"] } });
    expect((await wire.call({ type: "restart_session", ...route })).restore).toBe("resumed");
    expect(methodsOf(agent).at(-1)).toBe("session/resume");
  });

  test("a load that replays nothing works, and is marked unverified in the log and the status", async () => {
    const commands = { sessionUpdate: "available_commands_update", availableCommands: [] };
    const cast = await setUpLive({ agent: { capabilities: ["load"], load: [{ update: commands }] } });
    expect((await cast.wire.call({ type: "restart_session", ...cast.route })).restore).toBe("unverified");
    expect(cast.wire.events.slice(-2)).toEqual([
      { type: "state_changed", state: "idle", restore: "unverified" },
      { type: "acp_updates", updates: [commands] },
    ]);
    expect((await runTurn(cast, "NEW")).text).toBe("NEW");
  });

  test("a session that was never prompted is parked as new, so nothing tries to load it", async () => {
    const { wire, agent } = await setUp({ agent: { capabilities: ["load"], remembers: "prompted" } });
    const { route } = await wire.open({ agent });
    await wire.call({ type: "restart_session", ...route });
    expect((await wire.call({ type: "park_session", ...route })).state).toBe("new");
    expect((await runTurn({ wire, route }, "NEW")).text).toBe("NEW");
    expect(methodsOf(agent)).not.toContain("session/load");
  });
});

test("a restart of a session that was never prompted asks for no load", async () => {
  const { wire, agent } = await setUp({ agent: { capabilities: ["load"], remembers: "prompted" } });
  const { route } = await wire.open({ agent });
  await wire.call({ type: "restart_session", ...route });
  expect(await wire.call({ type: "restart_session", ...route })).toMatchObject({ state: "idle" });
});
