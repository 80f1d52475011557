import { expect, test } from "vitest";
import { olderRig } from "../api/rig.js";
import { ANSWERS, button, containing, needsBrowser, rig, shows } from "./rig.js";

needsBrowser();

/** A console behind a relay. `refuse` makes the daemon refuse one type of command, by misnaming its session. */
async function relayed() {
  const { relay } = await olderRig([]);
  const box = await rig(undefined, ({ env }) => Object.assign(env, { HOLDFAST_SOCKET: relay.socketPath }));
  await box.run(["prompt", "-s", "work", "hello"]);
  function refuse(type: string | undefined) {
    relay.editCommand = (command) => {
      if (command.type === type) command.activeSessionId = "absent";
    };
  }
  async function handoverForm() {
    const page = await box.tab();
    await page.getByRole("link", { name: "Hand over" }).click();
    await page.getByLabel("First prompt").fill("carry on");
    return page;
  }
  return { ...box, relay, refuse, handoverForm };
}

test("a transcript that cannot be read says why, and comes once it can", async () => {
  const { tab, refuse } = await relayed();
  refuse("read_log");
  const page = await tab();
  await shows(page, ".empty h2, .problem", ["No transcript yet", expect.stringMatching(/cannot be read.*session/)]);
  refuse(undefined);
  await shows(page, `${ANSWERS}, .problem`, ["hello"]);
});

test.each(["next", ""])("a handover named %j whose first prompt was refused can be tried again", async (name) => {
  const { handoverForm, refuse, json } = await relayed();
  const page = await handoverForm();
  await page.getByLabel("Name").fill(name);
  refuse("prompt");
  await button(page, "Hand over").click();
  await shows(page, ".problem", [containing("session")]);
  refuse(undefined);
  await page.getByLabel("First prompt").fill("once more");
  await button(page, "Hand over").click();
  await shows(page, ".prompt .text, .problem", ["once more"]);
  expect(await json(["ls"])).toHaveLength(2);
});

test("a handover whose answer was lost is not made twice", async () => {
  const { handoverForm, relay, json, agent } = await relayed();
  const page = await handoverForm();
  relay.passes = ({ command }) => {
    if (command === "prompt") relay.cut();
    return command !== "prompt";
  };
  await button(page, "Hand over").click();
  await page.locator("form .problem").waitFor();
  relay.passes = () => true;
  await page.getByRole("navigation").locator(".entry").nth(1).waitFor();
  await button(page, "Hand over").click();
  await shows(page, ".prompt .phase, .heading .state", expect.arrayContaining(["idle"]));
  expect(await json(["ls"])).toHaveLength(2);
  expect(agent.prompts()).toEqual(["hello", containing("carry on")]);
});
