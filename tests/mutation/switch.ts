// What the instrumented source calls.

/** Far above what any test needs, so that only a mutant's endless loop gets there. */
const MAX_CALLS = 2_000_000;

export const mutants: string[] = [];

let active: string | undefined;
let reached = new Set<string>();
let calls = 0;

export function declare(names: string[]) {
  mutants.push(...names);
}

/** Turns one mutant on, or none. The set fills with those that would have changed a value from now on. */
export function activate(mutant: string | undefined): ReadonlySet<string> {
  active = mutant;
  calls = 0;
  reached = new Set();
  return reached;
}

export function force(mutant: string, value: unknown, forced: boolean) {
  if (++calls > MAX_CALLS) throw new Error("The mutant does not end.");
  if (Boolean(value) === forced) return value;
  if (active === undefined) reached.add(mutant);
  return mutant === active ? forced : value;
}
