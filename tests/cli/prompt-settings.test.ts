import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { olderRig } from "../api/rig.js";
import { configured } from "./configured.js";
import { CLI } from "./sandbox.js";

const REPORT = [{ report: "mode" as const }];

test("commands that prompt at once each get their own --mode, and one that is refused is named", async () => {
  const modes = ["default", "plan", "yolo"];
  const { run, prompt, byCommand } = configured({ modes });
  const results = await Promise.all(modes.map((mode) => run(prompt(REPORT, ...byCommand, "--mode", mode))));
  expect(results.map(({ stdout }) => stdout)).toEqual(modes);
  expect(await run(prompt(REPORT, "--mode", "wild"))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/option_rejected[\s\S]*--mode wild[\s\S]*not delivered/),
  });
});

test("on a daemon whose prompts take no settings, --mode is set for the session first", async () => {
  const { client, agent, daemon, relay } = await olderRig(["prompt_settings_v1"]);
  agent.configure({ modes: ["default", "plan"] });
  await client.open({ name: "s", agent });
  const env = { PATH: process.env.PATH, HOME: daemon.home, HOLDFAST_SOCKET: relay.socketPath };
  const args = [CLI, "prompt", "-s", "s", "--mode", "plan", agentScript(REPORT)];
  expect((await promisify(execFile)(process.execPath, args, { env })).stdout).toBe("plan");
  expect(agent.prompts()).toHaveLength(1);
});
