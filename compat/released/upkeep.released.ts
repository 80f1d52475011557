import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { Database } from "../../packages/store/src/database.js";
import { growLog, queryStore } from "../../tests/cli/edit-store.js";
import { rollBack } from "./roll-back.js";

/** A first run builds the release. */
const LONG = { timeout: 1_200_000 };

test("0.2.0 works on its store after the conversion, and with a removal half done", LONG, async () => {
  await using agent = scriptedAgent();
  await using daemon = prepareTestDaemon();
  const { home } = daemon;
  const logRows = () => queryStore(home, "SELECT count(*) AS count FROM log")[0].count;
  {
    await using older = await rollBack(daemon);
    for (const name of ["pruned", "removed"]) await (await older.open({ name, agent })).prompt("hello").result;
    await older.closeSession("pruned");
  }
  await daemon.kill("SIGTERM");
  await daemon.start();
  {
    await using client = await connect({ home });
    await expect.poll(() => client.prune({ olderThanMs: 0 }), { timeout: 30_000 }).not.toHaveProperty("reusableBytes");
    await client.closeSession("removed");
    growLog(home, "removed", 4000, "text");
    // A reader holds the removal up.
    const reader = new Database(join(home, "store.sqlite"), { readOnly: true });
    reader.exec("BEGIN; SELECT count(*) FROM sessions");
    await client.removeSession("removed");
    await daemon.kill();
    reader.close();
  }
  expect(logRows()).toBeGreaterThan(0);
  {
    await using older = await rollBack(daemon);
    expect(await older.listSessions()).toEqual([]);
    await (await older.open({ name: "removed", agent })).prompt("again").result;
    await older.closeSession("removed");
    expect((await older.prune({ olderThanMs: 0 })).sessions).toHaveLength(1);
    expect(await older.checkDaemon()).toEqual([]);
  }
  await daemon.kill();
  await daemon.start();
  await expect.poll(logRows, { timeout: 60_000 }).toBe(0);
});
