import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { sandbox } from "./sandbox.js";

const NEEDS = "Linux with glibc 2.29 or later";
const inWorkspace = (path: string) => join(WORKSPACE_ROOT, path);

/** What each system does to a process, as a script for `--require`, and the first addon that then fails. */
const SYSTEMS = [
  {
    name: "an old glibc",
    owner: "store",
    cause: "GLIBC_2.29' not found",
    script: `const { dlopen } = process;
      process.dlopen = (module, path) => {
        if (!path.includes("sqlite")) return dlopen(module, path);
        throw Object.assign(new Error("libm.so.6: version \`GLIBC_2.29' not found"), { code: "ERR_DLOPEN_FAILED" });
      };`,
  },
  {
    name: "Alpine",
    owner: "holder",
    cause: "Cannot find addon",
    // SQLite has a build for musl, so only the lock's loader is told.
    script: `const fs = require("node:fs");
      const { existsSync } = fs;
      fs.existsSync = (path) =>
        (path === "/etc/alpine-release" && new Error().stack.includes("require-addon")) || existsSync(path);`,
  },
];

test.runIf(process.platform === "linux").for(SYSTEMS)("on $name, every error says what is needed", async (system) => {
  const { run, json, node, root, home } = sandbox();
  writeFileSync(join(root, "system.cjs"), system.script);
  const env = { NODE_OPTIONS: `--require "${join(root, "system.cjs")}"` };
  const failure = { code: 1, stderr: expect.stringContaining(NEEDS) };
  for (const command of [["ls"], ["prompt", "true"], ["daemon", "start"], ["daemon", "run"]])
    expect(await run(command, { env })).toMatchObject(failure);
  expect(await json(["ls"], { env })).toMatchObject([{ error: { code: "daemon_start_failed" } }]);
  expect(readFileSync(join(home, "daemon.log"), "utf8")).toContain(system.cause);
  for (const program of ["packages/daemon/dist/daemon.js", `packages/${system.owner}/dist/index.js`])
    expect(await node([inWorkspace(program)], { env }).done).toMatchObject(failure);
  expect((await run(["version"], { env })).code).toBe(0);
});

test("the README names the newest glibc that an addon's files ask for, and only SQLite has a build for musl", () => {
  const prebuilds = (addon: string) => {
    const directory = inWorkspace(`node_modules/${addon}/prebuilds`);
    const names = readdirSync(directory, { recursive: true, encoding: "utf8" });
    return names.filter((name) => /^linux.*\.node$/.test(name)).map((name) => join(directory, name));
  };
  const locks = prebuilds("fs-native-extensions");
  const minors = [...locks, ...prebuilds("@photostructure/sqlite")].flatMap((path) =>
    [...readFileSync(path, "latin1").matchAll(/GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor)),
  );
  expect(NEEDS).toContain(`glibc 2.${Math.max(...minors)} `);
  expect(readFileSync(inWorkspace("README.md"), "utf8")).toContain(NEEDS);
  expect(locks.filter((path) => /-musl\//.test(path))).toEqual([]);
});
