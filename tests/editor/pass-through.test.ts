import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rig } from "./rig.js";

const IMAGE = { type: "image", mimeType: "image/png", data: "aGVsbG8=" };
const FORM = {
  mode: "form",
  message: "Which branch?",
  requestedSchema: { type: "object", properties: { branch: { type: "string" } }, required: ["branch"] },
};

test("modes and options reach the agent, come back with a load, and outlast a park", async () => {
  const { editor, run } = rig({ modes: ["code", "plan"], models: ["small", "large"], capabilities: ["resume"] });
  const zed = await editor();
  const { sessionId, modes, configOptions } = await zed.create();
  expect(modes).toMatchObject({ currentModeId: "code", availableModes: [{ id: "code" }, { id: "plan" }] });
  expect(configOptions).toContainEqual(expect.objectContaining({ id: "model", currentValue: "small" }));
  await zed.peer.request("session/set_mode", { sessionId, modeId: "plan" });
  const set = (value: string) => zed.peer.request("session/set_config_option", { sessionId, configId: "model", value });
  expect((await set("large")).configOptions).toContainEqual(expect.objectContaining({ currentValue: "large" }));
  await expect(set("huge")).rejects.toMatchObject({ code: -32602, data: { code: "option_rejected" } });
  await zed.prompt(sessionId, "hello");
  expect((await run(["park", sessionId])).code).toBe(0);

  const other = await editor();
  expect((await other.load(sessionId)).modes.currentModeId).toBe("plan");
  await other.prompt(sessionId, [{ report: "mode" }, { report: "model" }]);
  expect(other.text()).toBe("helloplanlarge");
  // An editor that is behind gets the present mode, which could then come before the turn's text.
  await zed.until(() => zed.text().endsWith("large"));
  await other.peer.request("session/set_mode", { sessionId, modeId: "code" });
  await zed.until(() => zed.updates().findLast((update) => update.currentModeId)?.currentModeId === "code");
  expect(zed.text()).toBe("helloplanlarge");
});

test("the editor's MCP servers reach the agent at each start, and their secrets no file", async () => {
  const { editor, run, received, home } = rig({ capabilities: ["resume"] });
  const servers = (value: string) => [{ name: "db", command: "/bin/db", args: [], env: [{ name: "KEY", value }] }];
  const zed = await editor();
  const { sessionId } = await zed.create({ mcpServers: servers("secret-one") });
  await zed.prompt(sessionId, "hello");
  await run(["park", sessionId]);
  await zed.load(sessionId, { mcpServers: servers("secret-two") });
  await zed.prompt(sessionId, "again");
  expect(received("session/new")).toMatchObject([{ mcpServers: servers("secret-one") }]);
  expect(received("session/resume")).toMatchObject([{ mcpServers: servers("secret-two") }]);
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes("secret-"))).toEqual([]);
});

test("an image reaches an agent that takes it, in its place, and is refused for one that does not", async () => {
  const { editor, agent, received } = rig({ capabilities: ["images"] });
  const zed = await editor();
  const prompt = [IMAGE, { type: "text", text: "What is it?" }];
  await zed.peer.request("session/prompt", { sessionId: (await zed.create()).sessionId, prompt });
  agent.configure({});
  await expect(zed.prompt((await zed.create()).sessionId, "And this?", IMAGE)).rejects.toMatchObject({
    message: expect.stringContaining("image"),
    data: { code: "unsupported_content", mayHaveBeenDelivered: false },
  });
  expect(received("session/prompt").map((params) => params.prompt)).toEqual([prompt]);
});

test("a form waits under an editor that shows none, and one that does fills it in", async () => {
  const { editor } = rig();
  const plain = await editor();
  const { sessionId } = await plain.create();
  const turn = plain.prompt(sessionId, [{ request: "elicitation/create", params: FORM }]);
  await plain.until(() => plain.text().includes("holdfast attach project-"));

  const able = await editor(undefined, { elicitation: { form: {} } });
  await able.load(sessionId);
  const form = await able.question();
  expect(form.params).toMatchObject({ sessionId, ...FORM });
  const filled = { action: "accept", content: { branch: "main" } };
  form.answer(filled);
  await turn;
  expect(plain.text()).toContain(JSON.stringify({ result: filled }));
});

test("a session that goes on from an editor's says which MCP servers it cannot take along", async () => {
  const { editor, run, received, root, agent } = rig();
  const file = join(root, "mcp.json");
  writeFileSync(file, JSON.stringify({ mcpServers: { own: { command: process.execPath } } }));
  for (const flags of [[], ["--mcp-config", file]]) {
    const zed = await editor(["--agent", agent.commandLine, ...flags]);
    const { sessionId } = await zed.create({ mcpServers: [{ name: "db", command: "/bin/db", args: [], env: [] }] });
    const { code, stderr } = await run(["prompt", "--from", sessionId, "go on"]);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/without these MCP servers.*: db\n.*--mcp-config/)]);
    expect(received("session/new").at(-1).mcpServers).toHaveLength(flags.length / 2);
  }
});
