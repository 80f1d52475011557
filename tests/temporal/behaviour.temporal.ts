import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { agentScript, prepareTestDaemon, scriptedAgent } from "@holdfast/testkit";
import { Client, Connection } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { codeBlocks } from "../manual/pages.js";
import { Program } from "./program.js";
import { startTemporal, type Temporal } from "./rig.js";

const WORKER = join(import.meta.dirname, "../../packages/temporal/dist/holdfast-temporal.js");
const SECRET = "only-on-the-host";
const GATED = agentScript([{ say: "before " }, { gate: "middle" }, { say: "after" }]);
const ASKING = agentScript([{ permission: { kind: "execute" } }]);
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

let temporal: Temporal;
let client: Client;
let stopWorkflows: () => Promise<void>;

beforeAll(async () => {
  temporal = await startTemporal();
  const { address } = temporal;
  client = new Client({ connection: await Connection.connect({ address }) });
  Runtime.install({ logger: new DefaultLogger("ERROR") });
  const connection = await NativeConnection.connect({ address });
  const scratch = mkdtempSync(join(tmpdir(), "holdfast-workflows-"));
  symlinkSync(join(import.meta.dirname, "node_modules"), join(scratch, "node_modules"));
  const workflowsPath = join(scratch, "workflows.ts");
  const { code } = codeBlocks("docs/many-hosts.md").find(({ code }) => code.includes("function supervised"));
  const own = JSON.stringify(join(import.meta.dirname, "behaviour-workflows.ts"));
  writeFileSync(workflowsPath, `${code}\nexport * from ${own};\n`);
  const worker = await Worker.create({ connection, taskQueue: "workflows", workflowsPath });
  rmSync(scratch, { recursive: true });
  const running = worker.run();
  stopWorkflows = async () => {
    worker.shutdown();
    await running;
    await Promise.all([connection.close(), client.connection.close()]);
  };
});
afterAll(async () => {
  await stopWorkflows?.();
  await temporal?.dispose();
});

/** A host with a repository, which is alone on its task queue. */
async function startHost(onTestFinished, maxSessions = 4, taskQueue: string = randomUUID()) {
  const project = realpathSync(mkdtempSync(join(tmpdir(), "holdfast-project-")));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: project });
  git("init", "-q");
  git("commit", "-q", "--allow-empty", "-m", "First");
  const agent = scriptedAgent({ steering: true });
  const daemon = prepareTestDaemon();
  const config = join(project, ".git/holdfast.json");
  const scripted = { command: agent.command, args: agent.args, env: { KEY: SECRET } };
  writeFileSync(config, JSON.stringify({ agents: { scripted } }));
  const args = [WORKER, "--max-sessions", String(maxSessions), "--task-queue", taskQueue];
  const env = {
    PATH: process.env.PATH,
    HOME: project,
    HOLDFAST_HOME: daemon.home,
    HOLDFAST_CONFIG: config,
    TEMPORAL_ADDRESS: temporal.address,
  };
  const worker = new Program([process.execPath, ...args], { env, cwd: project, ready: /takes up to/ });
  onTestFinished(async () => {
    await worker.kill();
    await daemon.dispose();
    await agent.dispose();
    rmSync(project, { recursive: true, force: true, maxRetries: 3 });
  });
  await worker.start();
  const local = await connect({ env });
  onTestFinished(() => local.dispose());
  async function start(type, options = {}, ...rest) {
    const workflow = await client.workflow.start(type, {
      taskQueue: "workflows",
      workflowId: randomUUID(),
      args: [{ agent: "scripted", taskQueue, heartbeatTimeout: "4s", ...options }, ...rest],
    });
    return Object.assign(workflow, { call: (...args) => workflow.executeUpdate("call", { args }) });
  }
  return {
    agent,
    worker,
    local,
    project,
    start,
    secondWorker: (more = {}) => spawnSync(process.execPath, args, { env: { ...env, ...more }, encoding: "utf8" }),
  };
}

const questionOf = (workflow, expected = {}) =>
  eventually(async () => {
    const question = await workflow.query("question");
    expect(question).toMatchObject({ kind: "execute", ...expected });
    return question;
  });
const failureOf = (workflow) => workflow.result().catch(({ cause }) => cause);

describe.concurrent("a workflow's session", () => {
  test("waits for a signal with no activity open, also across continue-as-new", async ({ onTestFinished }) => {
    const { agent, start } = await startHost(onTestFinished);
    const workflow = await start("task", {}, ASKING);
    await questionOf(workflow);
    await eventually(async () => expect((await workflow.describe()).raw.pendingActivities).toEqual([]));
    await workflow.signal("answer", "renew");
    const { options } = await questionOf(workflow, { isRenewed: true });
    await workflow.signal("answer", "allow");
    const text = expect.stringContaining(options.find(({ kind }) => kind === "allow_once").optionId);
    expect(await workflow.result()).toMatchObject({ ending: "done", text });
    expect(agent.prompts()).toEqual([ASKING]);
  });

  test("brings a question to the manual's workflow, whose signal answers it", async ({ onTestFinished }) => {
    await startHost(onTestFinished, 4, "holdfast");
    const args = ["scripted", ASKING];
    const workflow = await client.workflow.start("supervised", { taskQueue: "workflows", workflowId: "manual", args });
    await workflow.signal("answer", (await questionOf(workflow)).id, "allow");
    expect(await workflow.result()).toMatchObject({ ending: "done" });
    expect(await workflow.query("question")).toBeUndefined();
  });

  test("goes on when its question is answered on the host", async ({ onTestFinished }) => {
    const { local, start } = await startHost(onTestFinished);
    const workflow = await start("task", {}, ASKING);
    const { id } = await questionOf(workflow);
    await local.answerPermission((await local.listSessions())[0], id, "allow");
    expect(await workflow.result()).toMatchObject({ ending: "done" });
  });

  test("has its turn cancelled with the workflow, and a cancel on the host is not done", async ({ onTestFinished }) => {
    const { agent, local, start } = await startHost(onTestFinished);
    for (const [name, text] of [
      ["running", GATED],
      ["asking", ASKING],
    ]) {
      const workflow = await start("task", {}, text);
      await (name === "running" ? agent.reached("middle") : questionOf(workflow));
      await workflow.cancel();
      expect(await failureOf(workflow)).toMatchObject({ name: "CancelledFailure" });
      const { lastTurn } = await local.waitForIdle((await local.listSessions()).at(-1));
      expect(lastTurn.outcome).toMatchObject({ stopReason: "cancelled" });
    }
    const workflow = await start("task", {}, agentScript([{ gate: "last" }]));
    await agent.reached("last");
    await local.cancelTurn((await local.listSessions()).at(-1));
    expect(await workflow.result()).toMatchObject({ ending: "cancelled" });
  });

  test("keeps its turn through a worker's shutdown and a missed heartbeat, and is steered", async ({
    onTestFinished,
  }) => {
    const { agent, worker, start } = await startHost(onTestFinished);
    const workflow = await start("driven");
    const result = workflow.call("prompt", GATED);
    await agent.reached("middle");
    const following = async (attempts) => {
      const [activity] = (await workflow.describe()).raw.pendingActivities;
      expect(activity.activityType.name).toBe("holdfastFollow");
      expect(activity.attempt).toBeGreaterThanOrEqual(attempts);
      return activity;
    };
    await eventually(async () => expect((await following(1)).lastStartedTime).toBeTruthy());
    expect(await worker.kill("SIGTERM")).toBe(0);
    await worker.start();
    const { attempt, lastWorkerIdentity } = await eventually(async () => {
      const activity = await following(2);
      // The state is STARTED.
      expect(activity.state).toBe(2);
      return activity;
    });
    const pid = Number.parseInt(lastWorkerIdentity, 10);
    process.kill(pid, "SIGSTOP");
    await eventually(() => following(attempt + 1));
    process.kill(pid, "SIGCONT");
    expect(await workflow.call("steer", agentScript([{ say: "steered " }]))).toEqual({ status: "injected" });
    agent.open("middle");
    expect(await result).toMatchObject({ ending: "done", text: expect.stringMatching(/after$/) });
    expect(agent.prompts()).toEqual([GATED]);
  });

  test("says what a gone host may have got, and is joined when the host is back", async ({ onTestFinished }) => {
    const { agent, worker, start } = await startHost(onTestFinished);
    const workflow = await start("driven", { hostTimeout: "5s" });
    const first = workflow.call("prompt", GATED, { id: "first" });
    await agent.reached("middle");
    await worker.kill();
    expect(await first).toEqual({ failed: "host_gone", mayHaveBeenDelivered: true });
    // By now Temporal has seen the dead worker's polls end.
    expect(await workflow.call("prompt", "second")).toEqual({ failed: "host_gone", mayHaveBeenDelivered: false });
    await worker.start();
    agent.open("middle");
    expect(await workflow.call("prompt", GATED, { id: "first" })).toMatchObject({ text: "before after" });
    expect(agent.prompts()).toEqual([GATED]);
  });

  test("fails when it is lost or replaced, and keeps transcripts and secrets out of history", async ({
    onTestFinished,
  }) => {
    const { local, start } = await startHost(onTestFinished);
    const workflow = await start("driven");
    const { text, textTruncated } = await workflow.call("prompt", agentScript([{ env: "KEY" }, { stream: 4_000 }]));
    expect([text.length, textTruncated]).toEqual([16_384, true]);
    expect((await local.turnResult(await workflow.call("handle"))).text).toContain(SECRET);
    // The escape keeps the secret out of the prompt, which the history does hold.
    const dying = agentScript([{ stderr: SECRET }, { exit: 1 }]).replace("only", "\\u006fnly");
    expect(await workflow.call("prompt", dying)).toEqual({ failed: "session_lost", mayHaveBeenDelivered: true });
    expect(await workflow.call("prompt", "next")).toEqual({ failed: "session_lost", mayHaveBeenDelivered: false });
    await local.restartSession(await workflow.call("handle"), { fresh: true });
    expect(await workflow.call("prompt", "next")).toEqual({ failed: "session_replaced", mayHaveBeenDelivered: false });
    const history = JSON.stringify(await workflow.fetchHistory(), (key, value) =>
      key === "data" && typeof value === "string" ? Buffer.from(value, "base64").toString() : value,
    );
    expect(history).toContain(text.slice(-8).trim());
    expect(history).not.toContain(SECRET);
  });

  test("waits for room, which holds through a worker's restart", async ({ onTestFinished }) => {
    const { worker, local, project, start, secondWorker } = await startHost(onTestFinished, 2);
    expect(secondWorker()).toMatchObject({ status: 1, stderr: expect.stringContaining("already serves") });
    const workflows = await Promise.all([1, 2, 3, 4, 5].map(() => start("driven")));
    await eventually(async () => expect(await local.listSessions()).toHaveLength(2));
    await worker.kill();
    const emptyFile = join(project, "temporal.toml");
    writeFileSync(emptyFile, "");
    const { status, stderr } = secondWorker({ TEMPORAL_NAMESPACE: "mistyped", TEMPORAL_CONFIG_FILE: emptyFile });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^Temporal has no namespace mistyped.*\n$/)]);
    await worker.start();
    expect(worker.output).toContain("hold 2 of 2 places");
    await Promise.all(
      workflows.map(async (workflow) => {
        expect(await workflow.call("prompt", "hello")).toMatchObject({ ending: "done" });
        await workflow.call("close");
      }),
    );
    const live = new Set();
    let most = 0;
    for await (const event of local.watch({ follow: false })) {
      if (event.type === "session_opened") live.add(event.session.id);
      if (event.type === "state_changed" && event.state === "closed") live.delete(event.session.id);
      most = Math.max(most, live.size);
    }
    expect([most, live.size, (await local.listSessions()).length]).toEqual([2, 0, 5]);
  });

  test("gives its patch in pages, and leaves nothing after a discard or a bad open", async ({ onTestFinished }) => {
    const { local, project, worker, start } = await startHost(onTestFinished);
    const workflow = await start("driven", { agent: "shell", worktree: true, approve: "all" });
    const command = "yes €€€€ | head -n 30000 > big.txt; echo $TEMPORAL_ADDRESS > address.txt";
    expect(await workflow.call("prompt", command)).toMatchObject({ ending: "done" });
    expect(await workflow.call("changes")).toMatchObject({ status: "known", totalFiles: 2, added: 30_001 });
    const pages = [await workflow.call("patch")];
    while (pages.at(-1).next) pages.push(await workflow.call("patch", { cursor: pages.at(-1).next }));
    expect(pages).toHaveLength(3);
    await workflow.call("prompt", "echo more >> big.txt");
    expect(await workflow.call("patch", { cursor: pages[0].next })).toMatchObject({ failed: "patch_changed" });
    await workflow.call("close", { discard: true });
    execFileSync("git", ["apply"], { cwd: project, input: pages.map(({ data }) => data).join("") });
    expect(readFileSync(join(project, "big.txt"), "utf8")).toBe("€€€€\n".repeat(30_000));
    expect(readFileSync(join(project, "address.txt"), "utf8")).toBe("\n");

    for (const [options, expected] of [
      [{ env: { KEY: "x" } }, { type: "InvalidArgument" }],
      [{ hostTimeout: "soon" }, { type: "InvalidArgument" }],
      [
        { agent: "nobody" },
        {
          type: "SessionFailure",
          message: expect.not.stringContaining("command"),
          details: [{ code: "unknown_agent", mayHaveBeenDelivered: false }],
        },
      ],
      [{ worktree: { setup: "false" } }, { details: [{ code: "worktree_setup_failed" }] }],
    ]) {
      const failing = await start("driven", options);
      expect(await failureOf(failing)).toMatchObject(expected);
      // A stack from the host would name the worker's code.
      expect(JSON.stringify(await failing.fetchHistory())).not.toContain(join(dirname(WORKER), "chunks"));
    }
    for (const list of ["worktree list", "branch"]) {
      expect(execFileSync("git", list.split(" "), { cwd: project, encoding: "utf8" }).trim()).not.toContain("\n");
    }
    expect(worker.output).not.toContain("[WARN]");
    expect((await local.listSessions()).filter(({ state }) => state !== "closed")).toEqual([]);
  });
});
