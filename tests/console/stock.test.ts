import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { buildCommit } from "../../tools/release/checkout.js";
import { readReleases } from "../../tools/release/releases.js";
import { scratch } from "../apps/rig.js";
import { ANSWERS, containing, needsBrowser, PHASES, rig, send, shows } from "./rig.js";

needsBrowser();

test("on the stock daemon the page falls back, says what that costs, and still does its work", async () => {
  const checkout = join(scratch(), "stock");
  await buildCommit(readReleases()[0].commit, checkout);
  const stock = join(checkout, "apps/cli/dist/holdfast.js");
  const { tab, agent, node, run } = await rig({}, async (box) => {
    await box.node([stock, "daemon", "start"]).done;
    await box.node([stock, "open", "work", "--agent", box.agent.commandLine]).done;
  });
  const page = await tab();
  await shows(page, ".badge", ["Fallback: no proof"]);
  await page.locator(".badge").click();
  await shows(page, "#proof", [expect.stringMatching(/does not offer.*never sends it again/s)]);

  await send(page, agentScript([{ say: "half " }, { permission: {} }, { gate: "g" }, { say: " whole" }]));
  await shows(page, ".question h3", ["Scripted tool"]);
  await page.reload();
  await shows(page, ANSWERS, ["half"]);
  await run(["approve", "work"]);
  await shows(page, ".question", []);
  agent.open("g");
  await shows(page, ANSWERS, ["half allow whole"]);
  await shows(page, PHASES, []);

  await node([stock, "prompt", "-s", "work", agentScript([{ exit: 3 }])]).done;
  await shows(page, ".trouble", [containing("status 3")]);
  await page.getByRole("button", { name: "Restart fresh" }).click();
  await send(page, "anew");
  await shows(page, ANSWERS, ["anew"]);
  expect(agent.prompts()).toHaveLength(3);
}, 600_000);
