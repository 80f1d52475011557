import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { expect, onTestFinished, vi } from "vitest";
import { asks } from "../api/permission-steps.js";
import { queryStore } from "../cli/edit-store.js";

let directory: string;
let start: string;

export const NOTIFY_STORIES = {
  "a question, a limit and their notifications": {
    prompted: true,
    async before({ client }) {
      const made = mkdtempSync(join(tmpdir(), "holdfast-told-"));
      onTestFinished(() => rmSync(made, { recursive: true }));
      directory = made;
      const { name, cwd } = await client.status();
      const notify = { command: "cat >> told", cwd: directory };
      expect((await client.request({ type: "open_session", name, cwd, notify })).success).toBe(true);
      start = (await client.request({ type: "read_feed", after: "now" })).data.cursor;
    },
    async act({ client, daemon }) {
      const message = agentScript([asks({ toolCallId: "within" }), asks({ toolCallId: "past" }), { wait: "cancel" }]);
      const prompt = { sessionId: client.sessionId, correlationId: "a", message, limits: { maxToolCalls: 1 } };
      expect(await client.do("submit_correlated_prompt", prompt)).toBe("done");
      const { request } = await client.event("permission_requested");
      expect(await client.do("answer_permission", { requestId: request.requestId, answer: "allow" })).toBe("done");
      await client.do("wait_for_idle");
      const hasNoIntent = () => expect(queryStore(daemon.home, "SELECT cursor FROM notifications")).toEqual([]);
      await client.until(() => vi.waitFor(hasNoIntent, 30_000));

      expect((await client.status()).lastTurn.outcome.limit).toEqual({ name: "maxToolCalls", max: 1, used: 2 });
      const { events } = (await client.request({ type: "read_feed", after: start })).data;
      expect(events.map(({ type, state }) => state ?? type)).toEqual([
        "busy",
        "turn_started",
        "question_opened",
        "question_answered",
        "turn_ended",
        "idle",
      ]);
      // The one fault may cut one command short, which then runs again.
      const [asked, ended] = [events[2], events[4]];
      const lines = readFileSync(join(directory, "told"), "utf8").trimEnd().split("\n");
      expect(lines.map((line) => JSON.parse(line))).toBeOneOf([
        [asked, ended],
        [asked, asked, ended],
        [asked, ended, ended],
      ]);
    },
    expected: () => ({
      state: "idle",
      outcomes: { a: "cancelled" },
      text: expect.stringMatching(/"optionId":"yes".*"outcome":"cancelled"/),
      received: ["session/prompt", "answer", "session/cancel", "answer"],
      starts: 1,
    }),
  },
};
