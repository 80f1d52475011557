import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { connect, ensureDaemon } from "@holdfast/agent-connection";
import { expect, test } from "vitest";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { CLI, sandbox } from "../cli/sandbox.js";
import { rig } from "./rig.js";

const bin = [process.execPath, CLI] as const;

function script(path: string, body: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

test("without start, a missing daemon is a typed error that names no path", async () => {
  const { env, root } = sandbox();
  const error = await connect({ env }).catch((error) => error);
  expect(error).toMatchObject({ name: "ConnectError", code: "daemon_not_running", mayHaveBeenDelivered: false });
  expect(inspect(error)).not.toContain(root);
});

test("the program is the option, else HOLDFAST_BIN, else the current release, else holdfast on PATH", async () => {
  const { env, root, home } = sandbox();
  const ran = join(root, "ran");
  const program = (path: string, name: string) => script(path, `echo ${name} >> ${ran}; exit 1`);
  const fails = (options: object) =>
    expect(ensureDaemon(options)).rejects.toMatchObject({ code: "daemon_start_failed" });
  const withPath = { ...env, PATH: dirname(program(join(root, "bin", "holdfast"), "path")) };
  const withBin = { ...withPath, HOLDFAST_BIN: program(join(root, "variable"), "variable") };
  await fails({ env: withPath });
  program(join(home, "releases", "current", "bin", "holdfast"), "release");
  await fails({ env: withPath, fallbackBin: bin });
  await fails({ env: withBin });
  await fails({ env: withBin, bin: program(join(root, "option"), "option") });
  expect(readFileSync(ran, "utf8")).toBe("path\nrelease\nvariable\noption\n");
});

test.for([
  ["app.mjs", "app/app.mjs"],
  ["a link to it", "link.mjs"],
  ["its name with no extension", "app/app"],
])("an app that is run as %s starts its own @holdfast/cli, after the release and before PATH", async ([, entry]) => {
  const { root, home, project, node } = sandbox();
  const ran = join(root, "ran");
  const install = (directory: string, name: string) => {
    const dist = join(directory, "node_modules/@holdfast/cli/dist");
    mkdirSync(dist, { recursive: true });
    writeFileSync(join(dist, "holdfast.js"), `require("node:fs").appendFileSync("${ran}", "${name}\\n");`);
  };
  // The directory that an app runs in may be anyone's.
  install(project, "working directory");
  const sdk = pathToFileURL(join(WORKSPACE_ROOT, "packages/agent-connection/dist/index.js"));
  mkdirSync(join(root, "app"));
  for (const name of ["app.mjs", "app.js"])
    writeFileSync(join(root, "app", name), `import("${sdk}").then((sdk) => sdk.ensureDaemon());`);
  symlinkSync(join(root, "app/app.mjs"), join(root, "link.mjs"));
  const env = { PATH: dirname(script(join(root, "bin/holdfast"), `echo path >> ${ran}`)) };
  const runApp = () => node([join(root, entry)], { env }).done;

  await runApp();
  install(join(root, "app"), "dependency");
  await runApp();
  script(join(home, "releases/current/bin/holdfast"), `echo release >> ${ran}`);
  await runApp();
  expect(readFileSync(ran, "utf8")).toBe("path\ndependency\nrelease\n");
});

test("a call that a daemon dies under is answered by the next", async () => {
  const { env, run } = sandbox();
  await run(["open", "s"]);
  await using client = await connect({ env, bin, start: true });
  const { pid } = await client.daemonStatus();
  const session = await client.sessionStatus("s");
  process.kill(pid, "SIGSTOP");
  const closing = client.closeSession(session);
  await new Promise(setImmediate);
  process.kill(pid, "SIGKILL");
  expect(await closing).toMatchObject({ name: "s", state: "closed" });
  expect((await client.daemonStatus()).pid).not.toBe(pid);

  await client.removeSession("s");
  expect(await client.listSessions()).toEqual([]);
  await expect(client.sessionStatus("s")).rejects.toMatchObject({ code: "unknown_session" });
});

test("a disposed client starts no daemon", async () => {
  const { env } = sandbox();
  const client = await connect({ env, bin, start: true });
  await client.stopDaemon();
  await client.dispose();
  await expect(client.listSessions()).rejects.toMatchObject({ code: "client_closed" });
  await expect(connect({ env })).rejects.toMatchObject({ code: "daemon_not_running" });
});

test("clients that lose their daemon together start one program between them", async () => {
  const { daemon, newClient } = await rig();
  const starts = join(daemon.home, "starts");
  const bin = ["sh", "-c", 'echo >> "$0"; exec "$@"', starts, process.execPath, CLI] as const;
  const clients = await Promise.all(Array.from({ length: 20 }, () => newClient({ bin })));
  await daemon.kill();
  const statuses = await Promise.all(clients.map((client) => client.daemonStatus()));
  expect(new Set(statuses.map(({ pid }) => pid)).size).toBe(1);
  // A start that takes very long lets a second client try.
  expect(readFileSync(starts, "utf8").length).toBeLessThan(4);
});
