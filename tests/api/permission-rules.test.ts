import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { asks, decisions, nextQuestion, runs } from "./permission-steps.js";
import { all, olderRig, rig } from "./rig.js";

const PUSH = "execute(git push *)";
const TEST = "execute(npm test *)";

test("deny wins over ask, ask over allow, and the policy takes the rest, with the rule in the log", async () => {
  const { client, agent, daemon } = await rig();
  const cwd = join(daemon.home, "project");
  mkdirSync(join(cwd, "src"), { recursive: true });
  symlinkSync(daemon.home, join(cwd, "src/out"));
  const permissions = { allow: ["execute(git *)", TEST, "edit(src/**)"], ask: ["execute(git *)"], deny: [PUSH] };
  const session = await client.open({ name: "s", agent, cwd, approve: "none", permissions });
  const asked = [];
  const onPermission = (_request, { rule, doubt }) => {
    asked.push(rule?.text ?? typeof doubt);
    return "allow";
  };
  const edits = (path) => asks({ kind: "edit", locations: [{ path: join(cwd, path) }] });
  const run = (steps, options = {}) => session.prompt(agentScript(steps), { onPermission, ...options }).result;

  await run([
    ...["npm test", "npm test && git push", "git log", "rm x", "$X"].map(runs),
    edits("src/a"),
    edits("src/out/a"),
  ]);
  await run(["rm x", "git push", "$X push", "ls"].map(runs), {
    approve: "all",
    permissions: { deny: ["execute(ls)"] },
  });
  await run(["npm test", "ls", "git push"].map(runs), {
    approve: "reads",
    permissions: { allow: ["execute(ls)", PUSH] },
  });
  expect(await decisions(client, "s")).toEqual([
    ...[`allowed by ${TEST}`, `denied by ${PUSH}`, "allowed by client", "denied by policy", "denied by policy"],
    ...["allowed by edit(src/**)", "denied by policy"],
    ...["allowed by policy", `denied by ${PUSH}`, "allowed by client", "denied by execute(ls)"],
    ...["denied by policy", "allowed by execute(ls)", `denied by ${PUSH}`],
  ]);
  expect(asked).toEqual(["execute(git *)", "string"]);
  expect(await client.sessionStatus("s")).toMatchObject({ approve: "none", rules: permissions });
});

test("rules hold with no client, through a killed daemon, and in the agent's own turn", async () => {
  const { client, newClient, agent, daemon } = await rig();
  const permissions = { ask: ["execute(rm *)"], deny: [PUSH] };
  const session = await client.open({ name: "s", agent, approve: "all", permissions });
  const steps = [{ gate: "killed" }, runs("git push"), runs("ls"), { stop: "end_turn" }, { gate: "own" }];
  const script = agentScript([...steps, runs("git push"), runs("ls"), { gate: "asked" }, runs("rm x")]);
  await session.prompt(script, { permissions: { deny: ["execute(ls)"] } }).admission;
  await agent.reached("killed");
  await client.dispose();
  await daemon.kill();
  agent.open("killed");
  await daemon.start();
  await agent.reached("own");
  agent.open("own");
  await agent.reached("asked");
  agent.open("asked");
  const later = await newClient();
  const { requestId } = await nextQuestion(later, "s");
  const denied = `denied by ${PUSH}`;
  expect(await decisions(later, "s")).toEqual([denied, "denied by execute(ls)", denied, "allowed by policy"]);
  expect(await later.sessionStatus("s")).toMatchObject({ approve: "all", permissions: [{ requestId }] });
});

test("an answer saves its narrowest rules only if it is taken, and they outlive a park and a daemon", async () => {
  const { client, agent, daemon } = await rig({ capabilities: ["resume"] });
  const session = await client.open({ name: "s", agent });
  const script = agentScript([runs("make lint")]);
  const first = session.prompt(script);
  const { requestId } = await nextQuestion(client, "s");
  const { rules: allow } = await client.suggestRules("s", requestId);
  expect(allow).toEqual(["execute(make lint)"]);
  const answer = (value, save) => client.answerPermission("s", requestId, value, { save }).catch(({ code }) => code);
  expect(await answer("allow", { allow: ["execute("] })).toBe("invalid_rule");
  expect(await answer({ optionId: "none such" }, { allow: ["read"] })).toBe("unknown_permission_option");
  expect(await answer("allow", { allow })).toBeUndefined();
  expect(await answer("allow", { allow: ["edit"] })).toBe("unknown_permission");
  await first.result;
  await client.parkSession("s");
  await daemon.kill();
  await (await client.attach("s")).prompt(script).result;
  expect(await decisions(client, "s")).toEqual(["allowed by client", "allowed by execute(make lint)"]);
  expect((await client.sessionStatus("s")).rules).toEqual({ allow });
});

test("rules are added, removed and explained, and a refused change leaves all as it was", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ name: "s", agent, permissions: { deny: [PUSH, PUSH] } });
  const add = { allow: [TEST, "mcp(docs/*)", "fetch(example.com)", "edit(src/**)"], deny: [PUSH] };
  await client.open({ name: "s", permissions: add });
  const explained = [
    [{ command: "npm test && git push" }, "deny", PUSH],
    [{ command: "rm x" }, "ask", undefined],
    [{ kind: "mcp", tool: "docs/search" }, "allow", "mcp(docs/*)"],
    [{ kind: "fetch", url: "https://example.com/a" }, "allow", "fetch(example.com)"],
    [{ kind: "edit", path: "src/a" }, "allow", "edit(src/**)"],
  ];
  for (const [subject, ...expected] of explained) {
    const { effect, rule } = await client.explainRules("s", subject);
    expect([effect, rule?.text]).toEqual(expected);
  }

  const many = (count, length = 0) =>
    Array.from({ length: count }, (_, index) => `read(${"a".repeat(length)}${index})`);
  const refused = [
    [{ deny: ["read", "run(x)"] }, { code: "invalid_rule", field: "deny[1]" }],
    [{ denny: ["read"] }, { code: "invalid_command" }],
    [{ deny: "read" }, { code: "invalid_command" }],
    [{ ask: many(1, 4096) }, { code: "rules_too_large" }],
    [{ ask: many(1025) }, { code: "rules_too_large" }],
    [{ ask: many(40, 4000) }, { code: "rules_too_large" }],
  ];
  for (const [permissions, error] of refused) {
    await expect(client.open({ name: "other", agent, permissions })).rejects.toMatchObject(error);
    await expect(client.changeRules("s", { add: permissions, remove: add })).rejects.toMatchObject(error);
    await expect(session.prompt("x", { permissions }).result).rejects.toMatchObject(error);
  }
  const overflow = client.open({ name: "s", approve: "all", permissions: { ask: many(1024) } });
  await expect(overflow).rejects.toMatchObject({ code: "rules_too_large" });
  const unknown = client.changeRules("s", { remove: { allow: [TEST, PUSH] } });
  await expect(unknown).rejects.toMatchObject({ code: "unknown_rule", field: "allow[1]" });
  expect(await client.listSessions()).toMatchObject([{ state: "new", approve: "ask", rules: add }]);

  expect((await client.changeRules("s", { remove: add })).rules).toBeUndefined();
  expect((await all(client.readLog("s"))).map(({ event }) => event)).toEqual([
    { type: "rules_changed", added: { deny: [PUSH] }, removed: {} },
    { type: "rules_changed", added: { allow: add.allow }, removed: {} },
    { type: "rules_changed", added: {}, removed: add },
  ]);
});

test("a daemon that offers no rules is sent none, also not again after a reconnect", async () => {
  const { older, agent, relay } = await olderRig([]);
  const permissions = { deny: [PUSH] };
  const session = await older.open({ name: "s", agent });
  relay.passes = (frame) => {
    if (frame.command !== "submit_correlated_prompt" || relay.hidden.length > 0) return true;
    relay.hidden.push("permission_rules_v1");
    relay.commands.length = 0;
    relay.cut();
    return false;
  };
  const lost = { code: "capability_not_offered", mayHaveBeenDelivered: true };
  await expect(session.prompt("x", { permissions }).result).rejects.toMatchObject(lost);

  for (const call of [
    () => older.open({ agent, permissions }),
    () => session.prompt("x", { permissions }).result,
    () => older.changeRules(session, { add: permissions }),
    () => older.explainRules(session, { command: "ls" }),
    () => older.suggestRules(session, "id"),
    () => older.answerPermission(session, "id", "deny", { save: permissions }),
  ]) {
    await expect(call()).rejects.toMatchObject({ name: "CapabilityError" });
  }
  expect(relay.commands.filter((type) => /prompt$|open|rules|answer/.test(type))).toEqual([]);
  await session.prompt("x", { permissions: { allow: [] } }).result;
});

test("no rule is suggested that could never allow its request", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ name: "s", agent, permissions: { deny: ["execute(npm publish *)"] } });
  await session.prompt(agentScript([runs("npm --prefix app publish")])).admission;
  const { requestId } = await nextQuestion(client, "s");
  expect(await client.suggestRules("s", requestId)).toEqual({
    rules: [],
    reason: expect.stringContaining("execute(npm publish *)"),
  });
});
