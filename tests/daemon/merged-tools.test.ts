import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { reconnect, setUpLive, textOf } from "./wire.js";

const start = (toolCallId, fields) => ({ update: { sessionUpdate: "tool_call", toolCallId, ...fields } });
const OPTIONS = [
  { optionId: "yes", name: "Yes", kind: "allow_once" },
  { optionId: "no", name: "No", kind: "reject_once" },
];
const askById = (toolCallId, fields = {}) => ({
  request: "session/request_permission",
  params: { toolCall: { toolCallId, ...fields }, options: OPTIONS },
});

test.for(["the same", "a later"])(
  "a request that has only an id carries its merged tool, under %s daemon",
  async (which) => {
    const { wire, agent, daemon, route } = await setUpLive();
    const command = {
      update: { sessionUpdate: "tool_call_update", toolCallId: "t", rawInput: { command: "git clean" } },
    };
    const steps = [start("t", { title: "Terminal", kind: "execute" }), command, { gate: "g" }, askById("t")];
    await wire.call({ type: "prompt", ...route, message: agentScript(steps) });
    await wire.next(({ event }) => event?.updates?.some(({ rawInput }) => rawInput));
    if (which === "a later") await daemon.kill();
    const next = which === "a later" ? await reconnect(daemon, route) : wire;
    agent.open("g");
    const { event } = await next.event("permission_requested");
    const merged = { toolCallId: "t", title: "Terminal", kind: "execute", rawInput: { command: "git clean" } };
    expect(event.request.toolCall).toEqual(merged);
    expect((await next.status(route)).permissions).toMatchObject([{ toolCall: merged }]);
  },
);

test("a tool lends its kind to a request for itself, and not to a later call with its id", async () => {
  const { wire, route } = await setUpLive({}, { approve: "reads" });
  const prompt = (steps) => wire.call({ type: "prompt_and_wait", ...route, message: agentScript(steps) });
  await prompt([start("old", { kind: "read" })]);
  await prompt([
    start("open", { kind: "read" }),
    start("ended", { kind: "read", status: "failed" }),
    ...["open", "ended", "old"].map((id) => askById(id)),
    askById("ended", { title: "Delete" }),
    askById("asked", { kind: "read" }),
    askById("asked", { title: "Delete" }),
    start("open", { title: "Delete" }),
    askById("open"),
  ]);
  expect(textOf(wire.events).match(/yes|no/g)).toEqual(["yes", "yes", "no", "no", "yes", "no", "no"]);
});
