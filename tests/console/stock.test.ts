import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { releaseCheckout } from "../../tools/release/builds.js";
import { readReleases } from "../../tools/release/releases.js";
import { ANSWERS, containing, needsBrowser, PHASES, rig, send, shows } from "./rig.js";

needsBrowser();

const PYLON = fileURLToPath(new URL("../../apps/pylon/dist/pylon.js", import.meta.url));

test("on the stock daemon the page falls back, says what that costs, and still does its work", {
  timeout: 1_200_000,
}, async () => {
  const checkout = await releaseCheckout(readReleases()[0]);
  const stock = join(checkout, "apps/cli/dist/holdfast.js");
  const { tab, agent, node, run, profile, server } = await rig({}, async (box) => {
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

  // The stock daemon is put back by hand, as a console that finds none starts its own release.
  const pylon = node([PYLON]);
  let link = "";
  pylon.child.stdout.on("data", (text) => (link += text.trim()));
  await pylon.until("\n");
  server.child.kill("SIGINT");
  await server.done;
  const tabs = [page, await profile.newPage()];
  for (const each of tabs) {
    // Only the rows in view are drawn, and both answers must be.
    await each.setViewportSize({ width: 1280, height: 2400 });
    await each.goto(link);
    await each.locator(".entry").click();
  }
  await send(page, agentScript([{ stream: 400, everyMs: 10 }, { gate: "end" }]));
  await shows(tabs[1], ANSWERS, [expect.anything(), containing(numberedText(5))]);
  const status = await node([stock, "--json", "daemon", "status"]).done;
  process.kill(JSON.parse(status.stdout).pid, "SIGKILL");
  await shows(page, ".banner", [containing("went away")]);
  await node([stock, "daemon", "start"]).done;
  for (const each of tabs) {
    await shows(each, ANSWERS, ["half allow whole", numberedText(400).trim()]);
    await shows(each, ".badge, .pending", ["Fallback: no proof"]);
  }
  agent.open("end");
  await shows(page, ".heading .state", ["idle"]);

  await node([stock, "prompt", "-s", "work", agentScript([{ exit: 3 }])]).done;
  await shows(page, ".recovery", [containing("status 3")]);
  await page.getByRole("button", { name: "Restart fresh" }).click();
  await page.getByRole("button", { name: "Forget and restart" }).click();
  await send(page, "anew");
  await shows(page, ANSWERS, ["anew"]);
  expect(agent.prompts()).toHaveLength(4);

  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("button", { name: "Close", exact: true }).click();
  await shows(page, "dialog", [containing("can no longer be shown")]);
});
