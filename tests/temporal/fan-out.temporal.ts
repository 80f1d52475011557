import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readTasks } from "../../examples/temporal/task-file.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";

function sandbox() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "hf-")));
  const at = (...path: string[]) => join(root, ...path);
  fs.mkdirSync(at("tmp"));
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    TMPDIR: at("tmp"),
    XDG_CACHE_HOME: cache,
    // The example must keep to its own daemons and server.
    HOLDFAST_SOCKET: at("another.sock"),
    TEMPORAL_NAMESPACE: "another",
  };
  const git = (...args: string[]) => execFileSync("git", args, { cwd: root, env, encoding: "utf8" });

  /** Every process of the example has the sandbox in its arguments or as its directory. */
  function processes(): string[] {
    if (process.platform !== "linux") return [];
    return fs.readdirSync("/proc").filter((pid) => {
      try {
        return (fs.readFileSync(`/proc/${pid}/cmdline`, "utf8") + fs.readlinkSync(`/proc/${pid}/cwd`)).includes(root);
      } catch {
        return false;
      }
    });
  }
  onTestFinished(() => {
    for (const pid of processes()) process.kill(Number(pid), "SIGKILL");
    fs.rmSync(root, { recursive: true, force: true });
  });

  /** It has a process group of its own, as in a terminal. */
  function fanOut(...args: string[]) {
    const npm = ["--prefix", WORKSPACE_ROOT, "--no-update-notifier", "run", "--silent", "fan-out", "--", ...args];
    const child = spawn("npm", npm, { cwd: root, env, detached: true });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (output[name] += text));
    return { child, result: once(child, "close").then(([code]) => ({ code, ...output })) };
  }
  async function expectNothingLeft() {
    await expect.poll(processes, { timeout: 20_000 }).toEqual([]);
    expect(fs.readdirSync(at("tmp")).filter((name) => name.startsWith("fan-out"))).toEqual([]);
  }
  return { at, git, fanOut, expectNothingLeft };
}

test("the example's one command gives patches that git applies", async () => {
  const { at, git, fanOut, expectNothingLeft } = sandbox();
  const { code, stdout, stderr } = await fanOut("--out", "out").result;
  const patches = [1, 2, 3, 4, 5].map((task) => `000${task}.patch`);
  expect(stdout.split("\n"), stderr).toEqual([
    ...patches.map((file, index) => `${index + 1}\tdone\t${file}`),
    "6\tdone\tno patch\t1",
    "",
  ]);
  expect(code).toBe(0);
  await expectNothingLeft();

  git("-C", "out/repo", "apply", "--index", ...patches.map((file) => at("out", file)));
  expect(git("-C", "out/repo", "status", "--short")).toBe(
    "A  .gitignore\nM  README.md\nD  TODO\nA  docs/help.md\nM  greet.sh\n",
  );
  expect(fs.readFileSync(at("out/repo/greet.sh"), "utf8")).toBe("echo Good morning\n");
  expect(fs.readFileSync(at("out/repo/docs/help.md"), "utf8")).toBe("Ask at the café.\n");
});

test("Ctrl-C keeps the finished patches, and leaves no process and no mark on the repository", async () => {
  const { at, git, fanOut, expectNothingLeft } = sandbox();
  git("init", "--quiet", "my repo");
  const inRepo = (...args: string[]) => git("-C", "my repo", ...args);
  inRepo("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--quiet", "--allow-empty", "-m", "Begin");
  const refs = inRepo("for-each-ref");
  // Its patch takes several pages.
  const large = randomBytes(400_000);
  fs.writeFileSync(at("large"), large);
  fs.writeFileSync(at("tasks"), "cp ~/large .\ntouch ~/started; sleep 600\n");

  const run = fanOut("--repo", "my repo", "--tasks", "tasks", "--out", "out", "--hosts", "1", "--max-sessions", "1");
  const started = expect.poll(() => fs.existsSync(at("started")), { timeout: 100_000 }).toBe(true);
  expect(await Promise.race([started, run.result])).not.toEqual(
    expect.objectContaining({ stderr: expect.any(String) }),
  );
  // It also ends a program that reads the output, such as tee.
  for (const stream of [run.child.stdout, run.child.stderr]) stream.destroy();
  process.kill(-run.child.pid, "SIGINT");
  expect((await run.result).code).toBe(130);
  await expectNothingLeft();

  expect(inRepo("for-each-ref")).toBe(refs);
  expect(fs.readdirSync(at("out"))).toEqual(["0001.patch"]);
  inRepo("apply", at("out/0001.patch"));
  expect(fs.readFileSync(at("my repo/large")).equals(large)).toBe(true);
});

test("a task file may come from Windows, and one that cannot be run is refused", () => {
  const { at } = sandbox();
  const read = (content: string | Buffer) => {
    fs.writeFileSync(at("tasks"), content);
    return readTasks(at("tasks"));
  };
  expect(read("\uFEFFone\r\n \r\ntwo ")).toEqual(["one", "two"]);
  expect(() => read(Buffer.from("one\n", "utf16le"))).toThrow("Save it as UTF-8");
  expect(() => read(Buffer.from("café\n", "latin1"))).toThrow("Save it as UTF-8");
  expect(() => read("\n")).toThrow("has no tasks");
  expect(() => read("one\n".repeat(1001))).toThrow("Split it");
  expect(() => read("x".repeat(1_000_000))).toThrow("Split it");
});
