import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editStore } from "./edit-store.js";
import { sandbox } from "./sandbox.js";

test("prune deletes only closed sessions that are old enough, and a dry run none", async () => {
  const { run, json } = sandbox();
  const names = async () => (await json(["ls"])).map(({ name }) => name);
  await run(["prompt", "-s", "old", "seq 300000"]);
  await run(["close", "old"]);
  await run(["open", "kept"]);
  for (const bad of [[], ["--older-than", "30"], ["--older-than", "1y"]])
    expect(await run(["prune", ...bad])).toMatchObject({ code: 2, stderr: expect.stringContaining("such as 30d") });
  expect((await run(["prune", "--older-than", "1h"])).stdout).toContain("No session");
  expect((await run(["prune", "--older-than", "0s", "--dry-run"])).stdout).toMatch(/^old .*MiB\nWould delete 1 /);
  expect(await names()).toEqual(["old", "kept"]);
  const [{ freedBytes }] = await json(["prune", "--older-than", "0s"]);
  expect(freedBytes).toBeGreaterThan(1_000_000);
  expect(await names()).toEqual(["kept"]);
});

const filesHolding = (home, text) =>
  readdirSync(home, { recursive: true }).filter(
    (name) => statSync(join(home, name)).isFile() && readFileSync(join(home, name)).includes(text),
  );

test.for([
  ["rm", ["rm", "a"], ""],
  ["prune", ["prune", "--older-than", "0"], ""],
  ["prune, after a release that tied no result to its session", ["prune", "--older-than", "0"], "$.sessionId"],
])("%s leaves no text and no lease of the session", async ([, command, untied]) => {
  const { run, home } = sandbox();
  await run(["prompt", "-s", "a", "echo secret-$((6 * 7)); : secret-prompt"]);
  await run(["checkpoint", "a", "secret-mark"]);
  await run(["handover", "a", "secret-note"]);
  await run(["close", "a"]);
  await run(["prompt", "-s", "b", "echo kept-text"]);
  if (untied) editStore(home, `UPDATE journal SET json = json_remove(json, '${untied}')`);
  expect(filesHolding(home, "secret-42")).not.toEqual([]);

  expect((await run(command)).code).toBe(0);
  expect(filesHolding(home, "secret-")).toEqual([]);
  expect(readdirSync(join(home, "run")).filter((name) => name.endsWith(".lease"))).toHaveLength(1);
  expect((await run(["log", "b"])).stdout).toBe("kept-text\n");
});
