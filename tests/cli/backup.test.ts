import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { prepareTestDaemon } from "@holdfast/testkit";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const SESSIONS = 20;

async function answerIn(client, name) {
  let text = "";
  for await (const { event } of client.readLog(name)) {
    for (const update of event.updates ?? [])
      if (update.sessionUpdate === "agent_message_chunk") text += update.content.text;
  }
  return text;
}

const counting = (lines) => Array.from({ length: lines }, (_, index) => `${index + 1}\n`).join("");

test("a backup under 20 streaming sessions has every log whole up to some point, and the 20 go on", async () => {
  const { run, json, root, home, env } = sandbox();
  await run(["daemon", "start"]);
  await using client = await connect({ home });
  const stop = join(root, "stop");
  const names = Array.from({ length: SESSIONS }, (_, index) => `s${index}`);
  const turns = await Promise.all(
    names.map(async (name) => {
      const session = await client.open({ name, cwd: root, env });
      const turn = session.prompt(`n=0; until [ -e ${stop} ]; do echo $((n += 1)); sleep 0.1; done; echo end`);
      for await (const update of turn) if (update.sessionUpdate === "agent_message_chunk") break;
      return { turn };
    }),
  );

  const directory = join(root, "the backup's place");
  expect(await json(["backup", directory])).toEqual([{ directory, sessions: SESSIONS, bytes: expect.any(Number) }]);
  expect([directory, join(directory, "store.sqlite")].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
  await using copyDaemon = prepareTestDaemon({ home: directory });
  await copyDaemon.start();
  await using copy = await connect({ home: directory });
  await expect.poll(async () => (await copy.daemonStatus()).sessions, { timeout: 60_000 }).toEqual({ lost: SESSIONS });

  writeFileSync(stop, "");
  for (const [index, name] of names.entries()) {
    expect(await turns[index].turn.result).toMatchObject({ stopReason: "end_turn" });
    const [whole, copied] = [await answerIn(client, name), await answerIn(copy, name)];
    expect(whole).toBe(`${counting(whole.split("\n").length - 2)}end\n`);
    expect(copied).not.toBe("");
    expect(whole.startsWith(copied)).toBe(true);
  }
});

test("a backup needs no daemon, starts none, and keeps the consents", async () => {
  const { run, root, project } = sandbox();
  writeFileSync(join(project, "servers.json"), '{"mcpServers":{"a":{"command":"true"}}}');
  await run(["trust", "servers.json"]);
  await run(["prompt", "-s", "a", "echo kept"]);
  await run(["daemon", "stop", "--all"]);
  const directory = join(root, "backup");
  expect(await run(["backup", directory])).toMatchObject({ code: 0, stdout: expect.stringContaining("1 session") });
  expect((await run(["daemon", "stop"])).stdout).toContain("No daemon");
  expect(readdirSync(join(directory, "trusted"))).toHaveLength(1);
  await using _ = prepareTestDaemon({ home: directory });
  expect((await run(["--home", directory, "log", "a"])).stdout).toBe("kept\n");
});

test("a backup overwrites nothing, and one that fails or was cut short never opens as an empty home", async () => {
  const { run, root, home } = sandbox();
  const directory = join(root, "backup");
  const refusal = (text) => ({ code: 1, stderr: expect.stringContaining(text) });
  expect(await run(["backup", directory])).toMatchObject(refusal("has no store"));
  expect(existsSync(directory)).toBe(false);

  await run(["open", "a"]);
  mkdirSync(directory);
  writeFileSync(join(directory, "store.sqlite.partial"), "half");
  expect(await run(["backup", directory])).toMatchObject(refusal("is not empty"));
  expect(await run(["backup", home])).toMatchObject(refusal("is not empty"));
  expect(readFileSync(join(directory, "store.sqlite.partial"), "utf8")).toBe("half");
  await using cutShort = prepareTestDaemon({ home: directory });
  await expect(cutShort.start()).rejects.toThrow("backup that did not finish");

  await run(["daemon", "stop"]);
  writeFileSync(join(home, "store.sqlite"), "not a database, but long enough to look like one".repeat(100));
  expect(await run(["backup", join(root, "second")])).toMatchObject(refusal("not a database"));
  expect(readdirSync(join(root, "second"))).toEqual([]);
});

test("daemon stop says when a reader keeps the latest commits out of store.sqlite", async () => {
  const { run, home } = sandbox();
  await run(["open", "a"]);
  const reader = new DatabaseSync(join(home, "store.sqlite"));
  reader.exec("BEGIN; SELECT * FROM sessions");
  await run(["open", "b"]);
  const stopped = await run(["daemon", "stop"]);
  reader.close();
  expect(stopped).toMatchObject({ code: 0, stderr: expect.stringContaining("holdfast backup") });
  expect(readFileSync(join(home, "daemon.log"), "utf8")).toContain("another program is reading");

  await run(["daemon", "start"]);
  expect(await run(["daemon", "stop"])).toMatchObject({ code: 0, stderr: "" });
});
