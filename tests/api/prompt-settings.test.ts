import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { releaseDirectory } from "../../tools/release/builds.js";
import { readReleasesAfterStock } from "../../tools/release/releases.js";
import { olderRig, rig, textOf } from "./rig.js";

const CHOICES = { capabilities: ["resume"], modes: ["code", "plan", "yolo"], models: ["small", "large"] } as const;
const STEPS = [{ report: "model" }, { say: " " }, { report: "mode" }] as const;
const REPORT = agentScript(STEPS);
const REFUSED = { code: "option_rejected", mayHaveBeenDelivered: false };

test("each queued prompt runs under its own settings, through a killed daemon, and the last ones stay", async () => {
  const { client, agent, daemon } = await rig(CHOICES);
  const session = await client.open({ name: "s", agent });
  const turns = [session.prompt(agentScript([{ gate: "g" }, ...STEPS]))];
  await agent.reached("g");
  for (const [id, settings] of Object.entries({ a: { mode: "yolo" }, b: { mode: "plan", model: "large" }, c: {} })) {
    turns.push(session.prompt(REPORT, { id, settings }));
    await turns.at(-1)?.admission;
  }
  const withdrawn = new AbortController();
  const unwanted = session.prompt("never", { settings: { mode: "yolo" }, signal: withdrawn.signal });
  await unwanted.admission;
  withdrawn.abort();
  await unwanted.result;
  await expect(session.prompt("never", { settings: { mode: "none" }, interrupt: true }).result).rejects.toMatchObject({
    code: "option_rejected",
  });
  // The session is in this mode now, but the queue would take it away before the opener's prompt.
  await expect(client.open({ name: "s", settings: { mode: "code" } })).rejects.toMatchObject({ code: "session_busy" });

  await daemon.kill();
  agent.open("g");
  const texts = await Promise.all(turns.map((turn) => textOf(turn)));
  expect(texts).toEqual(["small code", "small yolo", "large plan", "large plan"]);
  expect(await textOf(session.prompt(REPORT, { id: "a", settings: { mode: "yolo" } }))).toBe("small yolo");
  expect(agent.prompts()).toHaveLength(4);
  await client.parkSession("s");
  expect(await textOf(session.prompt(REPORT))).toBe("large plan");
});

test("a value that is refused when its turn comes fails only its own prompt, and is not kept", async () => {
  const { client, agent } = await rig(CHOICES);
  const session = await client.open({ name: "s", agent });
  session.prompt(agentScript([{ gate: "g" }]));
  await agent.reached("g");
  const turns = [];
  // Behind a change of model, what will be offered is not known yet.
  for (const settings of [{ model: "large" }, { mode: "none" }, undefined, { mode: "plan" }]) {
    turns.push(session.prompt(REPORT, { settings }));
    await turns.at(-1).admission;
  }
  agent.open("g");
  await expect(turns[1].result).rejects.toMatchObject(REFUSED);
  const texts = await Promise.all([turns[0], turns[2], turns[3]].map((turn) => textOf(turn)));
  expect(texts).toEqual(["large code", "large code", "large plan"]);
  const { settings, failure } = await client.sessionStatus("s");
  expect(settings?.wanted).toEqual({ model: "large", mode: "plan" });
  expect(failure).toBeFalsy();
});

// A first run builds the release.
test("after a rollback to 0.2.0, no queued prompt runs in another mode than it asked for", {
  timeout: 1_200_000,
}, async () => {
  const release = await releaseDirectory(readReleasesAfterStock().find(({ name }) => name === "0.2.0"));
  const { client, newClient, agent, daemon } = await rig(CHOICES);
  const session = await client.open({ name: "s", agent, settings: { mode: "yolo" } });
  session.prompt(agentScript([{ gate: "g" }]));
  await agent.reached("g");
  await session.prompt(REPORT, { id: "planned", settings: { mode: "plan" } }).admission;
  await session.prompt(REPORT, { id: "behind" }).admission;
  await client.dispose();
  await daemon.kill();

  const again = await (await newClient({ bin: [join(release, "bin/holdfast")] })).attach("s");
  agent.open("g");
  for (const id of ["planned", "behind"]) {
    const undelivered = { code: "unsupported_content", mayHaveBeenDelivered: false };
    await expect(again.prompt(REPORT, { id }).result).rejects.toMatchObject(undelivered);
  }
  expect(agent.prompts()).toHaveLength(1);
});

test("a daemon without prompt_settings_v1 is sent no prompt that has settings", async () => {
  const { older, agent } = await olderRig(["prompt_settings_v1"]);
  const turn = (await older.open({ agent })).prompt("a", { settings: { mode: "plan" } });
  await expect(turn.result).rejects.toMatchObject({ capabilities: ["prompt_settings_v1"] });
  expect(agent.prompts()).toEqual([]);
});

test("a prompt is not sent again to a daemon that would drop its settings", async () => {
  const { older, agent, relay } = await olderRig([]);
  const session = await older.open({ name: "s", agent });
  relay.passes = (frame) => {
    if (frame.command !== "submit_correlated_prompt" || relay.hidden.length > 0) return true;
    relay.hidden.push("prompt_settings_v1");
    relay.commands.length = 0;
    relay.cut();
    return false;
  };
  const lost = { code: "capability_not_offered", mayHaveBeenDelivered: true };
  await expect(session.prompt("x", { settings: { mode: "plan" } }).admission).rejects.toMatchObject(lost);
  expect(relay.commands).not.toContain("submit_correlated_prompt");
});
