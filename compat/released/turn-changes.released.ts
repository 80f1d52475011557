import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { agentScript, prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { scratchRepository } from "../../tests/api/repository.js";
import { releaseCheckout } from "../../tools/release/builds.js";
import { type Release, readReleasesAfterStock } from "../../tools/release/releases.js";

/** A first run builds the release. */
const LONG = { timeout: 1_200_000 };

test("the turns that 0.2.0 began count in the numbers, and their changes are unknown", LONG, async () => {
  const release = readReleasesAfterStock().find(({ name }) => name === "0.2.0") as Release;
  const bin = [process.execPath, join(await releaseCheckout(release), "apps/cli/dist/holdfast.js")] as const;
  await using agent = scriptedAgent();
  await using daemon = prepareTestDaemon();
  const { cwd, write } = scratchRepository();
  {
    await using older = await connect({ home: daemon.home, bin, start: true });
    const session = await older.open({ name: "old", cwd, agent });
    expect(await session.prompt("one").result).not.toHaveProperty("changes");
    await session.prompt(agentScript([{ gate: "upgrade" }])).admission;
    await agent.reached("upgrade");
  }
  write("unseen");
  await daemon.kill();
  await daemon.start();
  await using client = await connect({ home: daemon.home });
  agent.open("upgrade");
  const { lastTurn } = await client.waitForIdle("old");
  expect(lastTurn?.outcome).toMatchObject({ changes: { turn: 2, status: "unknown", cause: "not_recorded" } });
  expect((await (await client.attach("old")).prompt("three").result).changes).toMatchObject({ turn: 3, totalFiles: 0 });
  expect(await client.diff("old", { turn: 1 })).toMatchObject({ cause: "not_recorded" });
  expect(await client.diff("old")).toMatchObject({ totalFiles: 0, unknownTurns: [1, 2] });
});
