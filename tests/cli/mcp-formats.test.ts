import { loadMcpServers, trustFile } from "@holdfast/config";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

const command = process.execPath;
const url = "http://127.0.0.1/mcp";

function reader() {
  const box = configured();
  const context = { home: box.home, env: { HOME: box.root, TOKEN: "t" } };
  const read = async (path: string, content: string | object) =>
    (await loadMcpServers(context, box.write(path, content), { cwd: box.project, consent: true })).mcpServers;
  return { ...box, context, read };
}

test("Gemini's settings are read as Gemini reads them", async () => {
  const { read, write } = reader();
  const mcpServers = { a: { command, args: ["--key=$TOKEN", "$1 $own"], env: { K: "$TOKEN" } }, B: { command } };
  const a = [{ name: "a", command, args: ["--key=t", "$1 $own"], env: [{ name: "K", value: "t" }] }];
  expect(await read("copy.json", { mcpServers, mcp: { excluded: ["B"] } })).toEqual(a);
  expect(await read("copy.json", { mcpServers, mcp: { allowed: ["a"] } })).toEqual(a);
  expect(await read(".gemini/settings.json", { mcpServers })).toHaveLength(2);
  write(".gemini/mcp-server-enablement.json", { b: { enabled: false } });
  expect(await read(".gemini/settings.json", { mcpServers })).toEqual(a);
  const unset = { mcpServers: { a: { command, args: ["$UNSET"] } } };
  await expect(read(".gemini/settings.json", unset)).rejects.toThrow("needs the variable UNSET");
  expect(await read("other.json", unset)).toMatchObject([{ args: ["$UNSET"] }]);
});

test("the forms of VS Code, Zed and Claude give the same server", async () => {
  const { read, project, context, root } = reader();
  const a = { command, args: [project] };
  for (const shape of [
    { servers: { a: { ...a, dev: { watch: "*.js" } } } },
    { mcp: { servers: { a } } },
    { context_servers: { a: { ...a, remote: false } } },
    { context_servers: { a: { command: { path: command, args: [project] }, settings: {} } } },
    { mcpServers: { a: { command, args: [`\${CLAUDE_PROJECT_DIR}`], alwaysLoad: true } } },
    { a },
  ]) {
    expect(await read("mcp.json", shape)).toEqual([{ name: "a", ...a, env: [] }]);
    expect(await trustFile(context, `${root}/mcp.json`)).toMatchObject([{ allows: [`MCP server a: ${command}`] }]);
  }
  await expect(read("mcp.json", { mcpservers: { a } })).rejects.toThrow('has no "mcpServers"');
});

test("a file with no servers is taken with a note, also by a session that had some", async () => {
  const { run, write, prompt, byCommand, received } = configured();
  await run(prompt([], ...byCommand, "--mcp-config", write("mcp.json", { a: { command } })));
  for (const empty of [{}, { mcpServers: {} }, { a: { command, disabled: true } }]) {
    await run(["park", "s"]);
    expect(await run(prompt([], "--mcp-config", write("mcp.json", empty)))).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("has no MCP server that is switched on"),
    });
  }
  expect(received("session/resume").map(({ mcpServers }) => mcpServers)).toEqual([[], [], []]);
});

const TOML = `model = "any"

[mcp_servers.local]
command = ${JSON.stringify(command)}
args = ['\${TOKEN}']
env = { PLAIN = "$TOKEN" }
env_vars = ["TOKEN", "UNSET"]
startup_timeout_sec = 20

[mcp_servers.web]
url = "${url}"
bearer_token_env_var = "TOKEN"
http_headers = { A = "a" }
env_http_headers = { B = "TOKEN", C = "UNSET" }

[mcp_servers.off]
command = "gone"
enabled = false
`;

test("Codex's TOML is read as Codex reads it, and consent is for its servers", async () => {
  const { read, write, context, project } = reader();
  const pairs = (values: object) => Object.entries(values).map(([name, value]) => ({ name, value }));
  const expected = [
    { name: "local", command, args: [`\${TOKEN}`], env: pairs({ TOKEN: "t", PLAIN: "$TOKEN" }) },
    { type: "http", name: "web", url, headers: pairs({ A: "a", B: "t", Authorization: "Bearer t" }) },
  ];
  expect(await read("config.toml", TOML)).toEqual(expected);
  const again = (text: string) => loadMcpServers(context, write("config.toml", text), { cwd: project });
  expect((await again(`\ufeff${TOML.replace("any", "other").replaceAll("\n", "\r\n")}`)).mcpServers).toEqual(expected);
  await expect(again(TOML.replace("PLAIN", "OTHER"))).rejects.toMatchObject({ code: "untrusted_file" });
});

test.each([
  ['model\u00a0= "s3cret"', "config.toml:1: this is not TOML: it has a no-break space"],
  ["[mcp_servers.a]\ncommand = s3cret", "config.toml:2: this is not TOML"],
  ['[mcp_servers.a]\ncommand = "sh"\ndisabled_tools = ["s3cret"]', "config.toml: mcp_servers.a.disabled_tools: is not"],
  [`[mcp_servers.a]\nurl = "${url}"\nbearer_token_env_var = "s3cret"`, "names a variable that is not set"],
  ['[mcpServers.a]\ncommand = "s3cret"', "is not where Codex keeps its servers"],
])("the TOML %j is refused with its cause, and without its values", async (text, cause) => {
  const { message } = await reader()
    .read("config.toml", text)
    .catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain("s3cret");
});
