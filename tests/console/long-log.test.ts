import { agentScript } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { Daemon } from "../../apps/pylon/src/console/daemon.js";
import { LogTranscript } from "../../apps/pylon/src/console/log-transcript.js";
import { withAgent } from "../cli/with-agent.js";

const PATIENCE = { timeout: 60_000 };
const UPDATES = 51_000;
const tool = (sessionUpdate: string, toolCallId: string, fields: object) => ({
  update: { sessionUpdate, toolCallId, ...fields },
});
const textOf = ({ rows }) => rows.list.sorted.flatMap((row) => (row.kind === "text" ? row.text : [])).join("");
const titlesOf = ({ rows }) => rows.list.sorted.flatMap((row) => row.tool?.title ?? []);

async function opened() {
  const box = withAgent();
  await box.run(["open", "work", "--agent", box.agent.commandLine]);
  const [{ activeSessionId: id }] = await box.json(["ls"]);
  const daemon = new Daemon((await box.json(["daemon", "status"]))[0].socket, undefined);
  await daemon.open();
  onTestFinished(() => daemon.close());
  const prompt = (steps) => box.run(["prompt", "-s", "work", "-"], { input: agentScript(steps) });
  /** `first` is the transcript as it stood when it first had rows. */
  function read() {
    let onLoaded: (first) => void;
    const first = new Promise<{ rows }>((resolve) => (onLoaded = resolve));
    const transcript = new LogTranscript(daemon, id, () => transcript.isLoaded && onLoaded({ rows: transcript.rows }));
    onTestFinished(() => transcript.stop());
    transcript.refresh();
    return { transcript, first };
  }
  return { ...box, prompt, read };
}

test("a huge turn shows its end first, and then all of it once, with what comes later", async () => {
  const { prompt, read, run } = await opened();
  await prompt([
    tool("tool_call", "early", { title: "Early", status: "in_progress" }),
    { stream: UPDATES },
    tool("tool_call_update", "early", { status: "completed" }),
    tool("tool_call", "late", { title: "Late", status: "completed" }),
    { say: "The end" },
  ]);
  const numbers = (text: string) => text.match(/\d+/g).map(Number);
  const { transcript, first } = read();
  const preview = await first;
  expect(titlesOf(preview)).toEqual(["Late"]);
  expect(textOf(preview)).toMatch(/The end$/);
  expect(numbers(textOf(preview)).length).toBeLessThan(UPDATES / 10);

  await prompt([{ say: ", and more" }]);
  await expect.poll(() => textOf(transcript).slice(-17), PATIENCE).toBe("The end, and more");
  const all = numbers(textOf(transcript));
  expect(all).toHaveLength(UPDATES);
  expect(all.every((number, index) => number === all[0] + index)).toBe(true);
  expect(titlesOf(transcript)).toEqual(["Early", "Late"]);

  // The last events now lie in two conversations.
  expect((await run(["restart", "work", "--fresh"])).code).toBe(0);
  await prompt([{ say: "Anew" }]);
  const again = read();
  expect(textOf(await again.first)).toBe("Anew");
  await expect.poll(() => titlesOf(again.transcript), PATIENCE).toEqual(["Early", "Late"]);
});
