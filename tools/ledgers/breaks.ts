/** One way in which a type no longer works for a program. */
export interface Break {
  /** The steps from the compared type to what broke, such as `.open`, `(options)` and `.cwd`. */
  path: readonly string[];
  problem: string;
  /** The released member that holds it, which many paths may lead to. */
  origin?: string;
}

export function broken(problem: string): Break[] {
  return [{ path: [], problem }];
}

export function under(step: string, breaks: readonly Break[], origin?: string): Break[] {
  return breaks.map((each) => ({ ...each, path: [step, ...each.path], origin: each.origin ?? origin }));
}

/** Each break once, by its shortest path. */
export function distinct(breaks: readonly Break[]): Break[] {
  const shortest = new Map<string, Break>();
  for (const each of breaks) {
    const key = `${each.origin ?? each.path.join("")} ${each.problem}`;
    if (each.path.length < (shortest.get(key)?.path.length ?? Number.POSITIVE_INFINITY)) shortest.set(key, each);
  }
  return [...shortest.values()];
}
