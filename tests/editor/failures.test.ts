import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { rig } from "./rig.js";

test("a session whose agent died is refused until a restart, which the editor is told of", async () => {
  const { editor, run, agent } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  await expect(zed.prompt(sessionId, [{ exit: 3 }])).rejects.toMatchObject({ data: { mayHaveBeenDelivered: true } });
  const lost = { code: -32050, message: expect.stringContaining("holdfast restart --fresh project-") };
  await expect(zed.prompt(sessionId, "refused")).rejects.toMatchObject(lost);
  await expect(zed.load(sessionId)).rejects.toMatchObject(lost);
  expect((await zed.peer.request("session/list", {})).sessions[0].title).toContain("(lost)");

  await run(["restart", "--fresh", sessionId]);
  await zed.until(() => zed.text().includes("remembers nothing"));
  await zed.prompt(sessionId, "anew");
  expect(agent.prompts().slice(1)).toEqual(["anew"]);
});

test("a turn goes on through the daemon's death, and a thread through its stop", async () => {
  const { editor, run, json, agent } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  const turn = zed.prompt(sessionId, [{ say: "one " }, { gate: "killed" }, { say: "two " }]);
  await agent.reached("killed");
  process.kill((await json(["daemon", "status"]))[0].pid, "SIGKILL");
  agent.open("killed");
  expect([await turn, zed.text()]).toEqual([{ stopReason: "end_turn" }, "one two "]);

  await run(["daemon", "stop"]);
  await zed.until(() => zed.text().includes("[Holdfast]"));
  await zed.prompt(sessionId, "three");
  expect(zed.text()).toMatch(/^one two \s+\[Holdfast\].*\s+three$/);
});

test("a session that a terminal closes ends the editor's prompt, and refuses the next", async () => {
  const { editor, run, agent } = rig();
  const zed = await editor();
  const { sessionId } = await zed.create();
  const turn = zed.prompt(sessionId, [{ gate: "never" }]);
  await agent.reached("never");
  await run(["close", sessionId]);
  await expect(turn).rejects.toMatchObject({ data: { code: "session_closed", mayHaveBeenDelivered: true } });
  await expect(zed.prompt(sessionId, "more")).rejects.toMatchObject({ data: { code: "session_closed" } });
  expect((await zed.peer.request("session/list", {})).sessions).toEqual([]);
});

test("a start that fails names its cause and keeps no session", async () => {
  const error = { code: -32000, message: "Log in first" };
  const { editor, json, root } = rig({ newSession: [{ error }], authMethods: [{ id: "key", name: "API key" }] });
  const zed = await editor();
  await expect(zed.create()).rejects.toMatchObject({ code: -32000, message: expect.stringContaining("Log in first") });
  await expect(zed.create({ cwd: "here" })).rejects.toMatchObject({ code: -32602 });
  await expect(zed.create({ cwd: `${root}/gone` })).rejects.toThrow(`${root}/gone`);
  await expect((await editor(["--agent", "/no/such/agent"])).create()).rejects.toThrow("/no/such/agent");
  await expect(zed.load("unheard-of")).rejects.toMatchObject({ code: -32002 });
  expect(JSON.stringify(await json(["ls"]))).not.toContain("activeSessionId");
});

test("without --agent it lists every session, and goes on with a terminal's", async () => {
  const { editor, run, root } = rig();
  await run(["prompt", "-s", "mine", "x=kept"]);
  const [plain, scripted] = await Promise.all([editor([]), editor()]);
  expect((await scripted.peer.request("session/list", {})).sessions).toEqual([]);
  const [all, elsewhere] = await Promise.all(
    [{}, { cwd: root }].map((each) => plain.peer.request("session/list", each)),
  );
  expect([all.sessions, elsewhere.sessions]).toMatchObject([[{ title: "mine: x=kept" }], []]);
  const { sessionId } = all.sessions[0];
  await plain.load(sessionId);
  await plain.prompt(sessionId, "echo $x");
  expect(plain.text()).toBe("kept\n");
  expect(await plain.leave()).toBe(0);
});

test("the daemon that it starts is out of reach of a client that ends its agent's process tree", async () => {
  const { editor, json } = rig();
  const zed = await editor();
  await zed.peer.request("session/list", {});
  const ancestors = [(await json(["daemon", "status"]))[0].pid];
  while (ancestors[0] > 1) ancestors.unshift(Number(execFileSync("ps", ["-o", "ppid=", "-p", `${ancestors[0]}`])));
  expect(ancestors.length).toBeGreaterThan(1);
  expect(ancestors).not.toContain(zed.pid);
});
