// The steps that a story is made of. Each is plain data, so that a shrunk story prints as its own reproduction.

import fc from "fast-check";
import { LIES, type Manner, OFFERS, ROUTES, STREAMS } from "./daemon.js";

const MAX_STORY_PARTS = 80;

const who = fc.constantFrom(0, 0, 0, 1, 1, 2);
const route = fc.constantFrom(...ROUTES);
const how = fc.constantFrom("inline", "inline", "inline", "whole", "stalls", ...STREAMS);
/** How many frames the client then reads. The rest are late. */
const read = fc.constantFrom(99, 99, 99, 0, 1, 2, 3);
const manner = fc.oneof(
  fc.constantFrom<Manner>("honest", "honest", "stalls", "bare", "refused", "uncorrelated"),
  fc.constantFrom<Manner>(...STREAMS),
  fc.constantFrom(...(Object.keys(LIES) as Manner[])),
);
const kind = fc.constantFrom("usual", "usual", "usual", "usual", "fragile", "withoutUi", "inLog");

function step<const Name extends string, Fields>(
  weight: number,
  name: Name,
  fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> },
) {
  const arbitrary = fc.record({ do: fc.constant(name), ...fields }, { noNullPrototype: true });
  return { weight, arbitrary: arbitrary as fc.Arbitrary<{ do: Name } & Fields> };
}

const call = fc.oneof(
  step(30, "attach", { who }),
  step(24, "reattach", { who, route }),
  step(24, "correlated", { who, method: fc.constantFrom("submit", "cancel", "lifecycles") }),
  step(5, "snapshot", { who }),
  step(4, "peer", { route, command: fc.constantFrom("attach", "attachPlain", "detach") }),
  step(2, "dispose", { who }),
  step(6, "renew", { who, route, kind }),
  step(3, "reset", {}),
  step(1, "close", {}),
);

// The daemon's steps aim at the session that a connection is on or is moving to, where they can do harm.
const anyStep = fc.oneof(
  step(14, "flow", {}),
  { weight: 26, arbitrary: call },
  step(6, "inListener", { who, call }),
  step(16, "serve", { position: fc.constantFrom(0, 0, 1, 2, 3), manner, read }),
  step(4, "read", { read }),
  step(3, "resume", { read }),
  step(10, "emit", { who, kind: fc.constantFrom("plain", "attributed", "lifecycle", "question"), read }),
  step(8, "replace", { who, how, twice: fc.boolean(), read }),
  step(2, "resync", { who, how, read }),
  step(3, "stray", { who, part: fc.nat(3), purpose: fc.constantFrom("attach", "replacement", "resync"), read }),
  step(2, "endSession", { who, reason: fc.constantFrom("killed", "detached", "shutdown", "update"), read }),
  step(4, "drop", {
    why: fc.constantFrom("loss", "loss", "loss", "update", "move", "shutdown", "garbage"),
    offer: fc.constantFrom("full", "full", "full", ...(Object.keys(OFFERS) as (keyof typeof OFFERS)[])),
    read,
  }),
  step(2, "recoverDaemon", { succeeds: fc.boolean() }),
  step(2, "wait", { ms: fc.constantFrom(100, 100, 31_000, 61_000) }),
  {
    weight: 1,
    arbitrary: fc.oneof(
      step(1, "heal", { who }),
      step(1, "flood", { who, by: fc.constantFrom("count", "weight"), read }),
    ),
  },
);

/** A `hurried` step is followed by the next in the same stack, before any promise goes on. */
const single = fc
  .tuple(anyStep, fc.nat(4))
  .map(([each, die]): Step[] => [die === 4 ? { ...each, hurried: true } : each]);

/** Runs of steps into states that single steps seldom reach. */
const phrase = fc.tuple(who, fc.nat(2)).map(([who, choice]): Step[] => {
  const [flow, attach] = [{ do: "flow" }, { do: "attach", who }] as const;
  const stall = { do: "serve", position: 0, manner: "stalls", read: 99 } as const;
  const loss = { do: "drop", why: "loss", offer: "full", read: 99 } as const;
  if (choice === 0) return [flow, attach, flow, { do: "correlated", who, method: "submit" }, loss];
  return choice === 1 ? [flow, attach, stall] : [flow, attach, stall, { do: "wait", ms: 61_000 }];
});

export const story = fc
  .array(fc.oneof({ weight: 30, arbitrary: single }, { weight: 1, arbitrary: phrase }), {
    maxLength: MAX_STORY_PARTS,
    size: "max",
  })
  .map((parts) => parts.flat());

type ValueOf<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
export type Call = ValueOf<typeof call>;
export type Kind = ValueOf<typeof kind>;
export type Step = ValueOf<typeof anyStep> & { hurried?: boolean };
