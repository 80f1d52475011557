import { createHash } from "node:crypto";

/** Gives a whole number from 0 up to, and not including, `bound`. */
export type Random = (bound: number) => number;

/** The same key gives the same numbers. */
export function seeded(...key: (string | number)[]): Random {
  let draws = 0;
  return (bound) => createHash("sha256").update(`${key}/${draws++}`).digest().readUInt32BE() % bound;
}
