// What the instrumented source calls.

export const mutants: string[] = [];

let active: string | undefined;
let reached = new Set<string>();
let calls = 0;
let maxCalls = Number.POSITIVE_INFINITY;

/** The calls of `force` since the last `activate`. */
export const callCount = () => calls;

export function declare(names: string[]) {
  mutants.push(...names);
}

/** Turns one mutant on, or none. The set fills with those that would have changed a value from now on. */
export function activate(mutant?: string, callLimit = Number.POSITIVE_INFINITY): ReadonlySet<string> {
  active = mutant;
  calls = 0;
  maxCalls = callLimit;
  reached = new Set();
  return reached;
}

export function force(mutant: string, value: unknown, forced: boolean) {
  if (++calls > maxCalls) throw new Error("The mutant does not end.");
  if (Boolean(value) === forced) return value;
  if (active === undefined) reached.add(mutant);
  return mutant === active ? forced : value;
}
