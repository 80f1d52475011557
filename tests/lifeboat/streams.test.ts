import { once } from "node:events";
import { createConnection } from "node:net";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { textOf } from "../api/rig.js";
import { rig, until } from "./rig.js";

const SESSIONS = 10;
/** Paced, so that a burst lasts through a switch. */
const BURST = 150;

test("ten sessions stream through a good deploy and four bad ones, and every turn ends whole", async () => {
  const r = rig();
  await r.supervise();
  await r.promote(r.release("first"));
  const client = await r.client();
  const sessions = await Promise.all(Array.from({ length: SESSIONS }, () => client.open({ agent: r.agent })));
  const sent: string[] = [];

  /** Each turn begins before the deploy, streams from that step or check on, and ends only after the verdict. */
  async function deployUnderTurns(path: string, options: string[], step?: string, sabotage?: () => void) {
    const round = sent.length;
    const begun = new Set<number>();
    const texts = sessions.map((session, index) => {
      const prompt = agentScript([
        { stream: 1 },
        { gate: `stream-${round}` },
        { stream: BURST, from: 1, everyMs: 10 },
        { gate: `end-${round}` },
        { say: `session ${index} of agent ` },
        { report: "pid" },
      ]);
      sent.push(prompt);
      return textOf(session.prompt(prompt), () => begun.add(index));
    });
    await until(() => begun.size === SESSIONS);
    const { done } = r.start(["deploy", path, ...options]);
    if (step === "watch") await r.reaches(step);
    else if (step) await until(() => r.state().change?.checks.some(({ name }) => name === step));
    r.agent.open(`stream-${round}`);
    sabotage?.();
    const verdict = await done;
    r.agent.open(`end-${round}`);
    const pids = (await Promise.all(texts)).map((text, index) => {
      const [, words, pid] = text.match(/^(.*?)(\d+)$/s) ?? [];
      expect(words).toBe(`${numberedText(1 + BURST)}session ${index} of agent `);
      return Number(pid);
    });
    return { ...verdict, pids };
  }

  let farewell = "";
  const bystander = createConnection(r.daemon.socketPath).on("data", (bytes) => {
    farewell += bytes;
  });
  const closed = once(bystander, "close");
  const patient = ["--ready-timeout", "60"];
  const good = await deployUnderTurns(r.release("good"), ["--watch", "1", ...patient], "trial_ready");
  expect(good).toMatchObject({ code: 0, json: { verdict: "promoted" } });
  await closed;
  expect(JSON.parse(farewell.trim().split("\n").at(-1) as string)).toEqual({
    type: "daemon_closing",
    reason: "update",
  });

  const failed = (verdict: string, reason: RegExp) => ({
    code: 1,
    pids: good.pids,
    json: { verdict, current: good.json.current, reason: expect.stringMatching(reason) },
  });
  const servingPid = r.daemonPid();
  expect(
    await deployUnderTurns(r.release("exits", { always: "echo oops; echo dear >&2; exit 3" }), patient),
  ).toMatchObject(failed("refused", /exited with status 3.*oops\ndear/));
  expect(
    await deployUnderTurns(r.release("never-ready", { always: "exec sleep 600" }), ["--ready-timeout", "1"]),
  ).toMatchObject(failed("refused", /not ready in 1 s/));
  expect(r.daemonPid()).toBe(servingPid);

  const watched = ["--watch", "600", ...patient];
  const signal = (name: string) => () => process.kill(r.daemonPid(), name);
  expect(await deployUnderTurns(r.release("crashes"), watched, "watch", signal("SIGKILL"))).toMatchObject(
    failed("rolled_back", /under watch/),
  );
  expect(await deployUnderTurns(r.release("hangs"), watched, "watch", signal("SIGSTOP"))).toMatchObject(
    failed("rolled_back", /hung/),
  );

  expect(r.boots()).toEqual(["first", "good", "crashes", "good", "hangs", "good"]);
  expect(r.agent.starts().sort()).toEqual(good.pids.toSorted());
  expect(r.agent.prompts().sort()).toEqual(sent.sort());
}, 300_000);
