import { MAX_LINE_BYTES } from "@holdfast/holder";
import { agentScript } from "@holdfast/testkit";
import { describe, expect, test } from "vitest";
import { reconnect, runTurn, setUpLive, textOf } from "./wire.js";

describe("output", () => {
  test("updates after the turn's end are logged and published as the session's", async () => {
    const { wire, agent, route, conversation } = await setUpLive();
    const message = agentScript([{ respond: true }, { say: "trailing" }, { gate: "idle" }, { say: "idle" }]);
    await wire.call({ type: "submit_correlated_prompt", ...conversation, correlationId: "a", message });
    await wire.call({ type: "wait_for_idle", ...route });
    agent.open("idle");
    await wire.next(({ event }) => event && textOf([event]).endsWith("idle"));
    const ofSession = wire.frames
      .filter(({ attribution }) => attribution?.scope === "session")
      .map(({ event }) => event);
    expect(textOf(ofSession)).toBe("OLDtrailingidle");
  });

  test("lines that are not ACP are skipped and counted, with a bounded sample", async () => {
    const cast = await setUpLive();
    const lines = [
      "Loaded cached credentials.",
      "\u001b[32mok\u001b[0m",
      "",
      "null",
      "[1]",
      '{"half":',
      '{"id":99,"result":1}',
      "x".repeat(9999),
    ];
    const turn = await runTurn(cast, [
      { stdout: `${lines.join("\n")}\n`.repeat(100) },
      { stdout: [0xff, 0xfe, 0x0a] },
      { say: "fine" },
    ]);
    const { count, sample } = (await cast.wire.status(cast.route)).skippedLines;
    expect([turn.text, turn.outcome.status, count, sample[0]]).toEqual(["fine", "completed", 801, lines[0]]);
    expect(sample.join("").length).toBeLessThanOrEqual(1000);
  });

  test("only a line feed ends a frame, in both directions", async () => {
    const text = "a\u2028b\u2029c\rd\u0085e";
    expect((await runTurn(await setUpLive(), text)).text).toBe(text);
  });

  test("a line of 20 MB and one at the limit pass, and an endless one fails its session alone", async () => {
    const cast = await setUpLive();
    const other = { wire: cast.wire, ...(await cast.wire.open({ agent: cast.agent })) };
    for (const lineBytes of [20_000_000, MAX_LINE_BYTES]) {
      expect(lineBytes - (await runTurn(cast, [{ lineBytes }])).text.length).toBeLessThan(300);
    }
    const { outcome } = await runTurn(cast, [{ lineBytes: "endless" }]);
    expect(outcome.failure).toEqual({ code: "session_lost", detail: expect.stringContaining("64 MiB") });
    expect((await runTurn(other, "unharmed")).text).toBe("unharmed");
  });

  test("a line that nests too deeply fails its session", async () => {
    const { outcome } = await runTurn(await setUpLive(), [{ stdout: `{"a":${"[".repeat(256)}${"]".repeat(256)}}\n` }]);
    expect(outcome.failure).toEqual({ code: "session_lost", detail: expect.stringContaining("256") });
  });

  test("200 MiB on stderr is drained with no daemon running, and the status shows its end", async () => {
    const { wire, agent, daemon, route } = await setUpLive();
    const steps = [
      { gate: "away" },
      { stderr: "e".repeat(1024), times: 200 * 1024 },
      { stderr: "the end" },
      { gate: "done" },
    ];
    await wire.call({ type: "prompt", ...route, message: agentScript(steps) });
    await agent.reached("away");
    await daemon.kill();
    agent.open("away");
    await agent.reached("done");
    const next = await reconnect(daemon, route);
    await expect
      .poll(async () => (await next.status(route)).stderrTail, { timeout: 60_000 })
      .toMatch(/^e{1,8192}the end$/);
  });

  test("requests for fs and terminal are refused, as neither was offered", async () => {
    const cast = await setUpLive();
    const { text } = await runTurn(cast, [{ request: "fs/read_text_file", params: { path: "/a" } }]);
    expect(JSON.parse(text).error.code).toBe(-32601);
    expect(cast.agent.records().find(({ message }) => message).message.params.clientCapabilities).toEqual({
      elicitation: { form: {} },
    });
  });
});

test("terminal codes are noise, however many, and hide no message behind them", async () => {
  const { wire, route } = await setUpLive();
  const steps = [
    { stdout: `${"\u001b[32m#\u001b[0m".repeat(300)}\n` },
    { stdout: "\u001b[?25l" },
    { say: "A" },
    { stdout: "\ufeff\r\u001b[2K" },
    { say: "B" },
    { stdout: 'debug: {"id":3,"result":{}}\n' },
    { stdout: "\u001b]0;done\u0007" },
  ];
  expect((await runTurn({ wire, route }, steps)).errorInfo?.code).toBeUndefined();
  expect([textOf(wire.events), (await wire.status(route)).skippedLines.count]).toEqual(["OLDAB", 5]);
});
