import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scriptedAgent } from "@holdfast/testkit";
import { expect } from "vitest";
import { growLog, makeUnshrinkable, queryStore } from "../cli/edit-store.js";

let secret: string;

export const UPKEEP_STORIES = {
  "a prune in slices, and a conversion": {
    prompted: true,
    async before({ client, daemon }) {
      await using agent = scriptedAgent();
      const name = randomUUID();
      const { session } = (await client.request({ type: "open_session", name, cwd: tmpdir(), agent })).data;
      await client.request({ type: "close_session", activeSessionId: session.activeSessionId });
      await client.drop();
      await daemon.kill("SIGUSR2");
      secret = randomUUID();
      makeUnshrinkable(daemon.home);
      growLog(daemon.home, name, 400, secret);
      await daemon.start();
    },
    async act({ client, daemon: { home } }) {
      const prune = () => client.request({ type: "prune_sessions", olderThanMs: 0 });
      // A slice that fails fails the command, and any other commit makes a conversion give way.
      const isDone = ({ success, data }) => success && data.reusableBytes === undefined;
      await expect.poll(async () => isDone(await prune()), { timeout: 60_000 }).toBe(true);
      expect(await client.do("park_session")).toBe("done");

      const files = readdirSync(home).filter((name) => name.startsWith("store.sqlite"));
      expect(files).toEqual(["store.sqlite", "store.sqlite-shm", "store.sqlite-wal"]);
      expect(files.filter((name) => readFileSync(join(home, name)).includes(secret))).toEqual([]);
      expect(queryStore(home, "SELECT * FROM pragma_integrity_check, pragma_auto_vacuum")).toEqual([
        { integrity_check: "ok", auto_vacuum: 2 },
      ]);
    },
    expected: () => ({ state: "parked", outcomes: {}, text: "", received: [], starts: 1 }),
  },
};
