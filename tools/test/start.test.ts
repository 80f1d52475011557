import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { WORKSPACE_ROOT } from "../workspace.js";
import { workspaceWith } from "./fixture.js";

const real = (path: string) => ({ [path]: readFileSync(join(WORKSPACE_ROOT, path), "utf8") });
const ECHO = `
  import { readFileSync } from "node:fs";
  console.log(JSON.stringify([process.cwd(), process.argv.slice(2), readFileSync(0, "utf8")]));
  process.exit(5);`;

/** The real scripts, around a pnpm that records its calls and builds by copying. */
function checkout(cli = "") {
  const root = workspaceWith({
    ...real("package.json"),
    ...real("tools/setup.mjs"),
    ...real("tools/start.sh"),
    "tools/pnpm.sh": 'cat; echo noise; echo "$1" >> calls; [ "$1" = install ] || cp -R apps/cli/src/. apps/cli/dist',
    "apps/cli/package.json": '{"type":"module"}',
    "apps/cli/src/holdfast.js": cli,
  });
  const takeCalls = () => {
    const calls = existsSync(join(root, "calls")) ? readFileSync(join(root, "calls"), "utf8").trim().split("\n") : [];
    rmSync(join(root, "calls"), { force: true });
    return calls;
  };
  const setUp = () => spawnSync(process.execPath, [join(root, "tools/setup.mjs")], { encoding: "utf8" });
  return { root, takeCalls, setUp };
}

test("npm start passes on the directory, arguments, stdin, stdout and exit code", () => {
  const cwd = join(checkout(ECHO).root, "tools");
  const args = ["--json", "echo $X; 'a  b'", ""];
  const { stdout, status } = spawnSync("npm", ["start", "-s", "--", ...args], { cwd, input: "in", encoding: "utf8" });
  expect([JSON.parse(stdout), status]).toEqual([[cwd, args, "in"], 5]);
});

test("npm start passes on a signal", async () => {
  const cli = 'process.on("SIGTERM", () => process.exit(9)); console.log("ready"); setTimeout(() => {}, 100_000);';
  const npm = spawn("npm", ["start", "-s"], { cwd: checkout(cli).root });
  await once(npm.stdout, "data");
  npm.kill("SIGTERM");
  expect(await once(npm, "close")).toEqual([9, null]);
});

test("set-up repeats only the steps whose inputs or outputs changed, and leaves no stale file", () => {
  const { root, takeCalls, setUp } = checkout();
  const after = (change: () => void) => {
    change();
    expect(setUp()).toMatchObject({ status: 0, stdout: "" });
    return takeCalls();
  };
  expect(after(() => {})).toEqual(["install", "exec"]);
  expect(after(() => {})).toEqual([]);
  expect(after(() => writeFileSync(join(root, "apps/cli/src/extra.js"), ""))).toEqual(["exec"]);
  expect(after(() => rmSync(join(root, "apps/cli/src/extra.js")))).toEqual(["exec"]);
  expect(existsSync(join(root, "apps/cli/dist/extra.js"))).toBe(false);
  expect(after(() => writeFileSync(join(root, "apps/cli/dist/holdfast.js"), "edited"))).toEqual(["exec"]);
  expect(after(() => writeFileSync(join(root, "pnpm-lock.yaml"), ""))).toEqual(["install", "exec"]);
});

test("Temporal is installed and built only when it is asked for, and once", () => {
  const { root, takeCalls } = checkout();
  writeFileSync(join(root, "tools/pnpm.sh"), 'echo "$*" >> calls');
  const callsOf = (...flags: string[]) => {
    spawnSync(process.execPath, [join(root, "tools/setup.mjs"), ...flags]);
    return takeCalls();
  };
  const filtered = expect.stringContaining("--filter=!@holdfast/temporal*");
  expect(callsOf()).toEqual([filtered, filtered]);
  expect(callsOf("--temporal")).toEqual(["install --frozen-lockfile", "--dir packages/temporal run build"]);
  expect([...callsOf(), ...callsOf("--temporal")]).toEqual([]);
});

test("a failed set-up shows why, and is tried again", () => {
  const { root, setUp } = checkout();
  writeFileSync(join(root, "tools/pnpm.sh"), '[ "$1" = install ] || { echo type error; exit 2; }');
  for (const result of [setUp(), setUp()]) {
    expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("type error") });
  }
});

test("racing set-ups do the work once", async () => {
  const { root, takeCalls } = checkout();
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, [join(root, "tools/setup.mjs")])));
  expect(takeCalls()).toEqual(["install", "exec"]);
});

test("a killed set-up does not block the next", () => {
  const { root, setUp } = checkout();
  mkdirSync(join(root, ".cache"));
  symlinkSync(String(spawnSync("true").pid), join(root, ".cache/setup.lock"));
  expect(setUp().status).toBe(0);
});
