/** Holdfast as a user has it: installed outside the checkout, and run with nothing of this process's environment. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { prepareTestDaemon, startScriptedModels } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { configureAgent } from "../agents/rig.js";

/** The block of code in a page of the manual that holds `text`. */
export function codeIn(page: string, text: string) {
  const blocks = [...readFileSync(join(WORKSPACE_ROOT, page), "utf8").matchAll(/^```\w+\n(.*?)^```$/gms)];
  const code = blocks.map(([, body]) => body).find((body) => body.includes(text));
  if (!code) throw new Error(`${page} has no code with ${text}.`);
  return code;
}

export async function newUser() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hf-user-")));
  const [home, project, bin] = ["home", "project", "bin"].map((name) => join(root, name));
  for (const directory of [project, bin]) mkdirSync(directory);
  symlinkSync(process.execPath, join(bin, "node"));
  const models = await startScriptedModels();
  const base = configureAgent("opencode", root, models.url);
  const options = { cwd: project, env: { ...base, PATH: `${bin}:${base.PATH}`, HOLDFAST_HOME: home } };
  const daemon = prepareTestDaemon({ home });
  onTestFinished(async () => {
    await daemon.dispose();
    await models.dispose();
    rmSync(root, { recursive: true, force: true });
  });
  const output = (running) =>
    running.then(
      ({ stdout }) => stdout,
      (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
    );
  return {
    root,
    options,
    run: (program: string, args: string[]) => output(promisify(execFile)(program, args, options)),
    /** A package manager keeps this machine's cache and registry, but not what `npm run` has set. */
    install(script: string, cwd: string) {
      const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));
      return output(promisify(execFile)("bash", ["-ec", script], { cwd, env: { ...env, PWD: cwd } }));
    },
  };
}

/** Runs `version`, a deploy of `release`, a turn of OpenCode, `health` and the console, with the programs in `bin`. */
export async function expectWorkingCommand(user, bin: string, release: string, version: string) {
  const holdfast = (...args: string[]) => user.run(join(bin, "holdfast"), args);
  const health = async () => JSON.parse(await holdfast("health", "--json"));
  expect(await holdfast("version")).toBe(`${version}\n`);
  await holdfast("prompt", "-s", "before", "X=42");
  expect(await health()).toMatchObject({ healthy: true, resolution: { source: "this build" } });

  const deploy = ["--json", "deploy", release, "--watch", "0", "--ready-timeout", "60"];
  expect(JSON.parse(await user.run(join(bin, "holdfast-lifeboat"), deploy))).toMatchObject({ verdict: "promoted" });
  expect(await holdfast("prompt", "-s", "before", "echo $X")).toBe("42\n");
  const turn = ["--agent", "opencode", "--approve", "all", "@@run echo $((6 * 7))"];
  expect(await holdfast("prompt", "-s", "after", ...turn)).toContain("result: 42");
  expect(await health()).toMatchObject({ healthy: true, resolution: { source: "current release" } });

  const server = spawn(join(bin, "holdfast"), ["console"], { ...user.options, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    await expectPage(url);
  } finally {
    if (server.kill()) await once(server, "exit");
  }

  const api = spawn(join(bin, "holdfast"), ["serve", "--json"], {
    ...user.options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const { url, token } = JSON.parse((await createInterface(api.stdout)[Symbol.asyncIterator]().next()).value);
    const response = await fetch(`${url}/v1/sessions/before`, { headers: { authorization: `Bearer ${token}` } });
    expect(await response.json()).toMatchObject({ name: "before" });
  } finally {
    if (api.kill()) await once(api, "exit");
  }
}

async function expectPage(url: string) {
  const get = (path: string) => fetch(new URL(path, url));
  const html = await (await get("/")).text();
  const types = [];
  for (const [, path] of html.matchAll(/(?:src|href)="([^":]+\.(?:js|css))"/g)) {
    const response = await get(path);
    expect([path, response.status, (await response.text()).length > 0]).toEqual([path, 200, true]);
    types.push(response.headers.get("content-type"));
  }
  expect(types.join()).toMatch(/javascript.*css/);
}
