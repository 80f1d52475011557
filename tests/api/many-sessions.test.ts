import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { DaemonClient } from "@holdfast/agent-connection";
import { expect, onTestFinished, test } from "vitest";
import { editStore } from "../cli/edit-store.js";
import { olderRig, rig } from "./rig.js";

test("filters and a limit give the same sessions with and without session_list_v1", async () => {
  const { client, older, relay, daemon, agent } = await olderRig(["session_list_v1"]);
  relay.editCommand = (command) => {
    for (const field of ["states", "cwd", "name", "agent", "limit"]) delete command[field];
  };
  const root = realpathSync(daemon.home);
  for (const [name, directory] of Object.entries({ "Fix-a": "app", "fix-b": "app/lib", docs: "apple" })) {
    mkdirSync(join(root, directory), { recursive: true });
    await client.open({ name, cwd: join(root, directory) });
  }
  const other = await client.open({ name: "other", cwd: root, agent: { command: agent.command, args: agent.args } });
  await other.prompt("hello").result;
  await client.closeSession("fix-b");
  // The next daemon chooses among sessions that it has not loaded.
  await client.stopDaemon();
  await daemon.start();

  for (const each of [client, older]) {
    const names = async (filter: object) => (await each.listSessions(filter)).map(({ name }) => name);
    expect(await names({ states: ["idle", "closed"] })).toEqual(["fix-b", "other"]);
    expect(await names({ states: [] })).toEqual([]);
    expect(await names({ cwd: join(root, "app/") })).toEqual(["Fix-a", "fix-b"]);
    expect(await names({ name: "FIX" })).toEqual(["Fix-a", "fix-b"]);
    expect(await names({ agent: "shell", limit: 2 })).toEqual(["fix-b", "docs"]);
    expect(await names({ agent: agent.command })).toEqual(["other"]);
    expect(await names({ cwd: "/" })).toEqual(["Fix-a", "fix-b", "docs", "other"]);
    await expect(names({ limit: 0 })).rejects.toMatchObject({ code: "invalid_command", field: "limit" });
    await expect(names({ states: ["asleep"] })).rejects.toMatchObject({ code: "invalid_command", field: "states" });
  }
  const wire = await dial(daemon.socketPath);
  const { sessions } = await wire.call({ type: "list_session_statuses", states: ["new"], limit: 1 });
  expect(sessions).toMatchObject([{ name: "docs" }]);
});

test("a long list is whole and in order, and a session at rest is read only when it is listed", async () => {
  const { client, daemon } = await rig();
  await client.open({ name: "s0" });
  await client.stopDaemon();
  // An open prompt that is not JSON fails whatever loads its session.
  editStore(
    daemon.home,
    `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000)
     INSERT INTO sessions SELECT 'id' || n, 's' || n, json_set(json, '$.id', 'id' || n, '$.name', 's' || n)
     FROM numbers, (SELECT json FROM sessions) ORDER BY n;
     INSERT INTO prompts SELECT 1, id, 'key', 0, 0, '{', NULL FROM sessions WHERE name = 's0'`,
  );
  await daemon.start();
  const names = (await client.listSessions({ limit: 1000 })).map(({ name }) => name);
  expect(names).toEqual(Array.from({ length: 1000 }, (_, index) => `s${index + 1}`));
  expect((await client.daemonStatus()).sessions).toEqual({ new: 1001 });
});

async function dial(socketPath: string) {
  const wire = new DaemonClient(socketPath);
  onTestFinished(() => wire.close());
  await wire.connect();
  await wire.waitForHello();
  return wire;
}
