import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { ANSWERS, button, containing, needsBrowser, PHASES, promptBox, rig, send, shows } from "./rig.js";

needsBrowser();

test("a tab that is behind neither prompts a new conversation nor restarts a mended session", async () => {
  const { profile, tab, agent, run } = await rig();
  let isAsleep = false;
  await profile.routeWebSocket(/live/, (socket) => {
    socket.connectToServer().onMessage((message) => socket.send(isAsleep ? '{"type":"heartbeat"}' : message));
  });
  const writer = await tab();
  await send(writer, "before");
  await shows(writer, PHASES, ["completed"]);
  await shows(writer, ".heading .state", ["idle"]);
  isAsleep = true;
  await run(["restart", "work", "--fresh"]);
  await promptBox(writer).fill("go on with that");
  await button(writer, "Send").click();
  await shows(writer, ".problem", [containing("restarted fresh")]);
  isAsleep = false;
  await writer.reload();
  await button(writer, "Send").click();
  await shows(writer, ANSWERS, ["before", "go on with that"]);

  await promptBox(writer).fill(agentScript([{ exit: 3 }]));
  await button(writer, "Send").click();
  await button(writer, "Restart fresh").waitFor();
  isAsleep = true;
  await run(["restart", "work", "--fresh"]);
  await button(writer, "Restart fresh").click();
  await button(writer, "Forget and restart").click();
  await shows(writer, ".problem", [containing("no longer")]);
  expect(agent.prompts()).toHaveLength(3);
});

test("a prompt on its way is not sent again with what is typed after it, and leaves the box behind the user's back", async () => {
  const { tab, agent, run } = await rig();
  await run(["open", "other"]);
  const page = await tab();
  const gate = { resolve: () => {} };
  const opened = new Promise<void>((resolve) => Object.assign(gate, { resolve }));
  await page.route("**/api/actions", (route) => opened.then(() => route.continue()));
  await promptBox(page).pressSequentially("one\ntwo\n");
  await page.getByRole("navigation").getByText("other").click();
  await shows(page, ".heading h2", ["other"]);
  const answered = page.waitForResponse("**/api/actions");
  gate.resolve();
  await answered;
  await page.goBack();
  await expect.poll(() => promptBox(page).inputValue(), { timeout: 5000 }).toBe("two");
  await promptBox(page).press("Enter");
  await shows(page, ANSWERS, ["one", "two"]);
  expect(agent.prompts()).toEqual(["one", "two"]);
});

test.for([
  ["Steer", "Queue"],
  ["Queue", "Steer"],
])("a message whose answer to %s was lost is not sent again by %s", async ([first, second]) => {
  const { tab, agent, run } = await rig({ steering: true });
  const page = await tab();
  await send(page, agentScript([{ gate: "g" }]));
  await agent.reached("g");
  await page.route("**/api/actions", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await promptBox(page).fill("only once");
  await button(page, first).click();
  await shows(page, ".problem", [containing("safe to try again")]);
  await button(page, second).click();
  await expect.poll(() => promptBox(page).inputValue(), { timeout: 60_000 }).toBe("");
  agent.open("g");
  await run(["prompt", "-s", "work", "last"]);
  const received = agent.records().filter((each) => each.type === "received");
  expect(received.filter((each) => JSON.stringify(each).includes("only once"))).toHaveLength(1);
});

test("the second half of a double click neither withdraws another prompt nor cancels the next turn", async () => {
  const page = await (await rig()).tab();
  await send(page, agentScript([{ say: "busy" }, { wait: "cancel" }]));
  await send(page, "second");
  await shows(page, ".pending .phase", ["queued"]);
  const sent = [];
  page.on("request", (request) => sent.push(request.postDataJSON()?.type));
  for (const name of ["Withdraw", "Cancel turn"])
    await button(page, name).evaluate((it) => it.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 2 })));
  await send(page, "fourth");
  expect(sent).toEqual(["prompt"]);
});

test("a prompt that never ran keeps its text, also in a closed session, and one that began is not in doubt", async () => {
  const { tab, run } = await rig();
  const page = await tab();
  await send(page, agentScript([{ say: "busy" }, { wait: "cancel" }]));
  await shows(page, ANSWERS, ["busy"]);
  await run(["daemon", "stop"]);
  await button(page, "Start it").click();
  await shows(page, ".banner, .badge", ["Prompts proved"]);
  await send(page, "precious");
  await shows(page, ".pending .text", ["precious"]);
  await run(["close", "work"]);
  await shows(page, ".heading .state", ["closed"]);
  await shows(page, ".pending:has(.problem) .text", ["precious"]);
});

test("odd names and values from an agent break neither a question nor a tool's output", async () => {
  const page = await (await rig()).tab();
  const properties = Object.fromEntries(
    ["nodeName", "nodeType", "removeChild", "getAttribute"].map((name) => [name, { type: "string", default: "x" }]),
  );
  const odd = { toString: 1 };
  const call = { sessionUpdate: "tool_call_update", toolCallId: "t" };
  await send(
    page,
    agentScript([
      ...["early", "late"].map((rawOutput) => ({ update: { ...call, rawOutput } })),
      {
        request: "elicitation/create",
        params: { mode: "form", message: "Which?", requestedSchema: { type: "object", properties } },
      },
      { permission: { title: odd } },
    ]),
  );
  await button(page, "Submit").click();
  await shows(page, ANSWERS, [containing('"nodeName":"x"')]);
  await page.locator(".question .primary").click();
  await shows(page, PHASES, ["completed"]);
  await page.locator(".tool button").first().click();
  await shows(page, ".tool pre", ["late"]);
});

test("an old link does not lock out the tabs that work", async () => {
  const { profile, tab, url } = await rig();
  const page = await tab();
  const late = await profile.newPage();
  await late.goto(url.replace(/=.*/, "=old"));
  await shows(late, ".entry strong", ["work"]);
  await send(page, "still here");
  await shows(page, ANSWERS, ["still here"]);
});

test("a click in the transcript does not stop it following, a scroll up does, and a prompt goes back to the end", async () => {
  const { tab, agent } = await rig();
  const page = await tab();
  const paragraph = `${"word ".repeat(120)}\n\n\`\`\`js\n${"let a;\n".repeat(40)}\`\`\`\n\n`;
  const flow = Array.from({ length: 60 }, () => [{ say: paragraph }, { sleepMs: 20 }]).flat();
  const script = [{ say: "Go\n\n" }, { gate: "a" }, ...flow, { say: "Middle\n\n" }, { gate: "b" }, { say: paragraph }];
  await send(page, agentScript(script));
  await page.getByText("Go", { exact: true }).click();
  agent.open("a");
  const transcript = page.getByLabel("Transcript");
  const left = () => transcript.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
  await page.getByText("Middle", { exact: true }).waitFor();
  await expect.poll(left, { timeout: 5000 }).toBeLessThan(2);

  await page.mouse.wheel(0, -300);
  await button(page, "↓ Latest").waitFor();
  agent.open("b");
  await shows(page, ".heading .state", ["idle"]);
  await expect.poll(left, { timeout: 5000 }).toBeGreaterThan(600);
  await send(page, "Last");
  await expect.poll(left, { timeout: 5000 }).toBeLessThan(2);
});
