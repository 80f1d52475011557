import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { olderRig, rig, textOf } from "./rig.js";

const CHOICES = { capabilities: ["resume"], modes: ["code", "plan"], models: ["small", "large"] } as const;
const REPORT = agentScript([{ report: "model" }, { say: " " }, { report: "mode" }]);

test("a model and a mode are set before the first prompt, and again after a restore", async () => {
  const { client, agent } = await rig(CHOICES);
  const session = await client.open({ name: "s", agent, settings: { mode: "plan", model: "large" } });
  expect(await textOf(session.prompt(REPORT))).toBe("large plan");
  await client.parkSession("s");
  expect(await textOf(session.prompt(REPORT))).toBe("large plan");
  expect(agent.starts()).toHaveLength(2);
});

test("a setting that the agent does not take keeps every prompt from it, until it is put right", async () => {
  const { client, agent } = await rig(CHOICES);
  const session = await client.open({ name: "s", agent, settings: { model: "huge" } });
  await expect(session.prompt("first").result).rejects.toMatchObject({
    code: "option_rejected",
    mayHaveBeenDelivered: false,
  });
  expect((await client.sessionStatus("s")).failure?.detail).toContain("small, large");
  await expect(client.setOption("s", "model", "vast")).rejects.toMatchObject({ code: "option_rejected" });
  await client.setOption("s", "model", "large");
  expect(await textOf(session.prompt(REPORT))).toBe("large code");
  expect(agent.prompts()).toEqual([REPORT]);
});

test("an option is set in mid-turn, and outlives the daemon", async () => {
  const { client, agent, daemon } = await rig(CHOICES);
  const session = await client.open({ name: "s", agent });
  const turn = session.prompt(agentScript([{ gate: "g" }, { report: "mode" }]));
  await agent.reached("g");
  await client.setOption("s", "mode", "plan");
  await daemon.kill();
  agent.open("g");
  expect(await textOf(turn)).toBe("plan");
  expect((await client.sessionStatus("s")).settings?.wanted).toEqual({ mode: "plan" });
});

test("MCP servers and variables reach the agent, are stored nowhere, and are needed at each start", async () => {
  const { client, agent, daemon } = await rig(CHOICES);
  const mcpServers = [{ name: "db", command: "db", args: [], env: [{ name: "KEY", value: "mcp-secret" }] }];
  const launch = { mcpServers, env: { TOKEN: "env-secret", DROP: "x" } };
  const definition = { ...agent, unset: ["DROP"], needs: ["TOKEN"] };
  const session = await client.open({ name: "s", agent: definition, ...launch });
  const variables = agentScript([{ env: "TOKEN" }, { env: "DROP" }, { env: "HOLDFAST_MCP_SERVERS" }]);
  const turn = session.prompt(variables);
  expect(await textOf(turn)).toBe("env-secretunsetunset");
  expect(readFileSync(agent.recordPath, "utf8")).toContain(JSON.stringify(mcpServers));
  await client.parkSession("s");

  const files = readdirSync(daemon.home, { recursive: true }).map((name) => join(daemon.home, String(name)));
  const stored = files.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  expect(stored.filter((path) => readFileSync(path).includes("mcp-secret"))).toEqual([]);
  for (const lacking of [{ mcpServers }, { env: launch.env }])
    await expect(client.restartSession("s", lacking)).rejects.toMatchObject({ code: "environment_required" });
  expect(await client.restartSession("s", launch)).toMatchObject({ state: "idle", mcp: { servers: ["db"] } });
});

test.each([
  { type: "image", data: "AA==", mimeType: "image/png" },
  { type: "resource", resource: { uri: "file:///a", blob: "AA==" } },
] as const)("an attached $type is delivered or refused, never dropped", async (block) => {
  const { client, agent } = await rig();
  const refused = (await client.open({ agent })).prompt("a", { attachments: [block] });
  await expect(refused.result).rejects.toMatchObject({ code: "unsupported_content", mayHaveBeenDelivered: false });
  expect(agent.prompts()).toEqual([]);
  agent.configure({ capabilities: ["images", "resources"] });
  await (await client.open({ agent })).prompt("b", { attachments: [block] }).result;
  expect(readFileSync(agent.recordPath, "utf8")).toContain(JSON.stringify(block));
});

test("an agent's own session is adopted once, and one that it does not know blocks", async () => {
  const { client, agent } = await rig(CHOICES);
  const first = await client.open({ name: "first", agent });
  const resume = await textOf(first.prompt(agentScript([{ report: "sessionId" }])));
  await expect(client.open({ agent, resume })).rejects.toMatchObject({ code: "agent_session_taken" });
  await client.closeSession("first");
  const adopted = await client.open({ agent, resume });
  expect(JSON.parse(await textOf(adopted.prompt(agentScript([{ report: "prompts" }]))))).toHaveLength(1);

  const unknown = await client.open({ name: "unknown", agent, resume: "no-such-session" });
  await expect(unknown.prompt("a").result).rejects.toMatchObject({
    code: "session_blocked",
    mayHaveBeenDelivered: false,
  });
  expect((await client.sessionStatus("unknown")).state).toBe("blocked");
});

test("a form takes only an answer that fits it", async () => {
  const { client, agent } = await rig();
  const requestedSchema = { type: "object", properties: { size: { type: "integer", maximum: 9 } }, required: ["size"] };
  const ask = { request: "elicitation/create", params: { mode: "form", message: "How many?", requestedSchema } };
  const session = await client.open({ name: "s", agent });
  const turn = session.prompt(agentScript([ask]));
  for await (const { event } of client.readLog("s", { follow: true })) if (event.type === "permission_requested") break;
  const [{ requestId, form }] = (await client.sessionStatus("s")).permissions as [never];
  expect(form).toMatchObject({ message: "How many?" });
  for (const content of [{}, { size: 10 }, { size: "1" }, { size: 1, other: 1 }])
    await expect(client.answerPermission("s", requestId, { content })).rejects.toMatchObject({ code: "invalid_form" });
  await client.answerPermission("s", requestId, { content: { size: 3 } });
  expect(JSON.parse(await textOf(turn)).result).toEqual({ action: "accept", content: { size: 3 } });
});

test("an idle session parks itself only if it can restore", async () => {
  const { client, agent } = await rig();
  await (await client.open({ name: "plain", agent, parkAfterMs: 1 })).prompt("a").result;
  agent.configure(CHOICES);
  await (await client.open({ name: "restorable", agent, parkAfterMs: 1 })).prompt("a").result;
  for await (const { event } of client.readLog("restorable", { follow: true }))
    if (event.type === "state_changed" && event.state === "parked") break;
  expect((await client.sessionStatus("plain")).state).toBe("idle");
});

test("a search finds text across updates and sessions, and a prune deletes only what is closed", async () => {
  const { client, agent } = await rig();
  await (await client.open({ name: "old", agent })).prompt(
    agentScript([{ say: "a Nee" }, { say: "dle." }, { stream: 20_000 }]),
  ).result;
  await (await client.open({ name: "new", agent })).prompt("no needle here").result;
  expect((await client.search("needle")).matches.map(({ name }) => name)).toEqual(["new", "old"]);
  expect(await client.search("needle", { limit: 1 })).toMatchObject({ more: true });
  expect((await client.search("n.edle")).matches).toEqual([]);

  await client.closeSession("old");
  expect((await client.prune({ olderThanMs: 3_600_000 })).sessions).toEqual([]);
  expect((await client.prune({ olderThanMs: 0, dryRun: true })).sessions).toMatchObject([{ name: "old" }]);
  expect((await client.prune({ olderThanMs: 0 })).freedBytes).toBeGreaterThan(100_000);
  expect((await client.listSessions()).map(({ name }) => name)).toEqual(["new"]);
});

test("a daemon that offers no settings is asked for none", async () => {
  const { older, agent, relay } = await olderRig(["agent_settings_v1", "upkeep_v1"]);
  await expect(older.open({ agent, settings: { mode: "plan" } })).rejects.toMatchObject({ name: "CapabilityError" });
  await expect(older.search("a")).rejects.toMatchObject({ name: "CapabilityError" });
  expect(relay.commands).toEqual([]);
});
