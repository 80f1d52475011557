export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value) / middle.length;
}

export function percentile(values: readonly number[], percent: number): number {
  return Float64Array.from(values).sort()[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;
}

/** How many milliseconds `work` takes. */
export async function time(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The clock that scripted agents stamp their updates with. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** Does `work` for each number below `count`, a few at a time, as a start of hundreds at once would starve them all. */
export async function several<Result>(count: number, work: (index: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  const worker = async (): Promise<void> => {
    for (let index = next++; index < count; index = next++) results[index] = await work(index);
  };
  await Promise.all([worker(), worker(), worker()]);
  return results;
}
