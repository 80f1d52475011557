import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { readRows } from "../console/read-rows.js";
import { ask, HAS_TRACES, type Log, SCRIPTED, TRACED_AGENTS, tool, traceOf } from "./logs.js";
import { begin, type Played, play } from "./play.js";

/** What a view says of a turn, as pairs of a status or decision and a title. It leaves out what it does not show. */
interface Reading {
  tools?: string[][];
  questions?: string[][];
  outcome?: string;
}

interface View {
  /** Parses the view's own output. A view that can only be asked for something gets the tools to ask for. */
  read(session: Played, tools: string[][]): Promise<Reading>;
  /** Brings a reading down to what this view can tell apart. */
  narrow?(reading: Reading): Reading;
}

const BRIEF_TOOLS = 20;
const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const oneLine = (title: string) => title.replace(/[\r\n\t]+/g, " ");
const outcomeOf = (words = "done") =>
  ({ done: "done", cancelled: "cancelled", "stopped at a denial": "denied" })[words] ??
  (words.includes(": ") ? "failed" : "incomplete");
const outcomeIn = (text: string) => outcomeOf(/^`?\[turn ended\] (.*?)`?$/m.exec(text)?.[1]);
const withoutUnfinished = ({ tools, ...rest }: Reading) => ({
  ...rest,
  tools: tools?.map(([status, title]) => [status === "unfinished" ? "completed" : status, title]),
});

/** A tool has a line when it begins, and another if it ends with news. */
function readText(stderr: string, tools: string[][]): Reading {
  const lines = matches(stderr, /^\[tool ?(\w*)\] (.*)/gm);
  const marked = lines.filter(([status]) => status === "failed" || status === "unfinished");
  const completed = tools.filter(
    ([status, title]) => status === "completed" && lines.some(([, line]) => line.startsWith(title)),
  );
  const titles = matches(stderr, /^\[permission\] (.*)/gm);
  const questions = matches(stderr, /^\[permission (\w+)\]/gm).map(([decision], index) => [decision, titles[index][0]]);
  return { tools: [...marked, ...completed], questions };
}

const VIEWS: Record<string, View> = {
  SDK: {
    async read({ client }) {
      const items = [];
      for await (const item of client.transcript("s", { last: 1000 })) items.push(item);
      const ofType = (type: string) => items.filter((item) => item.type === type);
      return {
        tools: ofType("tool").map(({ status, title }) => [status, oneLine(title)]),
        questions: ofType("question").map(({ answer, title }) => [answer.decision, oneLine(title)]),
        outcome: ofType("outcome")[0].ending,
      };
    },
  },
  prompt: {
    async read({ printed: { code, stderr } }, tools) {
      const failure = stderr.includes("(turn_incomplete)") ? "incomplete" : "failed";
      const outcome = { 0: "done", 1: failure, 5: "denied", 130: "cancelled" }[code];
      return { ...readText(stderr, withoutUnfinished({ tools }).tools), outcome };
    },
    narrow: withoutUnfinished,
  },
  log: {
    async read({ run }, tools) {
      const { stderr } = await run(["log", "s"]);
      return { ...readText(stderr, tools), outcome: outcomeIn(stderr) };
    },
  },
  Markdown: {
    async read({ markdown }) {
      const text = await markdown();
      return {
        tools: matches(text, /^\*\*Tool ?(failed|unfinished|):\*\* `+ ?(.*)/gm).map(([status, title]) => [
          status || "completed",
          title,
        ]),
        questions: matches(text, /^\*\*Permission (\w+)\*\* by the \w+: `+ ?(.*)/gm),
        outcome: outcomeIn(text),
      };
    },
  },
  chat: {
    async read({ chat }) {
      const screen = await chat();
      const statuses = { "✓": "completed", "✗": "failed", "·": "unfinished" };
      return {
        tools: matches(screen, /^([✓✗·]) (.*)/gm).map(([mark, title]) => [statuses[mark], title]),
        questions: matches(screen, /^(Allowed|Denied|Declined) by the policy: (.*)/gm).map(([word, title]) => [
          word === "Allowed" ? "allowed" : "denied",
          title,
        ]),
        outcome: outcomeIn(screen),
      };
    },
  },
  editor: {
    async read({ editor }) {
      const { updates, text } = await editor();
      const tools = [];
      for (const { sessionUpdate, toolCallId, title, status } of updates().filter((each) => each.toolCallId)) {
        const known = tools.findLast((each) => each.toolCallId === toolCallId);
        const isNew = !known || (sessionUpdate === "tool_call" && /completed|failed/.test(known.status));
        if (isNew) tools.push({ toolCallId, title, status });
        else Object.assign(known, { title: title ?? known.title, status: status ?? known.status });
      }
      const [, failed, ending] = /\[Holdfast\] The turn (?:(failed)|ended: (.*)\.)/.exec(text()) ?? [];
      return {
        tools: tools.map(({ status, title }) => [
          /completed|failed/.test(status) ? status : "unfinished",
          title.replace(/\s*\n/g, " "),
        ]),
        outcome: failed ?? outcomeOf(ending),
      };
    },
  },
  console: {
    async read({ start, client }) {
      const server = start(["console"]);
      const [link] = await once(server.child.stdout, "data");
      const rows = await readRows(link.trim(), (await client.sessionStatus("s")).activeSessionId);
      const ofKind = (kind: string) => rows.filter((row) => row.kind === kind);
      return {
        tools: ofKind("tool").map(({ tool }) => [tool.status, oneLine(tool.title)]),
        questions: ofKind("question").map(({ decision, title }) => [decision, oneLine(title)]),
        outcome: ofKind("outcome")[0].ending,
      };
    },
  },
  brief: {
    async read({ json }) {
      const [{ brief }] = await json(["handover", "s"]);
      const outcome = brief.includes("The last turn did not finish") ? "not done" : "done";
      return { tools: matches(brief, /^- (completed|failed|unfinished)(?: \(exit \d+\))?: (.*)/gm), outcome };
    },
    narrow: ({ tools, outcome }) => ({
      tools: tools.slice(-BRIEF_TOOLS),
      outcome: outcome === "done" ? "done" : "not done",
    }),
  },
  search: {
    async read({ client }, tools) {
      const found = await Promise.all(tools.map(([, title]) => client.search(title.slice(0, 40))));
      return { tools: tools.filter((_, index) => found[index].matches.length === 1) };
    },
  },
  wait: {
    read: async ({ run }) => ({ outcome: outcomeOf((await run(["wait", "s"])).stdout.trim().slice("s: ".length)) }),
  },
};

/** Views put the command or exit status after a title, and print tools in the order of their ends. */
function comparable(pairs: string[][], expected: string[][]) {
  const titles = expected.map(([, title]) => title).sort((one, other) => other.length - one.length);
  return pairs.map(([status, line]) => `${status}: ${titles.find((title) => line.startsWith(title)) ?? line}`).sort();
}

async function checkAgreement(log: Log) {
  const session = await play(log);
  const whole = log.expected ?? (await VIEWS.SDK.read(session, []));
  expect(whole.tools.length).toBeGreaterThan(0);
  for (const [name, { read, narrow }] of Object.entries(VIEWS)) {
    const expected = narrow?.(whole) ?? whole;
    const reading = await read(session, whole.tools);
    for (const part of ["tools", "questions"].filter((each) => each in reading)) {
      const wanted = expected[part];
      expect.soft(comparable(reading[part], wanted), `${part} in ${name}`).toEqual(comparable(wanted, wanted));
    }
    if ("outcome" in reading) expect.soft(reading.outcome, `the outcome in ${name}`).toBe(expected.outcome);
  }
}

test.each(SCRIPTED)("every view agrees on $name", checkAgreement);

describe.skipIf(!HAS_TRACES)("with the recordings of real agents, which need ../shared/traces", () => {
  test.each(TRACED_AGENTS)("every view agrees on what %s did", (agent) => checkAgreement(traceOf(agent)));
});

test("every view of an open question shows its merged tool", async () => {
  const steps = [tool("call_3", { title: "Tidy up", rawInput: { command: "git clean -xdf" } }), ask("call_3")];
  const { prompt, run, start, terminal, editor, finish } = await begin({ steps, approve: "ask" });
  await prompt.until("holdfast approve", "stderr");
  const [chat, wait] = [terminal(["attach", "s"]), start(["wait", "s"])];
  await Promise.all([chat.until("Allow Tidy up?"), wait.until("holdfast approve", "stderr")]);
  const shown = {
    chat: chat.screen(),
    editor: JSON.stringify((await (await editor()).question()).params.toolCall),
    status: (await run(["status", "s"])).stdout,
    ls: (await run(["ls"])).stdout,
    log: (await run(["log", "s"])).stderr,
    Markdown: (await run(["log", "s", "--format", "markdown"])).stdout,
    approve: (await run(["approve", "s"])).stdout,
    prompt: (await finish()).stderr,
    wait: (await wait.done).stderr,
  };
  for (const [name, text] of Object.entries(shown)) expect.soft(text, name).toMatch(/Tidy up.*git clean -xdf/s);
});
