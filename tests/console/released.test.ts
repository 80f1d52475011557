import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { releaseCheckout } from "../../tools/release/builds.js";
import { readReleases } from "../../tools/release/releases.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { ANSWERS, button, needsBrowser, rig, send, shows } from "./rig.js";

needsBrowser();

/** Today's Pylon, installed beside another checkout's SDK. */
function installPylon(directory: string, checkout: string) {
  const scope = join(directory, "node_modules/@holdfast");
  mkdirSync(scope, { recursive: true });
  for (const file of ["dist", "package.json"])
    cpSync(join(WORKSPACE_ROOT, "apps/pylon", file), join(directory, file), { recursive: true });
  symlinkSync(join(checkout, "packages/agent-connection"), join(scope, "agent-connection"));
  symlinkSync(join(WORKSPACE_ROOT, "packages/sdk-features"), join(scope, "sdk-features"));
  return join(directory, "dist/pylon.js");
}

const checkoutOf = (name: string) =>
  name === "current" ? WORKSPACE_ROOT : releaseCheckout(readReleases().find((release) => release.name === name));

test.for([
  { sdk: "stock", daemon: "current" },
  { sdk: "0.2.0", daemon: "current" },
  { sdk: "0.2.0", daemon: "0.2.0" },
  { sdk: "current", daemon: "0.2.0" },
])(
  "with the SDK $sdk and the daemon $daemon the page works, and has no control that they lack",
  { timeout: 1_200_000 },
  async ({ sdk, daemon }) => {
    const [sdkRoot, daemonRoot] = [await checkoutOf(sdk), await checkoutOf(daemon)];
    const { node, root, profile, agent, server } = await rig({ steering: true }, async (box) => {
      await box.node([join(daemonRoot, "apps/cli/dist/holdfast.js"), "daemon", "start"]).done;
    });
    server.child.kill("SIGINT");
    const pylon = node([installPylon(join(root, "pylon"), sdkRoot)]);
    let link = "";
    pylon.child.stdout.on("data", (text) => (link += text.trim()));
    await pylon.until("\n");
    const page = await profile.newPage();
    await page.goto(link);
    await page.locator(".entry").click();

    await send(page, agentScript([{ say: "half " }, { permission: {} }, { gate: "g" }, { say: " whole" }]));
    await button(page, "Always allow").click();
    await agent.reached("g");
    await button(page, "Cancel turn").waitFor();
    expect(await page.locator("a, button").allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/^(Changes|Rules|Steer|Attach)$/),
    );
    agent.open("g");
    await expect
      .poll(async () => (await page.locator(ANSWERS).allInnerTexts()).join(" "), { timeout: 60_000 })
      .toBe("half always whole");
    await shows(page, ".heading .state, .problem", ["idle"]);
    expect(agent.prompts()).toHaveLength(1);

    // The daemon of 0.2.0 can search, and its SDK cannot ask for that.
    const search = page.getByRole("link", { name: "Search", exact: true });
    expect(await search.count()).toBe(sdk === "current" ? 1 : 0);
    if (sdk === "current") {
      await search.click();
      await page.getByLabel("Text to find").fill("half");
      await button(page, "Search").click();
      await shows(page, ".hit mark", ["half"]);
    }

    await page.getByRole("link", { name: "New session" }).click();
    await button(page, "Create").click();
    await send(page, "echo made");
    await shows(page, ANSWERS, [expect.stringMatching(/^made\s*$/)]);
  },
);
