import fc from "fast-check";
import { expect, test } from "vitest";
import { TranscriptReader } from "../dist/index.js";
import { ask, DONE, latest, say, tool, toRecords, turn, updates } from "./logs.js";

function readerOf(events) {
  const records = toRecords(events);
  const counted = { records: 0 };
  const reader = new TranscriptReader({
    async *read(after) {
      for (const record of records) {
        if (record.cursor.sequence <= (after?.sequence ?? 0)) continue;
        counted.records++;
        yield record;
      }
    },
    async findTurnStart(sequence) {
      const starts = records.filter(
        ({ event, cursor }) => event.type === "turn_started" && cursor.sequence <= sequence,
      );
      const start = starts.at(-1);
      return start && { generation: "g", sequence: start.cursor.sequence - 1, number: starts.length };
    },
  });
  async function read(options) {
    const items = [];
    for await (const item of reader.read(options)) items.push(item);
    return items;
  }
  async function pageBack(last: number) {
    const items = await read({ last });
    for (let page = items; page.length === last; items.unshift(...page))
      page = await read({ last, before: items[0].key });
    return items;
  }
  return { read, pageBack, counted, records };
}

const id = fc.constantFrom("a", "b", "c");
const update = fc.oneof(
  fc
    .tuple(fc.constantFrom("x", "yz"), fc.option(id, { nil: undefined }))
    .map(([text, messageId]) => say(text, messageId)),
  id.map((each) => tool(each, { title: each })),
  id.map((each) => tool(each, { status: "completed" }, "update")),
  fc.nat(3).map((step) => ({ sessionUpdate: "plan", entries: [{ content: `step ${step}` }] })),
  fc.constant({ sessionUpdate: "usage_update", used: 1 }),
);
/** Questions and tools also stay open across turns here, and updates come between turns. */
const log = fc
  .array(
    fc.oneof(
      { weight: 4, arbitrary: fc.array(update, { minLength: 1, maxLength: 5 }).map((list) => updates(...list)) },
      fc.constantFrom(turn("go"), turn("on"), DONE, { type: "checkpoint", note: null, git: null }),
      fc.constantFrom({ type: "setup_output", text: "o" }, { type: "setup_ended", outcome: { status: "failed" } }),
      fc.constantFrom("ask", "answer"),
    ),
    { maxLength: 30, size: "max" },
  )
  .map((steps) => {
    const answers = [];
    return steps.flatMap((step, index) => {
      if (step === "answer") return answers.shift() ?? [];
      if (step !== "ask") return step;
      const [request, answer] = ask(`q${index}`, { toolCallId: `asked${index}` });
      answers.push(answer);
      return request;
    });
  });
const SEEDED = { seed: 14, numRuns: 150 };

test("a reader that resumes from any item's cursor gets exactly the items after it", async () => {
  const resumes = fc.asyncProperty(log, async (events) => {
    const { read } = readerOf(events);
    const all = await read();
    for (const [index, { cursor }] of all.entries())
      expect(await read({ after: cursor })).toEqual(all.slice(index + 1));
  });
  await fc.assert(resumes, SEEDED);
});

test("pages from the end give the same items under the same keys as a reading from the start", async () => {
  const essence = ({ key, type, text, title, answer, turn }) => ({ key, type, text, title, answer, turn });
  const pages = fc.asyncProperty(log, fc.integer({ min: 1, max: 6 }), async (events, last) => {
    const { read, pageBack } = readerOf(events);
    expect((await pageBack(last)).map(essence)).toEqual(latest(await read()).map(essence));
  });
  await fc.assert(pages, SEEDED);
});

test("a log's cursor inside a batch gives only the text after it as new", async () => {
  const { read } = readerOf([turn("go"), updates(say("a"), say("b"), say("c"))]);
  expect(await read({ after: { generation: "g", sequence: 3 } })).toMatchObject([
    { key: "2", text: "abc", added: "c" },
  ]);
});

test("the latest items cost their own turn, and paging through one long turn does not fold it for each page", async () => {
  const short = readerOf(Array.from({ length: 2000 }, () => [turn("go"), updates(say("a")), DONE]).flat());
  await short.read({ last: 3 });
  expect(short.counted.records).toBe(3);

  const tools = Array.from({ length: 4000 }, (_, index) => updates(tool(`t${index}`, { status: "completed" })));
  const long = readerOf([turn("go"), ...tools]);
  expect(await long.pageBack(10)).toHaveLength(4001);
  expect(long.counted.records).toBeLessThan(10 * 4001);
});

test("going on from the latest items gives what a new reader would", async () => {
  const goesOn = fc.asyncProperty(log, fc.nat(30), async (events, cut) => {
    const { read, records } = readerOf(events);
    const later = records.splice(cut);
    const after = (await read({ last: 2 })).at(-1)?.cursor;
    records.push(...later);
    const expected = await readerOf(events).read({ after });
    expect(await read({ after })).toEqual(expected);
    expect(await read({ after })).toEqual(expected);
  });
  await fc.assert(goesOn, SEEDED);
});

test("going on from the latest items does not fold their turn again", async () => {
  const { read, counted } = readerOf([turn("go"), ...Array.from({ length: 1000 }, () => updates(say("a")))]);
  const [{ cursor }] = await read({ last: 1 });
  await read({ after: cursor });
  expect(counted.records).toBe(1001);
});

test.for([
  { last: 0 },
  { before: "3" },
  { last: 1, before: "x" },
  { last: 1, after: { generation: "g", sequence: 1 } },
])("the options %j are refused", (options) => expect(readerOf([]).read(options)).rejects.toThrow(RangeError));
