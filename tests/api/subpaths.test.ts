import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as root from "@holdfast/agent-connection";
import * as client from "@holdfast/agent-connection/client";
import * as lowLevel from "@holdfast/agent-connection/low-level";
import { expect, test } from "vitest";

test("the subpaths together are the root, and share its copy of each class", () => {
  expect(Object.keys({ ...client, ...lowLevel }).sort()).toEqual(Object.keys(root).sort());
  const ofRoot = new Map(Object.entries(root));
  for (const [name, value] of [...Object.entries(client), ...Object.entries(lowLevel)]) {
    expect(value).toBe(ofRoot.get(name));
  }
  expect(["connect" in client, "DaemonClient" in client]).toEqual([true, false]);
  expect(["connect" in lowLevel, "DaemonClient" in lowLevel]).toEqual([false, true]);
});

test("importing the SDK loads no library, and not the transcript's reader", async () => {
  const hook = `import { writeSync } from "node:fs";
    export function load(url, context, next) { writeSync(1, url + "\\n"); return next(url, context); }`;
  const code = `(await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    await import("@holdfast/agent-connection");`;
  const options = { cwd: import.meta.dirname, env: {} };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], options);
  const files = stdout.split("\n").filter((url) => url.startsWith("file:"));
  const packages = new Set(files.map((url) => /\/packages\/([^/]+)\/dist\//.exec(url)?.[1] ?? url));
  expect([...packages].sort()).toEqual(["agent-connection", "daemon-client", "protocol", "sdk-features"]);
});
