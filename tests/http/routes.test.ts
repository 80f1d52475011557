import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { configured } from "../cli/configured.js";
import { withRepository } from "../cli/repository.js";
import { sandbox } from "../cli/sandbox.js";
import { served } from "./served.js";

const failure = (status: number, code: string) => ({ status, body: { code } });

test("a prompt runs once under its key, and its result, transcript, changes and milestones can be read", async () => {
  const box = withRepository(sandbox());
  box.env.PATH = `${box.root}:${box.env.PATH}`;
  const api = await served(box);
  const name = "a/b %2F?#é";
  const path = `/v1/sessions/${encodeURIComponent(name)}`;
  const { body: opened } = await api.post("/v1/sessions", { name });
  expect(opened).toMatchObject({ name, cwd: box.project });
  expect((await api.post("/v1/sessions", { name })).body.activeSessionId).toBe(opened.activeSessionId);
  expect((await api.get(`/v1/sessions/${opened.activeSessionId}`)).body.name).toBe(name);
  const [snapshot] = await api.events("/v1/events?after=now", { until: "snapshot" });
  expect(snapshot.sessions).toMatchObject([{ name }]);

  const gate = box.gate();
  const text = `${gate.wait}; echo two >> a.txt; echo done`;
  expect((await api.post(`${path}/prompts`, { text }, "k/1")).body).toMatchObject({ id: "k/1", duplicate: false });
  expect((await api.get(`${path}/prompts/k%2F1/result`)).body).toEqual({ result: null });
  await gate.open();
  const result = { stopReason: "end_turn", text: "done\n", changes: { files: [{ path: "a.txt" }] } };
  expect((await api.post(`${path}/prompts`, { text, wait: true }, "k/1")).body).toMatchObject({
    duplicate: true,
    result,
  });
  expect(await api.post(`${path}/prompts`, { text: "true" }, "k/1")).toMatchObject(
    failure(409, "correlation_id_conflict"),
  );
  expect(box.read("a.txt")).toBe("one\ntwo\n");
  expect((await api.get(`${path}/prompts/k%2F1/result`)).body).toMatchObject({ result });

  const { items } = (await api.get(`${path}/transcript?last=1`)).body;
  expect(items).toMatchObject([{ type: "outcome" }]);
  expect((await api.get(`${path}/transcript?before=${items[0].key}`)).body.items).toContainEqual(
    expect.objectContaining({ type: "prompt", text }),
  );
  expect((await api.get(`${path}/transcript?before=nonsense`)).status).toBe(400);
  expect((await api.get(`${path}/changes?turn=1`)).body).toMatchObject(result.changes);
  const git = join(box.root, "git");
  const failsPatches = `#!/bin/sh\ncase "$*" in *--patch*) exit 1;; esac\nPATH=\${PATH#*:} exec git "$@"\n`;
  writeFileSync(git, failsPatches, { mode: 0o755 });
  expect(await api.get(`${path}/patch`)).toMatchObject(failure(500, "internal_error"));
  rmSync(git);
  expect((await api.get(`${path}/patch`)).body).toContain("\n+two\n");
  expect(await api.get(`${path}/patch?turn=9`)).toMatchObject(failure(409, "changes_unknown"));

  const headers = { "last-event-id": snapshot.eventId };
  const feed = await api.events("/v1/events?after=now", { headers, until: "turn_ended" });
  const started = feed.find(({ type }) => type === "turn_started");
  expect(started).toMatchObject({ session: { name }, promptId: "k/1" });
  expect(await api.get("/v1/events?after=nonsense")).toMatchObject(failure(400, "invalid_cursor"));

  const following = api.events(`${path}/events?after=${started.logCursor}`);
  expect((await api.post(`${path}/close`)).body.state).toBe("closed");
  const last = (await following).at(-1);
  expect(last).toMatchObject({ type: "state_changed", state: "closed" });
  expect((await api.get(`${path}/events?after=${last.eventId}`)).status).toBe(204);
  // A client that lost its answer must not be told that it can run the prompt elsewhere.
  for (const [key, mayHaveBeenDelivered] of [
    ["k/1", true],
    ["new", false],
  ] as const)
    expect((await api.post(`${path}/prompts`, { text }, key)).body).toMatchObject({
      code: "session_closed",
      mayHaveBeenDelivered,
    });
  expect((await api.call("DELETE", path)).status).toBe(200);
  expect((await api.events("/v1/events?follow=false")).at(-1).type).toBe("session_removed");
});

test("an agent from the config streams, asks, is steered, cancelled, limited and restarted", async () => {
  const box = configured({ steering: true });
  box.userConfig({ agents: { mine: { ...box.program, env: { GREETING: "hello" } } } });
  const project = box.write("other/.holdfast.jsonc", { agents: { theirs: box.program } }).replace(/\/[^/]+$/, "");
  const api = await served(box);
  expect(await api.post("/v1/sessions", { agent: "theirs", cwd: project })).toMatchObject(
    failure(403, "untrusted_file"),
  );
  await api.post("/v1/sessions", { name: "s", agent: "mine", permissions: { deny: ["fetch"] } });
  const path = "/v1/sessions/s";
  const prompt = (steps, more = {}) => api.post(`${path}/prompts`, { text: agentScript(steps), ...more });
  const until = (type, { body }) => api.events(`${path}/events?after=${body.cursor}`, { until: type });
  expect((await prompt([{ env: "GREETING" }], { wait: true })).body.result.text).toBe("hello");

  const streamed = await prompt([{ stream: 3000 }]);
  const events = await until("turn_ended", streamed);
  expect(events.map(({ update }) => update?.content.text ?? "").join("")).toBe(numberedText(3000));
  // Two neighbours cannot both end a batch, unless the updates came singly.
  for (const index of [1500, 1501]) {
    const headers = { "last-event-id": events[index].eventId };
    const rest = await api.events(`${path}/events`, { headers, until: "turn_ended" });
    expect(rest.map(({ eventId }) => eventId)).toEqual(events.slice(index + 1).map(({ eventId }) => eventId));
  }
  for (const cursor of ["nonsense", events[0].eventId.replace(/\d+$/, "999999")])
    expect(await api.get(`${path}/events?after=${cursor}`)).toMatchObject(failure(400, "invalid_cursor"));

  const asking = await prompt([{ permission: {} }, { wait: "cancel" }]);
  const { request } = (await until("permission_requested", asking)).at(-1);
  expect((await api.get(`${path}/questions`)).body.questions).toMatchObject([{ requestId: request.requestId }]);
  const answer = () =>
    api.post(`${path}/questions/${encodeURIComponent(request.requestId)}/answer`, {
      answer: "allow",
      save: { allow: ["read"] },
    });
  expect((await answer()).status).toBe(200);
  expect(await answer()).toMatchObject(failure(404, "unknown_permission"));
  for (const duplicate of [false, true])
    expect((await api.post(`${path}/steer`, { text: agentScript([]) }, "m")).body).toEqual({
      status: "injected",
      duplicate,
    });
  await api.post(`${path}/cancel`);
  expect((await until("turn_ended", asking)).at(-1).outcome.stopReason).toBe("cancelled");
  const { rules } = (await api.call("PATCH", `${path}/rules`, { body: { add: { ask: ["edit"] } } })).body;
  expect(rules).toEqual({ allow: ["read"], ask: ["edit"], deny: ["fetch"] });

  const limited = await prompt([{ wait: "cancel" }], { wait: true, limits: { maxTimeMs: 1 } });
  expect(limited.body.result).toMatchObject({ stopReason: "cancelled", limit: { name: "maxTimeMs" } });
  const died = await prompt([{ exit: 1 }], { wait: true });
  expect(died).toMatchObject({ status: 409, body: { code: "session_lost", mayHaveBeenDelivered: true } });
  expect((await api.get("/v1/sessions?state=lost")).body.sessions).toMatchObject([{ name: "s" }]);
  expect((await api.post(`${path}/restart`)).body.state).toBe("idle");
  await api.post(`${path}/close`);
  expect((await api.post(`${path}/steer`, { text: agentScript([]) }, "m")).body).toMatchObject({
    code: "session_closed",
    mayHaveBeenDelivered: true,
  });
});
