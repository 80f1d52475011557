import { agentScript, isProcessRunning } from "@holdfast/testkit";
import { describe, expect, test } from "vitest";
import { DOUBLES, LIES, real, scripted, start } from "./rig.js";

const comet = (args: string[], options = {}) => start("comet", ["--json", ...args], options);

describe("on a real daemon", () => {
  test("it finds the home's daemon, reads stdin, and prints only the text", async () => {
    const { daemon, agent } = await real();
    const options = { env: { HOLDFAST_HOME: daemon.home }, stdin: "héllo" };
    const result = await start("comet", ["--agent", agent.commandLine, "-"], options);
    expect(result).toEqual({ code: 0, stdout: "héllo", stderr: "" });
    expect(agent.prompts()).toEqual(["héllo"]);
    expect(agent.starts().filter(isProcessRunning)).toEqual([]);
  });

  test.each([
    ["output_limit", 1, ["--max-output", "5"], [{ say: "abcdéf" }, { wait: "forever" }], "abcd"],
    ["session_lost", 6, [], [{ say: "half" }, { exit: 1 }], "half"],
    ["turn_incomplete", 1, [], [{ say: "long" }, { stop: "max_tokens" }], "long"],
    ["permission_denied", 5, [], [{ permission: {}, answer: "unsaid" }, { stop: "cancelled" }], ""],
  ])("%s exits %i, with the text so far and the agent gone", async (code, exit, extra, steps, text) => {
    const { agent, args } = await real();
    const result = await comet([...args, ...extra, agentScript(steps)]);
    expect(result).toMatchObject({ code: exit, text, cleanup: "settled", error: { code } });
    expect(agent.starts().filter(isProcessRunning)).toEqual([]);
  });

  test("an interrupt ends the agent", async () => {
    const { agent, args } = await real();
    const running = comet([...args, agentScript([{ gate: "running" }])]);
    const pid = await agent.reached("running");
    running.child.kill("SIGINT");
    expect(await running).toMatchObject({ code: 130, outcome: "interrupted", cleanup: "settled" });
    expect(isProcessRunning(pid)).toBe(false);
  });
});

describe("it refuses", () => {
  test.each(Object.keys(DOUBLES))("an SDK with %s, before it connects", async (name) => {
    const { daemon, args } = await scripted();
    const result = await comet([...args, "hi"], { sdk: DOUBLES[name] });
    expect(result).toMatchObject({
      code: 7,
      outcome: "refused",
      cleanup: "none",
      error: { code: "sdk_feature_missing" },
    });
    expect(daemon.commands).toEqual([]);
  });

  test.each(Object.keys(LIES))("a daemon that %s, and closes its session", async (name) => {
    const { daemon, args, sent, promptCommands } = await scripted();
    LIES[name](daemon);
    expect(await comet([...args, "hi"])).toMatchObject({ code: 7, text: "", outcome: "refused", cleanup: "settled" });
    expect(promptCommands()).toEqual([]);
    expect(sent(/^create$/)[0].command.lifecycle).toBe("client_owned");
    expect(sent(/^complete_owned_session$/)).toHaveLength(1);
  });

  test.each([
    [[]],
    [["a", "b"]],
    [[" "]],
    [["--timeout", "0", "a"]],
    [["--max-output", "1.5", "a"]],
    [["--agent", "'x", "a"]],
  ])("the arguments %j", async (args) =>
    expect(await comet(args)).toMatchObject({ code: 2, error: { code: "usage" } }),
  );

  test("to go on without a daemon, and says how to start one", async () => {
    const { code, error } = await comet(["hi"]);
    expect([code, error.message]).toEqual([1, expect.stringContaining("holdfast daemon start")]);
  });
});

describe("its output", () => {
  test("has no text of the session or of another prompt, and no id", async () => {
    const { daemon, args } = await scripted("acp_updates_v1");
    const session = daemon.addSession("native-route");
    daemon.intercept("create", (create) =>
      create.respond({ activeSessionId: "native-route", sessionId: session.sessionId }),
    );
    daemon.intercept("submit_correlated_prompt", (submit) => {
      const { correlationId } = submit.command;
      const delta = (delta: string) => ({
        type: "message_update",
        assistantMessageEvent: { type: "text_delta", delta },
      });
      session.emit(delta("the session's "));
      session.emit(delta("another's "), "another");
      session.emit(delta("in native-route: "), correlationId);
      submit.release();
    });
    expect(await comet([...args, "mine"])).toMatchObject({
      code: 0,
      text: "in [id]: mine",
      outcome: "completed",
      error: null,
    });
  });

  test("has none of a daemon's own words", async () => {
    const { daemon, args } = await scripted();
    daemon.intercept("create", (create) => create.fail("No room for native-route"));
    const result = await comet([...args, "hi"]);
    expect(result).toMatchObject({ code: 1, outcome: "failed", cleanup: "none" });
    expect(result.stdout + result.stderr).not.toContain("native-route");
  });

  test("says timeout when the daemon does not answer", async () => {
    const { daemon, args } = await scripted();
    daemon.intercept("submit_correlated_prompt", () => {});
    expect(await comet([...args, "--timeout", "0.5", "hi"])).toMatchObject({ code: 3, outcome: "timeout" });
  });
});

describe("its cleanup", () => {
  test("is unproved where the daemon cannot prove it", async () => {
    const { args } = await scripted("authoritative_owned_session_cleanup_v1");
    const result = await start("comet", [...args, "hi"]);
    expect(result).toEqual({ code: 0, stdout: "hi", stderr: expect.stringContaining("did not prove") });
  });

  test("waits through stopping, and believes only settled", async () => {
    const { daemon, args, sent } = await scripted();
    const statuses = ["active", "stopping", "gone"];
    daemon.intercept("get_owned_session_cleanup", (asked) => asked.respond({ status: statuses.shift() }));
    expect(await comet([...args, "hi"])).toMatchObject({ outcome: "completed", cleanup: "unproved" });
    expect(sent(/cleanup/)).toHaveLength(3);
  });

  test("is asked from a new client when its own was lost, and the prompt is not sent again", async () => {
    const { daemon, args, sent, promptCommands } = await scripted();
    daemon.intercept("submit_correlated_prompt", () => daemon.dropConnections());
    expect(await comet([...args, "hi"])).toMatchObject({ code: 1, outcome: "failed", cleanup: "settled" });
    expect(promptCommands()).toEqual(["submit_correlated_prompt"]);
    expect(sent(/cleanup/)[0].clientId).not.toBe(sent(/^create$/)[0].clientId);
  });

  test("is true to a real agent when the daemon is killed in mid-turn", async () => {
    const { daemon, agent, args } = await real();
    const running = comet([...args, agentScript([{ gate: "running" }])]);
    const pid = await agent.reached("running");
    // Stopped, so that a slow start of the next daemon cannot use up its patience.
    running.child.kill("SIGSTOP");
    await daemon.kill();
    await daemon.start();
    running.child.kill("SIGCONT");
    expect(await running).toMatchObject({ code: 1, cleanup: "settled", error: { code: "connection_lost" } });
    expect(isProcessRunning(pid)).toBe(false);
    expect(agent.prompts()).toHaveLength(1);
  });
});
