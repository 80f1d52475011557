import { execFileSync } from "node:child_process";
import { type AgentStep, agentScript } from "@holdfast/testkit";
import { expect, onTestFinished, test } from "vitest";
import { installAcpx } from "../../tools/outside-programs.js";
import { CLI, jsonLines } from "../cli/sandbox.js";
import { rig } from "../editor/rig.js";

/** acpx, with `holdfast acp` as its agent and one session made. */
async function withAcpx() {
  const [execPath, program] = installAcpx();
  const box = rig({ modes: ["code", "plan"] });
  const front = [process.execPath, CLI, "acp", "--agent", box.agent.commandLine].map((word) => JSON.stringify(word));
  const acpx = (...args: string[]) =>
    box.node([program, "--agent", front.join(" "), "--format", "json", ...args], { execPath });
  const prompt = (steps: AgentStep[], ...flags: string[]) => acpx(...flags, "prompt", agentScript(steps));
  // This ends its background process.
  onTestFinished(async () => void (await acpx("sessions", "close").done));
  const made = await acpx("sessions", "new").done;
  expect(made).toMatchObject({ code: 0 });
  return { ...box, acpx, prompt, sessionId: jsonLines(made.stdout)[0].acpxSessionId };
}

/** With `--format json`, acpx prints the ACP frames of both sides. */
function read({ code, stdout }: { code: number | null; stdout: string }) {
  const frames = jsonLines(stdout);
  const updates = frames.flatMap(({ params }) => params?.update ?? []);
  const text = updates.map(({ sessionUpdate, content }) =>
    sessionUpdate === "agent_message_chunk" ? content.text : "",
  );
  return {
    code,
    text: text.join(""),
    stopReason: frames.findLast(({ result }) => result?.stopReason)?.result.stopReason,
  };
}

test("acpx runs a turn in a mode, allows a permission and denies another", async () => {
  const { acpx, prompt, agent } = await withAcpx();
  expect(await acpx("set-mode", "plan").done).toMatchObject({ code: 0 });
  const allowed = await prompt([{ report: "mode" }, { say: " " }, { permission: {} }], "--approve-all").done;
  expect(read(allowed)).toEqual({ code: 0, text: "plan allow", stopReason: "end_turn" });
  expect(read(await prompt([{ permission: {} }], "--deny-all").done).text).toBe("reject");
  expect(agent.starts()).toHaveLength(1);
});

test("acpx cancels a turn", async () => {
  const { acpx, prompt, received } = await withAcpx();
  const turn = prompt([{ say: "begun" }, { wait: "cancel" }]);
  await turn.until('"text":"begun"');
  expect(await acpx("cancel").done).toMatchObject({ code: 0 });
  expect(read(await turn.done)).toMatchObject({ text: "begun", stopReason: "cancelled" });
  expect(received("session/cancel")).toHaveLength(1);
});

test("acpx finds its session again after holdfast acp was killed in mid-turn", async () => {
  const { acpx, prompt, agent, run, sessionId } = await withAcpx();
  const first: AgentStep[] = [{ say: "begun" }, { gate: "killed" }, { say: " finished" }];
  const turn = prompt(first);
  await turn.until('"text":"begun"');
  const [status] = jsonLines((await acpx("sessions", "show").done).stdout);
  expect(execFileSync("ps", ["-ww", "-o", "args=", "-p", `${status.pid}`]).toString()).toContain(`${CLI} acp`);
  process.kill(status.pid, "SIGKILL");
  expect((await turn.done).code).not.toBe(0);
  agent.open("killed");

  const listed = jsonLines((await acpx("sessions", "list").done).stdout)[0];
  expect(listed.sessions).toMatchObject([{ sessionId }]);
  const next = await prompt([{ report: "prompts" }]).done;
  expect(jsonLines(next.stdout)).toContainEqual(
    expect.objectContaining({ method: "session/resume", params: expect.objectContaining({ sessionId }) }),
  );
  expect(JSON.parse(read(next).text)).toEqual([agentScript(first)]);
  expect((await run(["log", sessionId])).stdout).toContain("begun finished");
  expect(agent.starts()).toHaveLength(1);
});
