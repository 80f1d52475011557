import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadMcpServers } from "@holdfast/config";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

const SECRET = "s3cret-of-a-server";
const command = process.execPath;

test("servers reach each start from their file, and no secret reaches the home", async () => {
  const { run, write, prompt, byCommand, received, home } = configured();
  const servers = (arg: string) => ({
    mcpServers: { db: { command, args: [arg], env: { A: SECRET, B: `\${TOKEN}` } } },
  });
  const file = write("project/.mcp.json", servers("one"));
  const env = { TOKEN: "t" };
  const first = await run(prompt([{ env: "HOLDFAST_MCP_SERVERS" }], ...byCommand, "--mcp-config", ".mcp.json"), {
    env,
  });
  expect(first.stdout).toBe("unset");
  await run(["park", "s"]);
  expect((await run(prompt([]), { env })).code).toBe(0);
  const variables = [
    { name: "A", value: SECRET },
    { name: "B", value: "t" },
  ];
  const sent = [{ name: "db", command, args: ["one"], env: variables }];
  expect([...received("session/new"), ...received("session/resume")].map((each) => each.mcpServers)).toEqual([
    sent,
    sent,
  ]);
  const stored = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(stored.length).toBeGreaterThan(1);
  expect(stored.filter((entry) => readFileSync(join(entry.parentPath, entry.name)).includes(SECRET))).toEqual([]);

  write("project/.mcp.json", servers("two"));
  await run(["park", "s"]);
  expect((await run(prompt([]), { env })).stderr).toContain(`holdfast trust ${file}`);
  await run(["trust", ".mcp.json"]);
  expect((await run(prompt([]), { env })).code).toBe(0);
  expect(received("session/resume").map((each) => each.mcpServers[0].args)).toEqual([["one"], ["two"]]);

  write("project/.mcp.json", { mcpServers: { other: { command } } });
  await run(["trust", ".mcp.json"]);
  expect((await run(prompt([]))).code).toBe(0);
  rmSync(file);
  expect((await run(prompt([]))).code).toBe(0);
  await run(["park", "s"]);
  expect((await run(prompt([]))).stderr).toContain(`Cannot read ${file}`);
});

test("the shapes of other programs give the same servers", async () => {
  const { run, write, byCommand, received, project } = configured({ capabilities: ["mcp-http", "mcp-sse"] });
  const [url, events] = ["http://127.0.0.1/mcp", "http://127.0.0.1/sse"];
  const local = { name: "a", command, args: [project], env: [] };
  const web = { type: "http", name: "b", url, headers: [{ name: "X-Key", value: "k" }] };
  const expected = [local, web, { type: "sse", name: "c", url: events, headers: [] }];
  const [a, headers] = [{ command, args: [`\${workspaceFolder}`] }, { "X-Key": `\${env:UNSET:-k}` }];
  const shapes = [
    { mcpServers: { a, b: { httpUrl: url, headers }, c: { url: events }, off: { command: "gone", disabled: true } } },
    {
      inputs: [],
      servers: { a: { type: "stdio", ...a }, b: { type: "http", url, headers }, c: { type: "sse", url: events } },
    },
    { mcpServers: expected },
  ];
  for (const shape of shapes) await run(["exec", ...byCommand, "--mcp-config", write("mcp.json", shape), "hi"]);
  expect(received("session/new").map((each) => each.mcpServers)).toEqual([expected, expected, expected]);
});

test("a server that the agent cannot reach is refused, and not dropped", async () => {
  const { run, write, prompt, byCommand, received } = configured();
  const file = write("mcp.json", { mcpServers: { web: { url: "http://127.0.0.1/mcp" } } });
  const { code, stderr } = await run(prompt([], ...byCommand, "--mcp-config", file));
  expect([code, stderr, received("session/new")]).toEqual([1, expect.stringContaining("MCP servers over http"), []]);
});

test("what cannot be passed on is refused with its key, and without its value", async () => {
  const { run, write, byCommand } = configured();
  for (const [server, cause] of [
    [{ command, cwd: SECRET }, "a.cwd: is not a key"],
    [
      { command, env: { K: `\${input:${SECRET}}` } },
      `a.env.K: has a \${input:...}, whose value only VS Code can ask for`,
    ],
    [{ command, env: { K: `\${command:${SECRET}}` } }, "a.env.K: has a ${ that names no variable"],
    [{ command, env: { K: "$TOKEN" } }, "a.env.K: has a $NAME with no braces"],
    [{ command: "no-such-program" }, "a.command: names no program"],
    [{ command: `server --key ${SECRET}` }, 'a.command: names no program that can be run: "server ..."'],
    [{ url: "http://127.0.0.1", headers: { K: `Bearer\u00a0${SECRET}` } }, "a.headers: K is not plain ASCII"],
    [{ url: SECRET }, "a.url: must be an http"],
  ] as const) {
    const { code, stderr } = await run([
      "exec",
      ...byCommand,
      "--mcp-config",
      write("m.json", { mcpServers: { a: server } }),
      "hi",
    ]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`m.json:1: mcpServers.${cause}`)]);
    expect(stderr).not.toContain(SECRET);
  }
});

test("servers of the same names but other settings never seem to reach an agent that runs", async () => {
  const { run, write, prompt, byCommand, agent } = configured();
  const file = (name: string, url: string) =>
    write(name, { mcpServers: { db: { command: process.execPath, env: { DB_URL: url } } } });
  await run(prompt([], ...byCommand, "--mcp-config", file("live.json", "live")));
  expect(await run(prompt([], "--mcp-config", file("staging.json", "staging")))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("holdfast park s"),
  });
  expect(agent.prompts()).toHaveLength(1);
  expect((await run(prompt([], "--mcp-config", file("live.json", "live")))).stderr).toBe("");
  expect((await run(prompt([], "--mcp-config", file("live.json", "edited")))).stderr).toContain(
    "keeps its servers as they were",
  );
});

test("spaces that were pasted around a header's value are dropped", async () => {
  const { write, home, root } = configured();
  const file = write("mcp.json", { mcpServers: { docs: { url: "http://127.0.0.1/mcp", headers: { A: " b c " } } } });
  const { mcpServers } = await loadMcpServers({ home, env: {} }, file, { cwd: root, consent: true });
  expect(mcpServers).toMatchObject([{ headers: [{ name: "A", value: "b c" }] }]);
});
