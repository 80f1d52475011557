import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { inspect, promisify } from "node:util";
import { HoldfastError } from "@holdfast/agent-connection";
import { trustFile } from "@holdfast/config";
import { agentScript } from "@holdfast/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../cli/sandbox.js";
import { rig, textOf } from "./rig.js";

const REPORT = agentScript([{ env: "TOKEN" }, { say: " " }, { report: "mode" }]);

/** A user with a home directory, a project in it, and a definition of the scripted agent. */
async function user() {
  const real = await rig({ capabilities: ["resume"], modes: ["code", "plan"] });
  const root = realpathSync(mkdtempSync(join(tmpdir(), "named-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (path: string, content: string | object) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === "string" ? content : JSON.stringify(content), { mode: 0o755 });
  };
  const cwd = dirname(join(root, "project/file"));
  mkdirSync(cwd);
  const env = { HOME: root, PATH: join(root, "bin"), SECRET: "from-config", CLAUDECODE: "1" };
  const program = { command: real.agent.command, args: real.agent.args };
  const mine = { ...program, env: { TOKEN: `\${SECRET}` }, mode: "plan" };
  const userConfig = (content: string | object) => write(".config/holdfast/config.jsonc", content);
  return { ...real, root, cwd, env, write, userConfig, program, mine, client: await real.newClient({ env }) };
}

test("a built-in name needs no config, and shell is the shell agent", async () => {
  const { client, agent, cwd, write } = await user();
  await expect(client.open({ agent: "claude", cwd })).rejects.toMatchObject({ code: "agent_not_found" });
  expect(await client.listSessions()).toEqual([]);
  write("bin/claude-agent-acp", `#!/bin/sh\nexec ${agent.commandLine}\n`);
  const session = await client.open({ agent: "claude", cwd });
  expect(await textOf(session.prompt(agentScript([{ env: "CLAUDECODE" }])))).toBe("unset");
  expect((await client.sessionStatus(await client.open({ agent: "shell", cwd }))).agent).toBeNull();
});

test("a name brings its definition, and brings it again for each later start", async () => {
  const { client, newClient, env, cwd, write, userConfig, mine } = await user();
  write("mcp.json", { mcpServers: { docs: { command: process.execPath } } });
  userConfig({ defaults: { mcpConfig: "~/mcp.json" }, agents: { mine } });
  const first = await client.open({ name: "s", agent: "mine", cwd });
  expect(await textOf(first.prompt(REPORT))).toBe("from-config plan");
  expect((await client.sessionStatus("s")).mcp?.servers).toEqual(["docs"]);
  await client.setOption("s", "mode", "code");

  const later = await newClient({ env: { ...env, SECRET: "later" } });
  for (const reach of [
    () => later.attach("s"),
    () => later.open({ name: "s" }),
    () => later.open({ name: "s", agent: "mine" }),
    async () => later.attach(await later.restartSession("s"), { configFiles: "none" }),
  ]) {
    await client.parkSession("s");
    expect(await textOf((await reach()).prompt(REPORT))).toBe("later code");
  }

  await client.parkSession("s");
  const refused = { code: "environment_required" };
  await expect(later.restartSession("s", { configFiles: "none" })).rejects.toMatchObject(refused);
  userConfig("{ broken");
  await expect((await later.attach("s")).prompt(REPORT).result).rejects.toMatchObject(refused);
});

test("the app's options win, and the config approves nothing unless the app opts in", async () => {
  const { client, cwd, userConfig, mine } = await user();
  userConfig({ defaults: { approve: "all", mcpConfig: "missing.json" }, agents: { mine } });
  const options = { agent: "mine", cwd, mcpServers: [], env: { TOKEN: "own" }, settings: { mode: "code" } };
  const policyWith = async (more: object) =>
    (await client.sessionStatus(await client.open({ ...options, ...more }))).approve;
  expect(await policyWith({})).toBe("ask");
  expect(await policyWith({ useConfigApprovals: true })).toBe("all");
  expect(await policyWith({ useConfigApprovals: true, approve: "none" })).toBe("none");
  expect(await policyWith({ name: "s" })).toBe("ask");
  expect(await policyWith({ name: "s", useConfigApprovals: true })).toBe("ask");
  expect(await textOf((await client.open(options)).prompt(REPORT))).toBe("own code");
});

test("a project's file needs consent, and no error holds a path or a file's text", async () => {
  const { client, daemon, root, env, cwd, write, userConfig, mine } = await user();
  const codeOf = async (options: object) => {
    const error = await client.open({ agent: "mine", cwd, ...options }).catch((error) => error);
    expect(error).toBeInstanceOf(HoldfastError);
    expect(inspect(error)).not.toMatch(new RegExp(`${root}|mistyped`));
    return error.code;
  };
  write("project/.holdfast.json", { agents: { mine } });
  expect(await codeOf({})).toBe("untrusted_file");
  expect(await codeOf({ configFiles: "user" })).toBe("unknown_agent");
  expect(await codeOf({ cwd: join(root, "gone") })).toBe("directory_not_found");
  await trustFile({ home: daemon.home, env }, cwd);
  expect(await codeOf({ agent: "mistyped --acp" })).toBe("unknown_agent");
  userConfig({ mistyped: true });
  expect(await codeOf({})).toBe("invalid_config");
  expect(await client.listSessions()).toEqual([]);
  userConfig({});
  expect(await textOf((await client.open({ agent: "mine", cwd })).prompt(REPORT))).toBe("from-config plan");
});

test("through a bridge a name gives its command and settings, and no variable, project or MCP file", async () => {
  const { newClient, daemon, root, cwd, write, userConfig, program, mine } = await user();
  write("project/.holdfast.json", "{ broken");
  userConfig({ defaults: { mcpConfig: "missing.json" }, agents: { mine, plain: { ...program, mode: "plan" } } });
  vi.stubEnv("HOLDFAST_CONFIG", join(root, ".config/holdfast/config.jsonc"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const client = await newClient({ bridge: { command: [process.execPath, CLI, "bridge", "--home", daemon.home] } });
  await expect(client.open({ agent: "mine", cwd })).rejects.toMatchObject({ code: "variables_not_sent" });
  expect(await textOf((await client.open({ agent: "plain", cwd })).prompt(REPORT))).toBe("unset plan");
});

test("the config's code is loaded only for a name", async () => {
  const { daemon, root, env, write } = await user();
  write(
    "hooks.mjs",
    `export function resolve(name, context, next) {
      if (name === "@holdfast/config") throw new Error("config was loaded");
      return next(name, context);
    }`,
  );
  const app = `
    (await import("node:module")).register(${JSON.stringify(`file://${root}/hooks.mjs`)});
    const client = await (await import("@holdfast/agent-connection")).connect({ home: ${JSON.stringify(daemon.home)} });
    await client.attach(await client.open({ name: "s" }));
    console.log(await client.open({ agent: "shell" }).catch((error) => error.message));
    await client.dispose();`;
  const args = ["--input-type=module", "-e", app];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname, env });
  expect(stdout).toBe("config was loaded\n");
});
