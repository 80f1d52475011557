import { join } from "node:path";
import { isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { jsonLines } from "../../tests/cli/sandbox.js";
import { withAgent } from "../../tests/cli/with-agent.js";
import { releaseCheckout } from "../../tools/release/builds.js";
import { readOtherReleases } from "../../tools/release/changes.js";

/** A first run builds every release. */
const LONG = 1_200_000;

test.for(await readOtherReleases())(
  "$name ends the agent of a close that was cut short, and the next current daemon its descendants",
  { timeout: LONG },
  async (release) => {
    const releasedCli = join(await releaseCheckout(release), "apps/cli/dist/holdfast.js");
    const { run, start, json, node, prompt, agent } = withAgent({ capabilities: ["close"] });
    await run(prompt([{ grandchild: "detached" }, { ignoreCancel: true }, { gate: "never" }], "--no-wait"));
    const agentPid = await agent.reached("never");
    const tool = await agent.waitFor(({ type }) => type === "grandchild");
    const [daemon] = await json(["daemon", "status"]);

    const closing = start(["close", "s"]);
    await agent.waitFor((record) => record.type === "received" && record.message.method === "session/close");
    closing.child.kill("SIGKILL");
    process.kill(daemon.pid, "SIGKILL");
    await closing.done;

    const closed = await node([releasedCli, "--json", "close", "s"]).done;
    expect(jsonLines(closed.stdout)).toMatchObject([{ state: "closed" }]);
    expect(isProcessRunning(agentPid)).toBe(false);
    await node([releasedCli, "daemon", "stop"]).done;

    await run(["close", "s"]);
    expect(isProcessRunning(tool.pid)).toBe(false);
  },
);
