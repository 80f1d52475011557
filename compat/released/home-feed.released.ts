import { expect, test } from "vitest";
import { all, rig } from "../../tests/api/rig.js";
import { rollBack } from "./roll-back.js";

test("a cursor from before a rollback to 0.2.0 gets a reset", { timeout: 1_200_000 }, async () => {
  const { client, newClient, daemon } = await rig();
  await client.open({ name: "before" });
  const [{ cursor }] = await all(client.watch({ follow: false }));
  await client.dispose();
  {
    await using older = await rollBack(daemon);
    await older.open({ name: "meanwhile" });
  }
  await daemon.kill();
  await daemon.start();
  const newer = await newClient();
  const past = (after?: string) => all(newer.watch({ after, follow: false }));
  const events = await past(cursor);
  expect(events).toMatchObject([
    { type: "reset", reason: "older_daemon", sessions: [{ name: "before" }, { name: "meanwhile" }] },
  ]);
  await newer.open({ name: "after" });
  for (const after of [events[0]?.cursor, undefined])
    expect(await past(after)).toMatchObject([{ type: "session_opened", session: { name: "after" } }]);
});
