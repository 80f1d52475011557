import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reconnect, runTurn, setUpLive, Wire } from "./wire.js";

const PAGE_BYTES = 4096;

test("a zeroed page in a parked session's log fails only what reads it", async () => {
  const { wire, daemon, route } = await setUpLive({ agent: { capabilities: ["resume"] } });
  for (let turn = 0; turn < 12; turn++) await runTurn({ wire, route }, [{ say: `<${turn}>`.repeat(300) }]);
  const [{ cursor }] = (await wire.call({ type: "read_log", ...route })).records;
  await wire.call({ type: "park_session", ...route });
  await daemon.kill("SIGTERM");
  const path = join(daemon.home, "store.sqlite");
  const bytes = readFileSync(path);
  const place = bytes.indexOf('"text":"<3><3>');
  const page = place - (place % PAGE_BYTES);
  writeFileSync(path, bytes.fill(0, page, page + PAGE_BYTES));

  const next = await reconnect(daemon, route);
  expect(await next.refusal({ type: "read_log", ...route })).toBe("store_unreadable");
  expect(await next.refusal({ type: "get_messages", ...route })).toBe("store_unreadable");

  const replaying = await Wire.connect(daemon.socketPath);
  await replaying.call({ type: "attach", ...route, capabilities: ["acp_updates_v1"], resumeCursor: cursor });
  await replaying.closed;
  expect(replaying.frames.at(-1)).toMatchObject({ type: "daemon_closing", errorInfo: { code: "store_unreadable" } });

  await runTurn({ wire: next, route }, [{ say: "NEW" }]);
  expect((await next.status(route)).lastTurn.outcome.status).toBe("completed");
});
