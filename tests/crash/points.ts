// Which points a sweep visits. `playWith(choice)` plays the story once under that choice of the probe's, and gives the
// point that it `reached`, if any, and those that it `passed`.
import { expect } from "vitest";
import { seeded } from "../chaos/random.js";

const KIND = /^(after sending a \w+|after \w+|insert log|\w+)/;

/** Visits every point, or a sample if SWEEP_SEED is set, and gives those that it visited. */
export function visitPoints(playWith) {
  const seed = process.env.SWEEP_SEED;
  return seed ? visitSample(playWith, seed) : visitAll(playWith);
}

async function visitAll(playWith) {
  const visited = [];
  for (;;) {
    const { reached } = await playWith({ skip: visited });
    if (reached === undefined) return visited;
    visited.push(reached);
  }
}

/** One point of each kind that a play without a fault passes. */
async function visitSample(playWith, seed) {
  const { passed } = await playWith({ only: [] });
  const kindOf = (point) => KIND.exec(point)[0];
  // A point's rank is its own, so that a point which comes and goes with timing does not change the other draws.
  const rankOf = (point) => seeded(seed, expect.getState().currentTestName, point)(2 ** 32);
  const visited = [];
  for (const point of passed.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    if (visited.some((other) => kindOf(other) === kindOf(point))) continue;
    // Commits batch differently from play to play, so a point may not come again. The next of its kind stands in.
    const { reached } = await playWith({ only: [point] });
    if (reached !== undefined) visited.push(reached);
  }
  return visited;
}
