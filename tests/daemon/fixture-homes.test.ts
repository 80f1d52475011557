import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { STORE_FORMAT_VERSION } from "@holdfast/store";
import { prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { environmentFor } from "../fixtures/fixture-agent.js";
import { Wire } from "./wire.js";

const HOMES = fileURLToPath(new URL("../fixtures/homes", import.meta.url));
const names = readdirSync(HOMES).filter((name) => name.startsWith("format-"));
const routeOf = ({ status }) => ({ activeSessionId: status.activeSessionId });

test("every store format has a kept home, made by tests/fixtures/make-home.ts", () => {
  const formats = Array.from({ length: STORE_FORMAT_VERSION }, (_, index) => `format-${index + 1}`);
  expect(names.toSorted()).toEqual(formats.toSorted());
});

test.for(names)("a home of %s opens with its states and logs, and nothing in it runs again", async (name) => {
  const { clientId, commands, sessions } = JSON.parse(readFileSync(join(HOMES, name, "expected.json"), "utf8"));
  await using agent = scriptedAgent({ capabilities: ["resume"] });
  await using daemon = prepareTestDaemon();
  copyFileSync(join(HOMES, name, "store.sqlite"), join(daemon.home, "store.sqlite"));
  await daemon.start();
  const wire = await Wire.connect(daemon.socketPath, clientId);

  async function expectAsKept() {
    const { sessions: statuses } = await wire.call({ type: "list_session_statuses" });
    expect(statuses).toMatchObject(sessions.map(({ status }) => status));
    for (const session of sessions) {
      const log = await wire.log(routeOf(session));
      expect(log.slice(0, session.log.length)).toEqual(session.log);
      expect(log.slice(session.log.length)).toMatchObject(session.appended);
    }
    expect(agent.starts()).toEqual([]);
  }

  // With an environment at hand, whatever ran again would start the agent.
  const launchEnv = environmentFor(agent);
  const attachable = sessions.filter(({ status }) => status.state !== "closed");
  for (const session of attachable) {
    await wire.attach(routeOf(session), undefined, { launchEnv });
    await wire.call({ type: "wait_for_idle", ...routeOf(session) });
  }
  await expectAsKept();

  for (const { id, command, refusal } of commands) {
    expect([id, await wire.refusal(command, id)]).toEqual([id, refusal]);
    expect(await wire.refusal({ type: "close_session", ...routeOf(sessions[0]) }, id)).toBe("command_id_conflict");
  }
  for (const session of attachable) {
    for (const { correlationId, message, phase } of session.prompts) {
      const { sessionId } = session.status;
      const submit = { type: "submit_correlated_prompt", ...routeOf(session), sessionId, correlationId, message };
      expect(await wire.call(submit)).toMatchObject({ duplicate: true, lifecycle: { correlationId, phase } });
      expect(await wire.refusal({ ...submit, message: "other" })).toBe("correlation_id_conflict");
    }
  }
  await expectAsKept();

  // This agent has none of the old one's files, so it must be asked for the old session, and no new one be made.
  const parked = sessions.find(({ status }) => status.state === "parked");
  expect(await wire.refusal({ type: "prompt_and_wait", ...routeOf(parked), message: "new" })).toBe("session_blocked");
  expect(agent.records().flatMap(({ message }) => message ?? [])).toMatchObject([
    { method: "initialize" },
    { method: "session/resume", params: { sessionId: parked.agentSessionId } },
  ]);
});
