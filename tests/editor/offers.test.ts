import { expect, test } from "vitest";
import { rig } from "./rig.js";

test("an agent that answers a cancel with an error still gives the editor cancelled", async () => {
  const { editor, agent, received } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  const error = { code: -32603, message: "Aborted" };
  const turn = zed.prompt(sessionId, [{ ignoreCancel: true }, { gate: "running" }, { error }]);
  await agent.reached("running");
  await zed.cancel(sessionId);
  await expect.poll(() => received("session/cancel"), { timeout: 20_000 }).toHaveLength(1);
  agent.open("running");
  expect(await turn).toEqual({ stopReason: "cancelled" });
  await expect(zed.prompt(sessionId, [{ error }])).rejects.toMatchObject({ code: -32050 });
});

test("an editor's server that the agent cannot reach is left out with a note, at each start", async () => {
  const { editor, run, json, received } = rig({ capabilities: ["resume", "mcp-http"] });
  const [web, events] = ["http", "sse"].map((type) => ({ type, name: type, url: "http://127.0.0.1/", headers: [] }));
  const zed = await editor();
  const { sessionId } = await zed.create({ mcpServers: [web, events] });
  await zed.until(() => zed.text().includes("The MCP server sse is left out"));
  await zed.prompt(sessionId, "hello");
  await run(["park", sessionId]);
  await zed.load(sessionId, { mcpServers: [web, events] });
  await zed.prompt(sessionId, "again");
  expect([...received("session/new"), ...received("session/resume")].map((each) => each.mcpServers)).toEqual([
    [web],
    [web],
  ]);
  expect(JSON.stringify(await json(["ls"])).match(/activeSessionId/g)).toHaveLength(1);
});

test("options keep their groups and descriptions, and one of an unknown type is ignored", async () => {
  const options = [{ group: "g", name: "Fast", options: [{ value: "a", name: "A", description: "The first" }] }];
  const model = {
    type: "select",
    id: "m",
    name: "M",
    description: "Which",
    category: "model",
    currentValue: "a",
    options,
  };
  const unknown = { type: "text", id: "note", name: "Note", currentValue: "words" };
  const { editor } = rig({ newSession: [{ result: { sessionId: "s", configOptions: [model, unknown] } }] });
  expect((await (await editor()).create()).configOptions).toEqual([model]);
});

test("a directory that is missing has no sessions", async () => {
  const { editor, root } = rig();
  expect(await (await editor()).peer.request("session/list", { cwd: `${root}/gone` })).toEqual({ sessions: [] });
});

test("a resumed thread gets its slash commands, as valid ACP", async () => {
  const { editor, project } = rig();
  const first = await editor();
  const { sessionId } = await first.create();
  const availableCommands = [{ name: "review", input: 3 }, null];
  await first.prompt(sessionId, [{ update: { sessionUpdate: "available_commands_update", availableCommands } }]);
  await first.prompt(sessionId, "a later turn");
  const second = await editor();
  await second.peer.request("session/resume", { sessionId, cwd: project });
  await second.until(() => second.updates().length > 0);
  expect(second.updates()).toMatchObject([{ availableCommands: [{ name: "review", description: "" }] }]);
});
