import { join } from "node:path";
import {
  connect,
  type HoldfastClient,
  type ApprovalPolicy as Policy,
  type PermissionRules as Rules,
} from "@holdfast/agent-connection";
import { agentScript, scriptedAgent, startTestDaemon, type TestDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { Database } from "../../packages/store/src/database.js";
import { decisions, nextQuestion, runs } from "../../tests/api/permission-steps.js";
import { rollBack } from "./roll-back.js";

/** A first run builds the release. */
const LONG = { timeout: 1_200_000 };
const PUSH = "execute(git push *)";
const deny = [PUSH];
const allow = ["edit"];

async function upgrade(daemon: TestDaemon) {
  await daemon.kill();
  await daemon.start();
  return connect({ home: daemon.home });
}

test("0.2.0 asks for each running and queued prompt that has rules, and they hold again after it", LONG, async () => {
  await using agent = scriptedAgent();
  await using daemon = await startTestDaemon();
  const push = agentScript([runs("git push")]);
  const held = (gate: string) => agentScript([{ gate }, runs("git push")]);
  {
    await using client = await connect({ home: daemon.home });
    const session = await client.open({ name: "session", agent, approve: "all" });
    await session.prompt(held("session"), { approve: "all" }).admission;
    for (const approve of ["all", undefined, "reads"] as const) await session.prompt(push, { approve }).admission;
    const last = agentScript([{ gate: "last" }, runs("git push"), runs("ls")]);
    await session.prompt(last, { approve: "all" }).admission;
    expect(await client.changeRules("session", { add: { deny } })).toMatchObject({ approve: "all" });

    const turn = await client.open({ name: "turn", agent, approve: "all" });
    await turn.prompt(held("turn"), { permissions: { deny } }).admission;
    await turn.prompt(push, { approve: "all", permissions: { ask: deny } }).admission;
    await turn.prompt(push).admission;
    await Promise.all([agent.reached("session"), agent.reached("turn")]);
  }
  {
    await using older = await rollBack(daemon);
    expect(await older.listSessions()).toMatchObject([{ approve: "ask" }, { approve: "all" }]);
    await expect(older.open({ name: "new", permissions: { deny } })).rejects.toMatchObject({ name: "CapabilityError" });
    for (const [name, questions] of Object.entries({ session: 4, turn: 2 })) {
      agent.open(name);
      for (let index = 0; index < questions; index++) {
        await older.answerPermission(name, (await nextQuestion(older, name, index)).requestId, "deny");
      }
    }
    await older.waitForIdle("turn");
    expect(await decisions(older, "turn")).toEqual(["denied by client", "denied by client", "allowed by policy"]);
    await agent.reached("last");
  }
  await using client = await upgrade(daemon);
  agent.open("last");
  const status = await client.waitForIdle("session");
  expect([status.approve, status.rules, status.policyNotice]).toEqual(["all", { deny }, undefined]);
  const asked = Array(4).fill("denied by client");
  expect(await decisions(client, "session")).toEqual([...asked, `denied by ${PUSH}`, "allowed by policy"]);
});

test("a policy that 0.2.0 was given, or may have been, is never widened by the next upgrade", LONG, async () => {
  await using daemon = await startTestDaemon();
  const both = { allow, deny };
  // The policy and rules before, the policy that 0.2.0 is given, and then the policy, rules and notice afterwards.
  const cases: Record<string, [Policy, Rules, Policy | undefined, Policy, Rules | undefined, boolean]> = {
    untouched: ["all", both, undefined, "all", both, false],
    none: ["all", { deny }, "none", "none", { deny }, false],
    ask: ["all", { deny }, "ask", "ask", { deny }, true],
    reads: ["all", both, "reads", "reads", { deny }, true],
    allowOnly: ["ask", { allow }, "none", "none", undefined, true],
    noneAgain: ["none", both, "none", "none", { deny }, true],
    noneUntouched: ["none", both, undefined, "none", both, false],
    wider: ["ask", both, "all", "all", both, false],
  };
  {
    await using client = await connect({ home: daemon.home });
    for (const [name, [approve, permissions]] of Object.entries(cases)) {
      await client.open({ name, approve });
      await client.open({ name, permissions });
    }
  }
  {
    await using older = await rollBack(daemon);
    for (const [name, [, , approve]] of Object.entries(cases)) if (approve) await older.open({ name, approve });
  }
  const outcome = async (client: HoldfastClient, name: string) => {
    const { approve, rules, policyNotice } = await client.sessionStatus(name);
    const logged = [];
    for await (const { event } of client.readLog(name)) if (event.type === "policy_narrowed") logged.push(event);
    expect(logged).toEqual(policyNotice ? [{ type: "policy_narrowed", ...policyNotice }] : []);
    return [approve, rules, policyNotice !== undefined];
  };
  for (const _ of ["the upgrade", "a restart"]) {
    await using client = await upgrade(daemon);
    for (const [name, each] of Object.entries(cases)) expect(await outcome(client, name), name).toEqual(each.slice(3));
  }
  {
    await using client = await connect({ home: daemon.home });
    expect((await client.sessionStatus("reads")).policyNotice).toMatchObject({ previous: "all", removedAllow: allow });
    await client.open({ name: "ask", approve: "all" });
  }
  {
    await using older = await rollBack(daemon);
    for (const name of ["ask", "wider"]) expect(await older.sessionStatus(name)).toMatchObject({ approve: "ask" });
  }
  {
    // The first rollback's commands say nothing of the second.
    await using client = await upgrade(daemon);
    const { approve, policyNotice } = await client.sessionStatus("ask");
    expect([approve, policyNotice]).toEqual(["all", undefined]);
  }

  await (await rollBack(daemon)).dispose();
  await daemon.kill();
  // This is what a prune leaves once the journal's entries are old enough.
  const database = new Database(join(daemon.home, "store.sqlite"));
  database.run("DELETE FROM journal");
  database.close();
  await daemon.start();
  await using client = await connect({ home: daemon.home });
  expect(await outcome(client, "untouched")).toEqual(["ask", both, true]);
});
