import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { releaseCheckout } from "../../tools/release/builds.js";
import { readReleasesAfterStock } from "../../tools/release/releases.js";
import { pathsOf, scratchRepository, snapshotBytes } from "../api/repository.js";
import { StubbornClient } from "./stubborn-client.js";
import { sweep } from "./sweep.js";

const LONG = { timeout: 1_200_000 };

/** A turn that adds a file, and one that waits behind it. With `olderBin`, that release takes over after the crash. */
function recordedTurns(olderBin?: string[]) {
  let repository: ReturnType<typeof scratchRepository>;
  return {
    async before({ client, agent }) {
      repository = scratchRepository();
      await client.open(agent, repository.cwd);
      await client.submit("first", "");
      await client.do("wait_for_idle");
    },
    async act({ client, agent, daemon }) {
      let hasRolledBack = false;
      if (olderBin) {
        daemon.start = async () => {
          hasRolledBack = true;
          await (await connect({ home: daemon.home, bin: olderBin, start: true })).dispose();
        };
      }
      await client.submit("a", agentScript([{ gate: "edit" }]));
      await client.submit("b", "queued");
      await client.until(() => agent.reached("edit"));
      repository.write("added");
      agent.open("edit");
      await client.do("wait_for_idle");
      delete daemon.start;
      if (hasRolledBack) await daemon.kill();

      const found = [];
      for (const turn of [2, 3])
        found.push(pathsOf((await client.request({ type: "get_diff", ...client.route, turn })).data));
      expect(found).toEqual(
        [["added"], []].map((paths) => (hasRolledBack ? expect.toBeOneOf([paths, "not_recorded"]) : paths)),
      );
    },
    expected: () => ({
      state: "idle",
      outcomes: { a: "end_turn", b: "end_turn" },
      text: "queued",
      received: ["initialize", "session/new", "session/prompt", "session/prompt", "session/prompt"],
      starts: 1,
    }),
  };
}

test("a turn's changes are right when the daemon is killed at each point around its snapshots", LONG, async () => {
  expect(await sweep("crash", recordedTurns())).toContainEqual(expect.stringMatching(/^after commit/));
});

test("0.2.0 ends each recorded turn after each point, and its changes are then right or unknown", LONG, async () => {
  const release = readReleasesAfterStock().find(({ name }) => name === "0.2.0");
  const bin = [process.execPath, join(await releaseCheckout(release), "apps/cli/dist/holdfast.js")];
  expect(await sweep("crash", recordedTurns(bin))).toContainEqual(expect.stringMatching(/^after commit/));
});

test("a removed session's snapshots go when the daemon is killed at each point of the removal", LONG, async () => {
  let removed: StubbornClient;
  const points = await sweep("crash", {
    prompted: true,
    async before({ daemon }) {
      const { cwd, write } = scratchRepository();
      write("large", randomBytes(500_000).toString("base64"));
      removed = new StubbornClient(daemon);
      await removed.open(null, cwd);
      await removed.submit("only", "true");
      await removed.do("wait_for_idle");
      await removed.do("close_session");
      expect(snapshotBytes(daemon.home)).toBeGreaterThan(500_000);
    },
    async act({ daemon }) {
      expect(await removed.do("remove_session")).toBe("done");
      await removed.drop();
      await expect.poll(() => snapshotBytes(daemon.home), { timeout: 60_000 }).toBeLessThan(400_000);
    },
    expected: () => ({ state: "idle", outcomes: {}, text: "", received: [], starts: 1 }),
  });
  expect(points).toContainEqual(expect.stringMatching(/^after commit/));
});
