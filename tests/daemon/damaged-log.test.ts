import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { queryStore } from "../cli/edit-store.js";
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

test("a parked session that cannot be loaded ends no daemon, is listed, and does not keep all agents from stopping", async () => {
  const { wire, daemon, route } = await setUpLive({ agent: { capabilities: ["resume"] } });
  await runTurn({ wire, route }, [{ say: "OLD" }]);
  await wire.call({ type: "park_session", ...route });
  await daemon.kill("SIGTERM");
  const [{ rootpage }] = queryStore(
    daemon.home,
    "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_log_1'",
  );
  const path = join(daemon.home, "store.sqlite");
  writeFileSync(path, readFileSync(path).fill(0, (rootpage - 1) * PAGE_BYTES, rootpage * PAGE_BYTES));

  await daemon.start();
  const next = await Wire.connect(daemon.socketPath);
  expect(await next.refusal({ type: "park_session", ...route })).toBe("store_unreadable");
  expect(await next.call({ type: "get_daemon_status" })).toMatchObject({ sessions: { parked: 1 } });
  expect(await next.call({ type: "list_session_statuses" })).toMatchObject({
    sessions: [{ ...route, state: "parked", cursor: { sequence: 0 }, lastTurn: null }],
  });
  expect(await next.refusal({ type: "stop_daemon", all: true })).toBeUndefined();
});
