import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDaemon } from "@holdfast/agent-connection";
import { expect, test } from "vitest";
import { LIFEBOAT, probed, rig, until } from "./rig.js";

test("a rollback that is killed before it lets its daemon run does not count that release as bad", async () => {
  const r = rig();
  const old = await r.promote(r.release("old"));
  await r.promote(r.release("new"));
  expect((await probed(r, ["rollback"], "recorded: wrote the state")).signal).toBe("SIGKILL");
  await r.supervise();
  await r.settles();
  expect(await r.status()).toMatchObject({ current: old, lastKnownGood: old });
  expect(r.boots()).toEqual(["old", "new", "old"]);
});

test("with the state lost, a client starts an unchanged release and no other, and a refused deploy prunes none", async () => {
  const r = rig();
  const good = await r.promote(r.release("good"));
  const copy = join(r.home, "releases", good);
  const revive = () => ensureDaemon({ home: r.home, env: { PATH: process.env.PATH } });
  await r.killDaemon();
  rmSync(join(r.home, "lifeboat/state.json"));
  await revive();
  await r.killDaemon();

  writeFileSync(join(r.home, "lifeboat/state.json"), "{");
  appendFileSync(join(copy, "extra"), "");
  await expect(revive()).rejects.toMatchObject({ code: "daemon_start_failed" });
  rmSync(join(copy, "extra"));
  expect(r.boots()).toEqual(["good", "good"]);

  rmSync(join(r.home, "lifeboat/state.json"));
  expect(await r.boat("deploy", r.release("bad", { always: "exit 3" }))).toMatchObject({ code: 1 });
  expect(existsSync(copy)).toBe(true);
  expect(await r.promote(copy)).toBe(good);
});

test("a supervisor that could not give up its lock on a full disk goes on when there is room", async () => {
  const r = rig();
  await r.promote(r.release("good"));
  await r.killDaemon();
  const [hook, failed] = [join(r.scratch, "full.cjs"), join(r.scratch, "failed")];
  writeFileSync(
    hook,
    `const fs = require("node:fs");
    const { symlinkSync } = fs;
    fs.symlinkSync = (target, path) => {
      if (target !== "null" || fs.existsSync("${failed}")) return symlinkSync(target, path);
      fs.writeFileSync("${failed}", "");
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    };
    require("node:module").syncBuiltinESMExports();`,
  );
  r.start(["run"], { program: ["--require", hook, LIFEBOAT] });
  await until(() => existsSync(failed));
  expect(await r.boat("hold")).toMatchObject({ code: 0 });
});
