import { expect, test } from "vitest";
import { simulate } from "./simulate.js";
import type { Step } from "./story.js";
import { play } from "./world.js";

test("the proof follows the model through random stories, which reach every milestone", async () => {
  const { reached } = await simulate(1, 5000);
  expect([...reached].filter(([, count]) => count === 0)).toEqual([]);
});

test("a seed always plays the same", async () => {
  expect(await simulate(100, 1)).toEqual(await simulate(100, 1));
});

// Shrunk stories, kept so that they do not depend on a seed. Each begins with the first connection's attach unanswered.
test.each<[string, Step[]]>([
  [
    "a held question keeps its place before a held event",
    [
      { do: "emit", who: 0, kind: "question", read: 99 },
      { do: "emit", who: 0, kind: "attributed", read: 99 },
    ],
  ],
  [
    "nothing is heard after a dispose from a peer's listener",
    [
      { do: "inListener", who: 1, call: { do: "renew", who: 0, route: "A", kind: "usual" } },
      { do: "inListener", who: 0, call: { do: "close" } },
      { do: "flow" },
      { do: "replace", who: 0, how: "whole", twice: false, read: 99 },
    ],
  ],
  ...(
    [
      { do: "endSession", who: 2, reason: "killed", read: 99 },
      { do: "replace", who: 2, how: "inline", twice: false, read: 99 },
    ] as const
  ).map((last): [string, Step[]] => [
    `a peer's listener sees no proof that the frame in hand ends (${last.do})`,
    [{ do: "flow" }, { do: "attach", who: 2 }, { do: "flow" }, last],
  ]),
])("%s", async (_name, steps) => {
  await expect(play(steps, () => {})).resolves.toBeUndefined();
});
