import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { agentScript, isProcessRunning, numberedText, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";
import { textOf } from "../daemon/wire.js";
import { NOTIFY_STORIES } from "./notify-story.js";
import { visitPoints } from "./points.js";
import { StubbornClient } from "./stubborn-client.js";
import { UNDO_STORIES } from "./undo-story.js";
import { UPKEEP_STORIES } from "./upkeep-stories.js";
import { WORKTREE_STORIES } from "./worktree-stories.js";

const PROBE = fileURLToPath(new URL("probe.cjs", import.meta.url));

const received = (agent) => agent.records().flatMap(({ message }) => (message ? [message.method ?? "answer"] : []));
const outcomesOf = (log) =>
  Object.fromEntries(
    log.flatMap(({ correlationId, event }) =>
      event.type === "turn_ended" ? [[correlationId, brief(event.outcome)]] : [],
    ),
  );
const brief = ({ status, stopReason, failure, mayHaveBeenDelivered }) =>
  stopReason ?? (failure ? `${failure.code}, ${mayHaveBeenDelivered ? "maybe" : "not"} delivered` : status);

/** The one failure that a crash may cause: the environment died with the daemon before any agent had it. */
const NO_ENVIRONMENT = "environment_required, not delivered";

async function turn(client, id, message) {
  await client.submit(id, message);
  await client.do("wait_for_idle");
}

/** Each story's `act` meets the fault. `expected` gives all that must then be true, from what came of its start. */
export const STORIES = {
  ...UNDO_STORIES,
  ...UPKEEP_STORIES,
  ...NOTIFY_STORIES,

  "a first start and its turn": {
    async act({ client, agent }) {
      await client.open(agent);
      await turn(client, "a", agentScript([{ stream: 3 }]));
    },
    expected: ({ outcomes }) =>
      outcomes.a === NO_ENVIRONMENT
        ? { state: "new", outcomes, text: "", received: [], starts: 0 }
        : {
            state: "idle",
            outcomes: { a: "end_turn" },
            text: numberedText(3),
            received: ["initialize", "session/new", "session/prompt"],
            starts: 1,
          },
  },

  "a permission, a queue and a cancel": {
    prompted: true,
    async act({ client, agent }) {
      await client.submit("a", agentScript([{ permission: {} }, { gate: "never" }]));
      await client.submit("b", "queued");
      const { request } = await client.event("permission_requested");
      expect(await client.do("answer_permission", { requestId: request.requestId, answer: "allow" })).toBe("done");
      await client.until(() => agent.reached("never"));
      await client.do("abort");
      await client.do("wait_for_idle");
    },
    expected: () => ({
      state: "idle",
      outcomes: { a: "cancelled", b: "end_turn" },
      text: "allowqueued",
      received: ["session/prompt", "answer", "session/cancel", "session/prompt"],
      starts: 1,
    }),
  },

  "a steering message and an interrupt": {
    prompted: true,
    async before({ client, agent }) {
      await client.submit("a", agentScript([{ gate: "never" }]));
      await client.submit("b", " queued");
      await agent.reached("never");
    },
    async act({ client }) {
      const { sessionId } = client;
      expect(await client.do("steer_turn", { sessionId, steerId: "s", message: "steered" })).toBe("done");
      const urgent = { sessionId, correlationId: "c", message: " urgent", interrupt: true };
      expect(await client.do("submit_correlated_prompt", urgent)).toBe("done");
      await client.do("wait_for_idle");
    },
    expected: () => ({
      state: "idle",
      outcomes: { a: "cancelled", b: "end_turn", c: "end_turn" },
      text: "steered urgent queued",
      received: ["session/prompt", "_session/steering", "session/cancel", "session/prompt", "session/prompt"],
      starts: 1,
    }),
  },

  "a queued prompt with its own mode": {
    prompted: true,
    modes: ["code", "plan"],
    async before({ client, agent }) {
      await client.submit("a", agentScript([{ gate: "never" }]));
      await agent.reached("never");
    },
    async act({ client }) {
      const message = agentScript([{ report: "mode" }]);
      const prompt = { sessionId: client.sessionId, correlationId: "b", message, settings: { mode: "plan" } };
      expect(await client.do("submit_correlated_prompt", prompt)).toBe("done");
      await client.do("abort");
      await client.do("wait_for_idle");
    },
    expected: () => ({
      state: "idle",
      outcomes: { a: "cancelled", b: "end_turn" },
      text: "plan",
      received: ["session/prompt", "session/cancel", "session/set_mode", "session/prompt"],
      starts: 1,
    }),
  },

  ...WORKTREE_STORIES,

  "a park and a restore": {
    prompted: true,
    async act({ client }) {
      expect(await client.do("park_session")).toBe("done");
      await turn(client, "a", "new");
    },
    expected: ({ outcomes }) =>
      outcomes.a === NO_ENVIRONMENT
        ? { state: "parked", outcomes, text: "", received: [], starts: 1 }
        : {
            state: "idle",
            outcomes: { a: "end_turn" },
            text: "new",
            received: ["initialize", "session/load", "session/prompt"],
            starts: 2,
          },
  },

  "an agent's death and a fresh restart": {
    prompted: true,
    async act({ client, agent }) {
      await client.submit("a", agentScript([{ gate: "queued" }, { say: "last words" }, { exit: 1 }]));
      await client.submit("b", "never");
      agent.open("queued");
      await client.do("wait_for_idle");
      expect(await client.submit("c", "refused")).toBe("session_lost");
      return client.do("restart_session", { fresh: true });
    },
    expected: ({ result }) => ({
      outcomes: { a: "session_lost, maybe delivered", b: "session_lost, not delivered" },
      text: "last words",
      ...(result === "environment_required"
        ? { state: "lost", received: ["session/prompt"], starts: 1 }
        : { state: "idle", received: ["session/prompt", "initialize", "session/new"], starts: 2 }),
    }),
  },

  "an adoption in mid-turn, and a close": {
    prompted: true,
    async before({ client, agent, daemon }) {
      await client.submit("a", agentScript([{ gate: "away" }, { stream: 3 }, { gate: "done" }]));
      await agent.reached("away");
      await daemon.kill();
      agent.open("away");
      await agent.reached("done");
    },
    async act({ client }) {
      expect(await client.do("close_session")).toBe("done");
    },
    expected: () => ({
      state: "closed",
      outcomes: { a: "session_closed, maybe delivered" },
      text: numberedText(3),
      received: ["session/prompt", "session/cancel"],
      starts: 1,
    }),
  },

  "a close that ends a tool outside the group": {
    prompted: true,
    capabilities: ["close"],
    async before({ client, agent }) {
      await client.submit("a", agentScript([{ grandchild: "detached" }, { gate: "never" }]));
      await agent.reached("never");
    },
    async act({ client, agent }) {
      expect(await client.do("close_session")).toBe("done");
      const tools = agent.records().filter(({ type }) => type === "grandchild");
      expect(tools.map(({ pid }) => isProcessRunning(pid))).toEqual([false]);
    },
    expected: () => ({
      state: "closed",
      outcomes: { a: "session_closed, maybe delivered" },
      text: "",
      received: ["session/prompt", "session/cancel", "session/close"],
      starts: 1,
    }),
  },
};

/** Plays a story again and again, with the fault at a new point each time. Gives the points that met the fault. */
export async function sweep(fault, story) {
  const directory = mkdtempSync(join(tmpdir(), "holdfast-sweep-"));
  const plan = join(directory, "plan");
  const daemon = await startTestDaemon({
    env: { PROBE_PLAN: plan, NODE_OPTIONS: `--require ${JSON.stringify(PROBE)}` },
  });
  onTestFinished(async () => {
    rmSync(directory, { recursive: true });
    await daemon.dispose();
  });

  const take = (suffix) => {
    const path = `${plan}.${suffix}`;
    const lines = existsSync(path) ? readFileSync(path, "utf8").trimEnd().split("\n") : [];
    rmSync(path, { force: true });
    return lines;
  };
  return visitPoints(async (choice) => {
    const arm = () => {
      writeFileSync(`${plan}.next`, JSON.stringify({ id: randomUUID(), fault, ...choice }));
      renameSync(`${plan}.next`, plan);
    };
    await play(story, daemon, arm, () => rmSync(plan, { force: true })).catch((error) => {
      error.message = `At the point "${take("reached")}": ${error.message}`;
      throw error;
    });
    return { reached: take("reached")[0], passed: take("passed") };
  });
}

async function play(story, daemon, arm, disarm) {
  await using agent = scriptedAgent({
    steering: true,
    modes: story.modes,
    capabilities: ["load", ...(story.capabilities ?? [])],
  });
  const client = new StubbornClient(daemon);
  const cast = { client, agent, daemon };
  if (story.prompted) {
    await client.open(agent);
    await turn(client, "first", "");
  }
  const earlier = received(agent).length;
  await story.before?.(cast);
  arm();
  const result = await story.act(cast);
  disarm();

  const log = await client.log();
  const events = log.map(({ event }) => event);
  const { first: _, ...outcomes } = outcomesOf(log);
  const { state, agentPid, holderPid } = await client.status();
  const found = {
    state,
    outcomes,
    text: textOf(events),
    received: received(agent).slice(earlier),
    starts: agent.starts().length,
  };
  expect(found).toEqual(story.expected({ outcomes, result }));
  if (state === "idle") expect(agentPid).toBe(agent.starts().at(-1));

  // All that any daemon showed is in the log, once and in order. Only a closed session's last events can go unshown.
  await client.do("wait_for_idle");
  await client.drop();
  const flat = (list) => list.flatMap((event) => event.updates ?? [event]);
  const shown = flat(client.shown);
  expect(shown).toEqual(state === "closed" ? flat(events).slice(0, shown.length) : flat(events));

  expect(await client.do("close_session")).toBe("done");
  expect(agent.starts().filter(isProcessRunning)).toEqual([]);
  if (holderPid) await expect.poll(() => isProcessRunning(holderPid), { timeout: 30_000 }).toBe(false);
  await client.drop();
}
