import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { agentScript } from "@holdfast/testkit";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test, vi } from "vitest";
import { CORRELATED, ENV, PROTOCOL, setUp, V7, Wire } from "../daemon/wire.js";
import { checkout } from "../worktrees/checkout.js";

const schema = createRequire(import.meta.url)("@holdfast/protocol/schema.json");
const ajv = new Ajv2020({ keywords: ["x-traits"] }).addSchema(schema, "wire");

/** The frames that the schema refuses. */
const invalid = (definition: string, frames: unknown[]) =>
  frames.filter((frame) => !ajv.validate(`wire#/$defs/${definition}`, frame));

test("every command, and all that a real daemon sends for them, fits the schema", async () => {
  const { daemon, agent, wire } = await setUp({
    agent: { capabilities: ["resume"], modes: ["plan", "code"], steering: true },
  });
  const v7 = await Wire.connect(daemon.socketPath);
  const writes = [wire, v7].map(({ socket }) => vi.spyOn(socket, "write"));
  const { command, args } = agent;
  const { route, conversation } = await wire.open({ name: "tour", agent: { command, args } });
  const call = (type: string, params = {}) => wire.call({ type, ...route, ...params });
  await v7.attach(route, [...V7, "extension_ui"]);

  const message = agentScript([{ say: "hello" }, { permission: {} }, { permission: {} }]);
  await call("submit_correlated_prompt", { ...conversation, correlationId: "first", message });
  const first = await wire.event("permission_requested");
  await call("submit_correlated_prompt", { ...conversation, correlationId: "second", message: "withdrawn" });
  await call("cancel_correlated_prompt", { ...conversation, correlationId: "second" });
  await call("steer_turn", { ...conversation, steerId: "steer", message: "left" });
  await call("list_session_statuses");
  for (const after of [undefined, "now", "0-0-0"]) await call("read_feed", { after });
  const { requestId } = first.event.request;
  await call("suggest_rules", { requestId });
  await call("change_rules", { add: { ask: ["execute"] } });
  await call("explain_rules", { subject: { command: "ls" } });
  await call("answer_permission", { requestId, answer: "allow", save: { deny: ["delete"] } });
  const second = await v7.next((frame) => frame.type === "extension_ui_request" && frame.id !== requestId);
  await v7.call({ type: "extension_ui_response", ...route, requestId: second.id, response: { cancelled: true } });
  await call("wait_for_idle");
  for (const type of ["prompt", "follow_up", "prompt_and_wait"]) await call(type, { message: "hello" });
  await wire.request({ type: "prompt_and_wait", ...route, message: agentScript([{ error: { code: -32603 } }]) });
  await call("get_prompt_lifecycles", conversation);
  await call("cancel_turn", { correlationId: "first" });
  await call("withdraw_prompt", { promptId: "first" });
  await call("set_option", { key: "mode", value: "code" });
  await call("undo_turn", { dryRun: true });
  await call("search_logs", { text: "hello" });
  await call("find_latest_record", { kind: "turn" });
  await call("find_turn_start", { sequence: 100 });
  await call("get_diff", {});
  await call("read_patch", { patchId: "1-1", offset: 0 });
  await call("wait_for_background", {});
  await call("get_session_status", { session: "tour" });
  const origin = { provider: "claude", sessionId: "theirs", transcriptPath: null };
  await call("record_provider_event", { event: { origin, kind: "start", key: "1", cwd: tmpdir() } });
  for (const type of [
    ...["list", "abort", "get_state", "get_connection_state", "get_messages", "get_session_context"],
    ...["record_checkpoint", "record_handover", "check_daemon", "get_readiness", "get_daemon_status", "park_session"],
  ]) {
    await call(type);
  }
  await call("restart_session", { fresh: true });
  const records = await wire.log(route);

  const opened = await wire.call({
    type: "open_worktree_session",
    cwd: checkout().root,
    worktree: { setup: "echo" },
    launchEnv: ENV,
  });
  const task = { activeSessionId: opened.session.activeSessionId };
  for (const type of ["merge_worktree", "discard_worktree"]) await call(type, task);
  records.push(...(await wire.log(task)));

  const owned = await wire.call({ type: "create", lifecycle: "client_owned", launchEnv: ENV });
  await call("reattach", { targetActiveSessionId: owned.activeSessionId, capabilities: [...V7, CORRELATED] });
  for (const type of ["complete_owned_session", "get_owned_session_cleanup", "detach"]) {
    await call(type, { activeSessionId: owned.activeSessionId });
  }
  for (const type of ["kill", "close_session", "remove_session"]) await call(type);
  await call("prune_sessions", { olderThanMs: 0 });
  await wire.request({ type: "get_state", ...route });
  await call("stop_daemon");
  await Promise.all([wire.closed, v7.closed]);

  const sent = writes.flatMap(({ mock }) => mock.calls.map(([line]) => JSON.parse(line)));
  expect(invalid("CommandFrame", sent)).toEqual([]);
  expect(invalid("DaemonFrame", [...wire.frames, ...v7.frames])).toEqual([]);
  expect(invalid("LogRecord", records)).toEqual([]);
  const types = Object.keys(schema.$defs).flatMap((name) => /^(.+)\.command$/.exec(name)?.[1] ?? []);
  // The first gets no response, and the second ends the daemon as `stop_daemon` does.
  expect(types.filter((type) => !sent.some((frame) => frame.command.type === type))).toEqual([
    "ack_result",
    "shutdown",
  ]);
});

test("the schema refuses wrong parameters and results, and allows unknown fields", () => {
  const frameOf = (command: object) => ({ type: "command", id: "1", clientId: "c", protocol: PROTOCOL, command });
  const responseOf = (data: object) => ({ type: "response", id: "1", command: "search_logs", success: true, data });
  const wrong = [
    frameOf({ type: "search_logs" }),
    frameOf({ type: "search_logs", text: "a", limit: "1" }),
    frameOf({ type: "time_travel" }),
    responseOf({ matches: [] }),
    responseOf({ matches: [{}], more: false }),
  ];
  const right = [
    frameOf({ type: "search_logs", text: "a", novelty: 1 }),
    responseOf({ matches: [], more: false, novelty: 1 }),
  ];
  expect([...wrong, ...right].filter((frame) => !ajv.validate("wire", frame))).toEqual(wrong);
});
