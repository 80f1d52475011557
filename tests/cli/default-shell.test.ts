import { once } from "node:events";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { connect } from "@holdfast/agent-connection";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

const PYLON = fileURLToPath(new URL("../../apps/pylon/dist/pylon.js", import.meta.url));
const NOTICE = /as a shell command.*--agent/s;
const PROSE = "touch up the README";

test.for([[["prompt", "true"]], [["--json", "prompt", "true"]], [["exec", "true"]], [["open"]]])(
  "%j says on stderr that a new session gets the shell by default",
  async ([args]) => {
    const { run, userConfig } = configured();
    userConfig("");
    expect(await run(args)).toMatchObject({ code: 0, stderr: expect.stringMatching(NOTICE) });
  },
);

test("attach says so too, and so does a session that inherits the shell", async () => {
  const { start, run } = configured();
  const attach = start(["attach", "s", "--approve", "all"]);
  await attach.until("follows the log", "stderr");
  await run(["close", "s"]);
  expect((await attach.done).stderr).toMatch(NOTICE);
  expect((await run(["prompt", "--from", "s", "true"])).stderr).toMatch(NOTICE);
});

test("pylon says so too, and its own console asks for an agent to take over from an external session", async () => {
  const { node, json, project } = await recorded("claude");
  const [{ activeSessionId: session }] = await json(["ls"]);
  const server = node([PYLON]);
  const [link] = await once(server.child.stdout, "data");
  const { origin, hash } = new URL(link);
  const answer = await fetch(`${origin}/api/actions`, {
    method: "POST",
    headers: { origin, authorization: `Bearer ${hash.split("=")[1]}` },
    body: JSON.stringify({
      type: "open",
      id: "1",
      name: "",
      agent: "",
      cwd: project,
      handover: { session, text: PROSE },
    }),
  });
  expect(await answer.text()).toContain("no command for claude");
  expect(await json(["ls"])).toHaveLength(1);
  expect((await node([PYLON, "prompt", "true"]).done).stderr).toContain("as a shell command");
});

test("nothing is said of a shell that was chosen, or of a session that exists, by its name or its id", async () => {
  const { run, json, userConfig } = configured();
  const quiet = { code: 0, stdout: "", stderr: "" };
  expect(await run(["prompt", "-s", "s", "--agent", "shell", "true"])).toEqual(quiet);
  const [{ activeSessionId }] = await json(["status", "s"]);
  for (const name of ["s", activeSessionId]) expect(await run(["prompt", "-s", name, "true"])).toEqual(quiet);
  userConfig({ defaults: { agent: "shell" } });
  expect(await run(["exec", "true"])).toEqual(quiet);
});

/** A sandbox with the external session `PROVIDER-abc`. */
async function recorded(provider: string) {
  const box = configured();
  await box.run(["hook", provider, "SessionStart", "--timeout", "60"], { input: '{"session_id":"abc"}' });
  return { ...box, goOn: (...flags: string[]) => box.run(["prompt", "--from", `${provider}-abc`, ...flags, PROSE]) };
}

test.for(["claude", "codex", "gemini"])("a session that %s's hooks recorded goes on in that agent", async (name) => {
  const { goOn, userConfig, program, agent, project, json } = await recorded(name);
  userConfig({ defaults: { agent: "shell" }, agents: { [name]: { command: "absent-agent" } } });
  expect(await goOn()).toMatchObject({ code: 1, stderr: expect.stringMatching(/is not installed.*--agent/s) });
  expect(await json(["ls"])).toHaveLength(1);
  userConfig({ defaults: { agent: "shell" }, agents: { [name]: program } });
  expect((await goOn()).code).toBe(0);
  expect(agent.prompts()).toEqual([expect.stringMatching(new RegExp(`^# Handover.*${PROSE}$`, "s"))]);
  expect(readdirSync(project)).toEqual([]);
});

test("a provider with no agent of its name asks for one", async () => {
  const { run, env, project } = configured();
  await run(["daemon", "start"]);
  await using client = await connect({ home: env.HOLDFAST_HOME });
  const origin = { provider: "novel", sessionId: "abc", transcriptPath: null };
  await client.recordProviderEvent({ origin, kind: "start", cwd: project, key: "k" });
  const refusal = await run(["prompt", "--from", "novel-abc", PROSE]);
  expect(refusal).toMatchObject({ code: 2, stderr: expect.stringMatching(/novel.*--agent/s) });
  expect(readdirSync(project)).toEqual([]);
});

test("a shell that happens to have the successor's name gets an agent's prompt only if it is chosen", async () => {
  const { goOn, run, project } = await recorded("claude");
  await run(["open", "claude-abc-next"]);
  expect(await goOn()).toMatchObject({ code: 2, stderr: expect.stringMatching(/claude-abc-next is a shell.*-s/s) });
  expect(readdirSync(project)).toEqual([]);
  expect((await goOn("--agent", "shell")).code).toBe(0);
  expect(readdirSync(project)).toHaveLength(3);
});
