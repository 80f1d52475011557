import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { textOf } from "../api/rig.js";
import { end, probed, rig } from "./rig.js";

interface Round {
  args: string[];
  /** What must be true once `run` has recovered from a kill at that point. */
  expected(point: string): { verdict: string; serving: string };
}

/** Kills the command at one new point after another, under a turn, until it has none left. Gives the points. */
async function sweep(r: ReturnType<typeof rig>, prepare: (round: number) => Promise<Round>, only = "") {
  const points = () => readFileSync(join(r.scratch, "points"), "utf8").trim().split("\n");
  const session = await (await r.client()).open({ agent: r.agent });
  for (let round = 0; ; round++) {
    const { args, expected } = await prepare(round);
    const before = (await r.evidence()).length;
    const gate = `round-${round}`;
    const text = textOf(session.prompt(agentScript([{ stream: 5 }, { gate }, { stream: 5, from: 5 }])));
    await r.agent.reached(gate);

    const { signal } = await probed(r, args, only);
    const point = signal ? (points().at(-1) as string) : "no kill";
    const { scratchHome = "" } = r.state().change?.step ?? {};
    r.agent.open(gate);
    const run = await r.supervise();
    await r.settles();
    expect(await text, point).toBe(numberedText(10));
    await end(run);

    const [status, evidence] = await Promise.all([r.status(), r.evidence()]);
    const { verdict, serving } = expected(point);
    expect(evidence.slice(before), `${point}: ${JSON.stringify(evidence.slice(before))}`).toMatchObject([{ verdict }]);
    expect(status, point).toMatchObject({ change: null, lastKnownGood: status.current, daemon: { ready: true } });
    expect(status.releases.find(({ id }) => id === status.current).source, point).toBe(join(r.scratch, serving));
    expect(r.releaseOf(status.daemon.pid), point).toBe(serving);
    expect(readlinkSync(join(r.home, "releases/current")), point).toBe(status.current);
    expect(existsSync(scratchHome), point).toBe(false);
    expect([r.agent.starts().length, r.agent.prompts().length], point).toEqual([1, round + 1]);
    if (!signal) return points();
  }
}

function expectSteps(points: string[], steps: string[]) {
  console.log(`Recovered from a kill at each of ${points.length} points:\n${points.join("\n")}`);
  expect(points.map((point) => point.split(" after ")[0])).toEqual(expect.arrayContaining(steps));
}

test("a deploy is killed at each step, and is finished or undone once", async () => {
  const r = rig();
  let serving = "first";
  await r.promote(r.release(serving));
  const points = await sweep(r, async (round) => ({
    args: ["deploy", r.release(`candidate-${round}`), "--watch", "0"],
    expected(point) {
      if (point.startsWith("trial")) return { verdict: "refused", serving };
      serving = `candidate-${round}`;
      return { verdict: "promoted", serving };
    },
  }));
  expectSteps(points, ["trial", "stop", "start", "await_ready", "watch", "finish", "done"]);
});

test("a deploy that rolls back is killed at each step of the way back, and goes back once", async () => {
  const r = rig();
  await r.promote(r.release("good"));
  const args = ["deploy", r.release("bad", { onRealHome: "exit 3" })];
  const round = { args, expected: () => ({ verdict: "rolled_back", serving: "good" }) };
  const points = await sweep(r, async () => round, "^(undoing|finish|done)");
  expectSteps(points, ["undoing stop", "undoing start", "undoing await_ready", "finish", "done"]);
});

test("a rollback is killed at each step, and goes back once", async () => {
  const r = rig();
  await r.promote(r.release("old"));
  const points = await sweep(r, async () => {
    await r.promote(r.release("new"));
    return { args: ["rollback"], expected: () => ({ verdict: "switched", serving: "old" }) };
  });
  expectSteps(points, ["stop", "start", "await_ready", "finish", "done"]);
});

test("a rollback that was killed at its last step and is given again goes back no further", async () => {
  const r = rig();
  await r.promote(r.release("oldest"));
  const good = await r.promote(r.release("good"));
  await r.boat("use", (await r.status()).previous);
  expect((await probed(r, ["rollback"], "^finish")).signal).toBe("SIGKILL");
  expect(await r.boat("rollback")).toMatchObject({ code: 0, json: { current: good } });
});
