import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { backUpStore, openStore } from "../dist/index.js";
import { Database } from "../src/database.js";
import { logTable } from "../src/log.js";

function newStore() {
  const directory = mkdtempSync(join(tmpdir(), "holdfast-store-"));
  const path = join(directory, "store.sqlite");
  const { store } = openStore(path);
  const database = new Database(path);
  database.exec("PRAGMA synchronous = OFF");
  onTestFinished(async () => {
    database.close();
    await store.close();
    rmSync(directory, { recursive: true });
  });
  return { path, store, database };
}

const lines = (from, to) =>
  Array.from({ length: to - from }, (_, index) => `PASS "case" ${from + index} of the suite, é😀\\ in no time\n`).join(
    "",
  );
const content = (text) => [{ type: "content", content: { type: "text", text } }];
const SHAPES = {
  content: (text) => ({ content: content(text) }),
  raw: (text) => ({ rawOutput: text }),
  both: (text) => ({ rawOutput: { output: text, size: text.length }, content: content(`\`\`\`\n${text}\`\`\``) }),
  window: (text) => ({ content: content(`...\n\n${text.slice(-8000)}`) }),
  middleCut: (text) => ({ content: content(`${text.slice(0, 3000)}[${text.length} cut]${text.slice(-3000)}`) }),
  progress: (text) => ({ content: content(`${text.length} so far\n${text}[${text.length % 97}%]`) }),
};
const rowOf = (head, jsons) => ({
  sequence: head + jsons.length,
  count: jsons.length,
  generation: "g",
  correlationId: null,
  at: "now",
  type: "acp_updates",
  json: `{"type":"acp_updates","updates":[${jsons.join(",")}]}`,
});

test.each(Object.keys(SHAPES))("disk follows the final output and the number of updates: %s", async (shape) => {
  const { path, store, database } = newStore();
  const rows = [];
  store.transaction(() => {
    for (let index = 0, text = ""; index < 250; index++) {
      text += lines(index * 2, index * 2 + 2);
      const update = { sessionUpdate: "tool_call_update", toolCallId: "t", ...SHAPES[shape](text) };
      rows.push(rowOf(index, [JSON.stringify(update)]));
      store.log.append("s", rows[index]);
    }
  });
  const copy = `${path}.copy`;
  backUpStore(path, copy);
  expect(await store.log.measure("s")).toBeLessThan(5 * rows[249].json.length + 250 * 600);
  expect(statSync(copy).size).toBeLessThan(800_000);
  const restored = openStore(copy).store;
  expect(restored.log.read("s", 0, Infinity).every(({ json }, index) => json === rows[index].json)).toBe(true);
  expect(restored.log.read("s", 200, 1)).toEqual([rows[200]]);
  restored.close();

  database.run("DELETE FROM log WHERE session_id = 's'");
  expect(await store.log.measure("s")).toBe(0);
});

/** What a reader that merges updates knows of each call, at the end. */
function merged(rows) {
  const calls = [];
  for (const update of rows.flatMap(({ json }) => JSON.parse(json).updates)) {
    const known =
      update.sessionUpdate !== "tool_call" && calls.findLast((call) => call.toolCallId === update.toolCallId);
    if (known) Object.assign(known, update);
    else calls.push(update);
  }
  return calls;
}

test("any run of updates reads back exactly from any place, and the stored rows always hold the latest output", () => {
  const { database } = newStore();
  const often = (usual, ...rare) => fc.constantFrom(...Array(12).fill(usual), ...rare);
  const step = fc.record({
    tool: fc.nat(2),
    edit: often("append", "cut", "rewrite", "clear", "same"),
    at: fc.nat(4000),
    text: fc.string({ unit: "binary", maxLength: 20 }),
    shape: often(undefined, ...Object.keys(SHAPES)),
    extra: often({}, { status: "completed" }, { sessionUpdate: "tool_call" }, { sessionUpdate: "other" }),
    indent: often(0, 1),
  });
  const commit = fc.record({
    steps: fc.array(step, { minLength: 1, maxLength: 4 }),
    fate: often("kept", "lost", "restart"),
  });
  let sessions = 0;
  const property = fc.property(fc.array(commit, { minLength: 5, maxLength: 20 }), (commits) => {
    const id = `s${sessions++}`;
    let log = logTable(database);
    const outputs = [lines(0, 30), lines(0, 40), lines(5, 60)];
    const rows = [];
    for (const { steps, fate } of commits) {
      const jsons = steps.map(({ tool, edit, at, text, shape = Object.keys(SHAPES)[tool], extra, indent }) => {
        const old = outputs[tool];
        const rewrite = old.slice(0, at) + text + old.slice(at + 9);
        outputs[tool] = {
          append: old + text + lines(at, at + 1),
          cut: old.slice(at % 300),
          rewrite,
          clear: "",
          same: old,
        }[edit];
        const update = { sessionUpdate: "tool_call_update", toolCallId: `t${tool}`, ...SHAPES[shape](outputs[tool]) };
        return JSON.stringify({ ...update, ...extra }, null, indent).replaceAll("\n", "");
      });
      const row = rowOf(log.head(id), jsons);
      if (fate === "restart") log = logTable(database);
      database.exec("BEGIN");
      log.append(id, row);
      database.exec(fate === "lost" ? "ROLLBACK" : "COMMIT");
      if (fate !== "lost") rows.push(row);
      const stored = database.all("SELECT json FROM log WHERE session_id = ? ORDER BY sequence", id);
      expect(merged(stored)).toEqual(merged(rows));
    }
    expect(log.read(id, 0, Infinity)).toEqual(rows);
    for (const row of rows) expect(logTable(database).read(id, row.sequence - 1, 1)).toEqual([row]);
  });
  fc.assert(property, { seed: 18, numRuns: 60 });
  expect(database.all("SELECT 1 FROM log_patches").length).toBeGreaterThan(200);
});
