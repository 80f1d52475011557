import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { agentScript, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { releaseCheckout } from "../../tools/release/builds.js";
import { readOtherReleases } from "../../tools/release/changes.js";

/** A first run builds every release. */
const LONG = 1_200_000;
const CASES = (await readOtherReleases()).flatMap((release) =>
  ["waits", "runs"].map((moment) => ({ release, name: release.name, moment })),
);

test.for(CASES)(
  "$name ends each turn in order, with a steering message unanswered, while an interrupt $moment",
  { timeout: LONG },
  async ({ release, moment }) => {
    const bin = [process.execPath, join(await releaseCheckout(release), "apps/cli/dist/holdfast.js")] as const;
    await using agent = scriptedAgent({ steering: true });
    await using daemon = await startTestDaemon();
    const { home } = daemon;
    const first = agentScript([{ ignoreCancel: true }, { gate: "first" }]);
    const urgent = agentScript([{ gate: "urgent" }]);
    {
      await using client = await connect({ home });
      const session = await client.open({ name: "s", agent });
      session.prompt(first);
      await agent.reached("first");
      session.steer(agentScript([{ gate: "steer" }])).catch(() => {});
      await agent.reached("steer");
      await session.prompt("queued").admission;
      await session.prompt(urgent, { interrupt: true }).admission;
      if (moment === "runs") {
        agent.open("first");
        await agent.reached("urgent");
      }
    }
    await daemon.kill();
    for (const gate of ["steer", "first", "urgent"]) agent.open(gate);

    await using older = await connect({ home, bin, start: true });
    expect(await older.waitForIdle("s")).toMatchObject({ state: "idle" });
    const messages = agent.records().flatMap((record) => ("message" in record ? [record.message] : []));
    const sent = messages.flatMap(({ method, params }) => (params?.prompt ? [[method, params.prompt]] : []));
    expect(sent).toMatchObject([
      ["session/prompt", [{ text: first }]],
      ["_session/steering", [{}]],
      ["session/prompt", [{ text: urgent }]],
      ["session/prompt", [{ text: "queued" }]],
    ]);
  },
);
