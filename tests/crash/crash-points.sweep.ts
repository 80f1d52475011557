import { expect, test } from "vitest";
import { STORIES, sweep } from "./sweep.js";

test.for(Object.keys(STORIES))(
  "every promise holds when the daemon is killed at each point of %s",
  { timeout: 900_000 },
  async (name, { annotate }) => {
    const points = await sweep("crash", STORIES[name]);
    await annotate(`${points.length} points`);
    for (const kind of [/^before commit/, /^after commit/, /^after sending a holder/, /^after sending a client/]) {
      expect(points).toContainEqual(expect.stringMatching(kind));
    }
  },
);
