import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript, isProcessRunning, numberedText, scriptedAgent } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { releaseCheckout, releaseDirectory } from "../../tools/release/builds.js";
import { changedSince, readOtherReleases } from "../../tools/release/changes.js";
import { makeReleaseDirectory } from "../../tools/release/directory.js";
import { run } from "../../tools/release/run.js";
import { textOf } from "../api/rig.js";
import { jsonLines } from "../cli/sandbox.js";
import { LIFEBOAT, rig, until } from "./rig.js";

const BURST = 150;
const SWITCHES = ["deploy", "rollback", "redeploy"];

// A home keeps the lifeboat that first changed it, until its user installs another.
const cases = [];
for (const release of await readOtherReleases()) {
  const hasOtherLifeboat = (await changedSince(release, "packages/lifeboat")).length > 0;
  if (hasOtherLifeboat) cases.push([release.name, release.name, release]);
  cases.push([release.name, "current", release]);
}

test.for(cases)(
  "turns begun under %s end whole after a deploy, a rollback and a deploy by the %s lifeboat",
  // A first run builds the release.
  { timeout: 1_200_000 },
  async ([, lifeboat, release]) => {
    const older = await releaseDirectory(release);
    const olderLifeboat = join(await releaseCheckout(release), "packages/lifeboat/dist/holdfast-lifeboat.js");
    const agent = scriptedAgent({ capabilities: ["resume"] });
    onTestFinished(() => agent.dispose());
    const r = rig();
    const newer = join(r.scratch, "newer");
    await makeReleaseDirectory(newer);
    // Just after a release, the two builds have the same bytes, and so would be one to the lifeboat.
    writeFileSync(join(newer, "unreleased"), "");
    await r.start(["install"], { program: [lifeboat === "current" ? LIFEBOAT : olderLifeboat] }).done;
    await r.supervise();

    let serving = await r.promote(older);
    const olderId = serving;
    const client = await r.client();
    const commandLineOf = (pid: number | null) => run("ps", ["-ww", "-o", "args=", "-p", String(pid)]);
    /** The command of the build that serves. */
    async function holdfast(...args: string[]) {
      const program = join(r.home, "releases", serving, "bin/holdfast");
      const env = ["-i", `PATH=${process.env.PATH}`, `HOME=${r.scratch}`];
      return jsonLines(await run("env", [...env, program, "--home", r.home, "--json", ...args], r.scratch));
    }
    const said = (lines) => lines.map(({ update }) => update?.content?.text ?? "").join("");

    const sent: string[] = [];
    const turns: { name: string; text: Promise<string>; whole: string }[] = [];
    const stored: string[] = [];

    /** Leaves a turn that streams through each later switch, one that waits for a permission, and one in the queue. */
    async function beginTurns(round: number) {
      const later = SWITCHES.slice(round);
      const gates = later.flatMap((step) => [`before-${step}`, `during-${step}`]);
      const bursts = gates.flatMap((gate, index) => [
        { gate },
        { stream: BURST, from: 1 + index * BURST, everyMs: 10 },
      ]);
      const streams = agentScript([{ stream: 1 }, ...bursts, { gate: "end" }, { say: `end ${round}` }]);
      const asks = agentScript([{ say: `asks ${round} ` }, { permission: {} }]);
      for (const [name, prompts] of [
        [`streams-${round}`, { [streams]: `${numberedText(1 + gates.length * BURST)}end ${round}` }],
        [`asks-${round}`, { [asks]: `asks ${round} allow`, [`queued ${round}`]: `queued ${round}` }],
      ] as const) {
        const session = await client.open({ name, agent });
        for (const [prompt, whole] of Object.entries(prompts)) {
          const turn = session.prompt(prompt);
          const text = textOf(turn).then(async (all) => `${all}: ${(await turn.result).stopReason}`);
          turns.push({ name, text, whole });
          sent.push(prompt);
          await turn.admission;
        }
        await until(async () => said(await holdfast("log", name)) !== "");
        expect(await commandLineOf((await client.sessionStatus(name)).holderPid)).toContain(serving);
      }
      await until(async () => (await client.sessionStatus(`asks-${round}`)).permissions.length === 1);
    }

    /** Leaves a session that is only in the store. */
    async function store(name: string) {
      await holdfast("prompt", "-s", name, "--agent", agent.commandLine, "--id", "first", name);
      await holdfast("checkpoint", name, `note of ${name}`);
      await holdfast("park", name);
      sent.push(name);
      stored.push(name);
    }

    async function expectToReadAll() {
      for (const name of stored) {
        const log = await holdfast("log", name);
        expect(said(log)).toBe(name);
        expect(log).toContainEqual(expect.objectContaining({ type: "checkpoint", note: `note of ${name}` }));
        // The prompt's id is known, so this prints the stored turn and runs nothing.
        expect(said(await holdfast("prompt", "-s", name, "--id", "first", name))).toBe(name);
      }
      const states = Object.fromEntries((await holdfast("ls")).map(({ name, state }) => [name, state]));
      expect(states).toEqual(
        Object.fromEntries([...stored.map((name) => [name, "parked"]), ...turns.map(({ name }) => [name, "busy"])]),
      );
    }

    async function rollBack() {
      const { code, json } = await r.boat("rollback", "--ready-timeout", "60");
      expect({ code, ...json }, JSON.stringify(json)).toMatchObject({ code: 0, current: olderId });
      return json.current;
    }

    for (const [round, step] of SWITCHES.entries()) {
      await beginTurns(round);
      await store(`stored-${round}`);
      const before = serving;
      const daemon = r.daemonPid();
      agent.open(`before-${step}`);
      const switched = step === "rollback" ? rollBack() : r.promote(newer);
      // A second burst begins when the old daemon has left, so that holders must keep it for the new one.
      await Promise.race([switched, until(() => !isProcessRunning(daemon))]);
      agent.open(`during-${step}`);
      serving = await switched;
      expect(serving).not.toBe(before);
      expect(await commandLineOf(r.daemonPid())).toContain(serving);
      await expectToReadAll();
    }

    agent.open("end");
    for (const round of SWITCHES.keys()) await holdfast("approve", `asks-${round}`);
    for (const { text, whole } of turns) expect(await text).toBe(`${whole}: end_turn`);
    expect(agent.prompts().sort()).toEqual(sent.sort());
    const names = new Set(turns.map(({ name }) => name));
    expect(agent.starts()).toHaveLength(names.size + stored.length);

    // The release reads the ends that the current build stored, and restores the session that it parked.
    serving = await rollBack();
    for (const name of names) {
      const own = turns.filter((turn) => turn.name === name);
      const log = await holdfast("log", name);
      expect(said(log)).toBe(own.map(({ whole }) => whole).join(""));
      expect(log.filter(({ type }) => type === "turn_ended")).toMatchObject(
        own.map(() => ({ outcome: { stopReason: "end_turn" } })),
      );
    }
    const remembered = async (name: string) =>
      JSON.parse(said(await holdfast("prompt", "-s", name, agentScript([{ report: "prompts" }]))));
    expect(await remembered("stored-1")).toContain("stored-1");
    serving = await r.promote(newer);
    expect(await remembered("stored-0")).toContain("stored-0");
  },
);
