import { expect, test } from "vitest";
import { STORIES, sweep } from "./sweep.js";

test.for(Object.keys(STORIES))(
  "every promise holds when each write to the store fails in %s",
  { timeout: 900_000 },
  async (name, { annotate }) => {
    const points = await sweep("write", STORIES[name]);
    await annotate(`${points.length} points`);
    for (const kind of [/^insert log/, /^commit of/, /^sync after commit/]) {
      expect(points).toContainEqual(expect.stringMatching(kind));
    }
  },
);
