import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepareTestDaemon } from "@holdfast/testkit";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Wire } from "./wire.js";

const LETTERS = [...'abeKksSß ẞſKσςΣιΙİıi\u0301\u0323\u0345éᾳ한\u1112\u1161\u11ab😀𐐀𐐨"*\0\n', "\ud83d", "\ude00"];
const text = fc.string({ unit: fc.constantFrom(...LETTERS), minLength: 1, maxLength: 6 });
const id = fc.constantFrom("1", "2");
const blocks = (text) => [{ type: "text", text }];
const update = (fields) => ({ type: "acp_updates", updates: [fields] });
const say = (text) => update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const start = (text) => ({ type: "turn_started", prompt: blocks(text) });
const END = { type: "turn_ended", outcome: { status: "completed", stopReason: "end_turn" } };
const FORM = { message: "Choose", requestedSchema: { properties: { a: { type: "string" } } } };
const event = fc.oneof(
  { arbitrary: text.map(say), weight: 6 },
  { arbitrary: text.map(start), weight: 3 },
  { arbitrary: fc.constant(END), weight: 2 },
  text.map((text) => ({ type: "turn_ended", outcome: { status: "cancelled" }, prompt: blocks(text) })),
  text.map((text) => ({ type: "steer_sent", steerId: "s", prompt: blocks(text) })),
  {
    arbitrary: fc
      .record({
        sessionUpdate: fc.constantFrom("tool_call", "tool_call_update"),
        toolCallId: id,
        title: text,
        status: fc.constantFrom("pending", "completed"),
      })
      .map(update),
    weight: 3,
  },
  id.map((requestId) => ({
    type: "permission_requested",
    open: true,
    request: { requestId, toolCall: { toolCallId: "f" }, options: [], form: FORM },
  })),
  {
    arbitrary: fc
      .tuple(id, text)
      .map(([requestId, a]) => ({ type: "permission_resolved", requestId, decision: "allowed", content: { a } })),
    weight: 3,
  },
);

function withFile(path, use) {
  const database = new DatabaseSync(path, { timeout: 10_000 });
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** A home of closed sessions. Its daemon stops for each change to the files. */
async function setUp(names) {
  const daemon = prepareTestDaemon();
  onTestFinished(() => daemon.dispose());
  const [storePath, indexPath] = [join(daemon.home, "store.sqlite"), join(daemon.home, "search.sqlite")];
  await daemon.start();
  let wire = await Wire.connect(daemon.socketPath);
  for (const name of names) {
    const { session } = await wire.call({
      type: "open_session",
      name,
      cwd: daemon.home,
      agent: { command: "true", args: [] },
    });
    await wire.call({ type: "close_session", activeSessionId: session.activeSessionId });
  }
  const search = (text, limit?) => wire.call({ type: "search_logs", text, limit });
  await daemon.kill("SIGTERM");
  withFile(storePath, (store) => store.exec("DELETE FROM log"));
  return {
    daemon,
    storePath,
    indexPath,
    search,
    call: (command) => wire.call(command),
    async change(edit) {
      await daemon.kill("SIGTERM");
      withFile(storePath, edit);
      await daemon.start();
      wire = await Wire.connect(daemon.socketPath);
    },
    async untilIndexed(logs) {
      const sql = `SELECT (SELECT count(*) FROM logs) AS logs, filled >= (SELECT max(id) FROM texts) AS isFilled FROM state`;
      const progress = async () => {
        await search("anything");
        return existsSync(indexPath) && { ...withFile(indexPath, (index) => index.prepare(sql).get()) };
      };
      await expect.poll(progress, { timeout: 30_000 }).toEqual({ logs, isFilled: 1 });
    },
  };
}

function append(store, name, events, at = "2026-01-01T00:00:00.000Z") {
  const insert = store.prepare(
    `INSERT INTO log (session_id, sequence, count, generation, at, type, json)
     SELECT id, 1 + coalesce((SELECT max(sequence) FROM log WHERE session_id = id), 0), 1, 'g', ?, ?, ?
     FROM sessions WHERE name = ?`,
  );
  store.exec("BEGIN");
  for (const each of events) insert.run(at, each.type, JSON.stringify(each), name);
  store.exec("COMMIT");
}

/** Only the store's size decides whether it is indexed. */
const enlarge = (store) => store.exec("CREATE TABLE padding AS SELECT zeroblob(9000000)");
const turn = (text) => [start("go"), say(text), END];
const namesOf = ({ matches }) => matches.map(({ name }) => name);

test("an indexed search gives what a plain scan does, also of logs that have grown since", async () => {
  const NAMES = ["s0", "s1", "s2", "s3"];
  const logs = fc.sample(fc.array(event, { minLength: 100, maxLength: 100 }), { seed: 1, numRuns: 2 * NAMES.length });
  const pieces = logs.flat().map((each) => /"(?:text|title|a)":("(?:[^"\\]|\\.)*")/.exec(JSON.stringify(each))?.[1]);
  const all = pieces.map((piece) => JSON.parse(piece ?? '""')).join("");
  const spellings = [(it) => it, (it) => it.toUpperCase(), (it) => it.toLowerCase(), (it) => it.normalize("NFD")];
  const sought = fc
    .tuple(fc.nat(all.length - 8), fc.integer({ min: 1, max: 6 }), fc.constantFrom(...spellings))
    .map(([at, length, spell]) => spell(all.slice(at, at + length)));
  const queries = fc.sample(fc.tuple(sought, fc.constantFrom(1, 3, 100)), { seed: 2, numRuns: 40 });
  const fill = (half) => (store) => {
    for (const [at, name] of NAMES.entries()) append(store, name, logs[2 * at + half]);
  };
  const [plain, indexed] = await Promise.all([setUp(NAMES), setUp([...NAMES, "long"])]);
  const answers = ({ search }) =>
    Promise.all(
      queries.map(async ([text, limit]) => {
        const { matches, ...rest } = await search(text, limit);
        return { text, ...rest, matches: matches.map(({ activeSessionId: _, ...match }) => match) };
      }),
    );

  await Promise.all([plain.change(fill(0)), indexed.change((store) => [fill(0)(store), enlarge(store)])]);
  await indexed.untilIndexed(NAMES.length);
  const expected = await answers(plain);
  expect(expected.filter(({ matches }) => matches.length > 0).length).toBeGreaterThan(queries.length / 4);
  expect(await answers(indexed)).toEqual(expected);

  await Promise.all([plain.change(fill(1)), indexed.change(fill(1))]);
  expect(await answers(indexed)).toEqual(await answers(plain));
  expect(existsSync(plain.indexPath)).toBe(false);

  // One text lies across two of the index's rows, and the other is in too many turns to count as rare.
  const edge = turn(`${"x".repeat(16_375)}across the edge`);
  await indexed.change((store) => append(store, "long", [...edge, ...Array(2100).fill(start("common")), END]));
  await indexed.untilIndexed(NAMES.length + 1);
  expect(namesOf(await indexed.search("across the edge"))).toEqual(["long"]);
  expect(await indexed.search("common", 2)).toMatchObject({
    matches: [{ cursor: { sequence: 3 } }, { cursor: { sequence: 4 } }],
    more: true,
  });
  expect(indexed.daemon.stderr).not.toContain("search");
});

test("a search does not read an indexed turn again because another has begun, unless that turn's text has grown", async () => {
  const { change, untilIndexed, search } = await setUp(["s0", "s1"]);
  await change((store) => [append(store, "s0", turn("early")), append(store, "s1", turn("early")), enlarge(store)]);
  await untilIndexed(2);

  await change((store) => {
    // A search that read this row would name its session as damaged.
    store.exec(
      `UPDATE log SET json = '{' WHERE sequence = 2 AND session_id = (SELECT id FROM sessions WHERE name = 's0')`,
    );
    append(store, "s0", [{ type: "state_changed", state: "idle" }, start("late")]);
    append(store, "s1", [say("late"), start("go")]);
  });
  const found = await search("late");
  expect(namesOf(found)).toEqual(["s1", "s0"]);
  expect(found.skipped).toBeUndefined();
});

test("the index is private, and loses the text of sessions that are deleted, also by a release that has no index", async () => {
  const { daemon, indexPath, change, untilIndexed, search, call } = await setUp(["s0", "s1", "s2", "s3"]);
  // The index keeps a trigram without the bytes that it shares with the one before, so each is known by its end.
  const secrets = { s0: "一二三", s1: "四五六", s2: "七八九", s3: "百千万" };
  const holds = (name) =>
    readdirSync(daemon.home)
      .filter((file) => file.startsWith("search."))
      .some((file) => readFileSync(join(daemon.home, file)).includes(secrets[name].slice(1)));
  await change((store) => {
    for (const [name, secret] of Object.entries(secrets)) append(store, name, turn(secret));
    append(store, "s1", turn("so much text that all trigrams are made anew ".repeat(8000)));
    enlarge(store);
  });
  await untilIndexed(4);
  expect(statSync(indexPath).mode & 0o777).toBe(0o600);
  expect(Object.keys(secrets).filter(holds)).toEqual(["s0", "s1", "s2", "s3"]);

  const [{ activeSessionId }] = (await search(secrets.s0)).matches;
  await call({ type: "remove_session", activeSessionId });
  expect(Object.keys(secrets).filter(holds)).toEqual(["s1", "s2", "s3"]);

  await change((store) =>
    store.exec(`DELETE FROM log WHERE session_id = (SELECT id FROM sessions WHERE name = 's2');
                DELETE FROM sessions WHERE name = 's2'; UPDATE meta SET value = value + 1 WHERE key = 'epoch'`),
  );
  await expect.poll(() => holds("s2"), { timeout: 20_000 }).toBe(false);

  await call({ type: "remove_session", activeSessionId: (await search(secrets.s1)).matches[0].activeSessionId });
  expect(Object.keys(secrets).filter(holds)).toEqual(["s3"]);
  expect(namesOf(await search(secrets.s3))).toEqual(["s3"]);

  await untilIndexed(1);
  await call({ type: "prune_sessions", olderThanMs: 0 });
  expect(holds("s3")).toBe(false);
  expect(daemon.stderr).not.toContain("search");
});

test("searches go on while another program's read holds up an erasure, which ends once that read does", async () => {
  const { storePath, change, search, call } = await setUp(["s0", "s1"]);
  await change((store) => [append(store, "s0", turn("secret")), append(store, "s1", turn("kept")), enlarge(store)]);
  const [{ activeSessionId }] = (await search("secret")).matches;
  const other = new DatabaseSync(storePath, { readOnly: true });
  other.exec("BEGIN; SELECT count(*) FROM log");
  await call({ type: "remove_session", activeSessionId });
  expect(namesOf(await search("kept"))).toEqual(["s1"]);
  other.close();
  const holdsText = () => ["", "-wal"].some((end) => readFileSync(storePath + end).includes('"text":"secret"'));
  await expect.poll(holdsText, { timeout: 20_000 }).toBe(false);
});

test("search is right with an index that is damaged or of another copy of the store, and names a damaged session", async () => {
  const { indexPath, storePath, change, untilIndexed, search } = await setUp(["s0", "s1"]);
  await change((store) => [append(store, "s0", turn("first")), append(store, "s1", turn("first")), enlarge(store)]);
  await untilIndexed(2);

  await change((store) => {
    store.exec("DELETE FROM log WHERE session_id = (SELECT id FROM sessions WHERE name = 's0')");
    append(store, "s0", turn("second"), "2026-02-02T00:00:00.000Z");
  });
  expect(namesOf(await search("second"))).toEqual(["s0"]);

  for (const from of [0, 4096]) {
    await change(() => writeFileSync(indexPath, readFileSync(indexPath).fill(1, from)));
    expect(namesOf(await search("first"))).toEqual(["s1"]);
    await untilIndexed(2);
  }

  await change((store) => append(store, "s1", turn("damage".repeat(4000))));
  await change(() => {
    const bytes = readFileSync(storePath);
    const page = (bytes.indexOf("damage".repeat(680)) >> 12) << 12;
    writeFileSync(storePath, bytes.fill(0, page, page + 4096));
  });
  expect(await search("second")).toMatchObject({ matches: [{ name: "s0" }], skipped: [{ name: "s1" }] });
});

test("a turn too long to hold in memory is left out of the index, and is still found", async () => {
  const { indexPath, change, untilIndexed, search } = await setUp(["s0"]);
  const long = [start("go"), ...Array(140).fill(say("x".repeat(65_536))), say("needle"), END];
  await change((store) => append(store, "s0", [...long, ...turn("pin")]));
  await untilIndexed(1);
  expect(statSync(indexPath).size).toBeLessThan(1_000_000);
  for (const text of ["needle", "ne", "pin"]) expect((await search(text)).matches).toHaveLength(1);
  expect((await search("thimble")).matches).toEqual([]);
});
