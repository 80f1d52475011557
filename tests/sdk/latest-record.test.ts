import { Readable } from "node:stream";
import { connect } from "@holdfast/agent-connection";
import { expect, onTestFinished, test } from "vitest";
import { runTurn, setUpLive } from "../daemon/wire.js";

test("latestRecord finds each kind behind many later rows, and follows the log as it grows", async () => {
  const { wire, daemon, route } = await setUpLive({}, { approve: "all" });
  const client = await connect({ socketPath: daemon.socketPath });
  onTestFinished(() => client.dispose());
  const latest = (kind, options) => client.latestRecord(route, kind, options);
  const info = (fields) => ({ update: { sessionUpdate: "session_info_update", ...fields } });
  const ask = { permission: { title: "Run" } };
  expect([await latest("title"), await latest("answer")]).toEqual([undefined, undefined]);

  await runTurn({ wire, route }, [info({ title: "First" }), info({ updatedAt: "2026-01-01" }), ask]);
  for (let turn = 0; turn < 3; turn++) await runTurn({ wire, route }, [{ say: "usage_update ".repeat(50_000) }, ask]);
  const log = await Readable.from(client.readLog(route)).toArray();
  const ofType = (type) => log.filter(({ event }) => event.type === type);
  const answers = ofType("permission_resolved");
  expect(answers).toHaveLength(4);
  expect(await latest("answer")).toEqual(answers[3]);
  expect(await latest("answer", { requestId: answers[0].event.requestId })).toEqual(answers[0]);
  expect(await latest("answer", { requestId: "allowed" })).toBeUndefined();
  expect(await latest("turn")).toEqual(ofType("turn_started").at(-1));
  expect(await latest("usage")).toBeUndefined();
  const title = await latest("title");
  expect(title.event.updates).toEqual([{ sessionUpdate: "session_info_update", title: "First" }]);
  const [next] = await Readable.from(client.readLog(route, { after: title.cursor })).toArray();
  expect(next.event.updates[0].updatedAt).toBe("2026-01-01");
  expect(await latest("title")).toEqual(title);

  await runTurn({ wire, route }, [info({ title: "Second" })]);
  expect((await latest("title")).event.updates[0].title).toBe("Second");

  const numberAt = async ({ cursor: { sequence } }) =>
    (await wire.call({ type: "find_turn_start", ...route, sequence })).number;
  const numbers = [];
  for (const index of [3, 0, 2, 2, 1]) numbers.push(await numberAt(answers[index]));
  expect(numbers).toEqual([5, 2, 4, 4, 3]);
});
