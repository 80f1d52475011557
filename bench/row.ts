import type { Series } from "./report.js";

/** One run of one contender. */
export interface Sample {
  /** In the row's unit. */
  value: number;
  /** How many of the expected things arrived. */
  arrived: number;
  /** Whether each came once and in its place. */
  isInOrder: boolean;
  /** What else it measured, by a column's title. */
  figures?: Record<string, number>;
}

/** One way to do a row's work. */
export interface Contender {
  name: string;
  /** What another's tool loses is shown, and does not fail the run. */
  isPeer?: boolean;
  /** The name of the contender that does the same work with the last release. */
  comparedWith?: string;
  /** It sits out larger sizes, which would take it too long. */
  maxSize?: number;
  /** Does the work once. Whatever it sets up is not timed, and is gone when it returns. */
  run(size: number): Promise<Sample>;
}

/** One piece of work. Each file in `rows/` exports one as `row`, and the file's name is the row's. */
export interface Row {
  title: string;
  /** What a sample's value counts. Less is better. */
  unit: string;
  /** Smallest first. */
  sizes: number[];
  /** How many runs a size gets, if not five. */
  rounds?: number;
  /** The first is the baseline for the ratios. */
  contenders: Contender[];
  /** Its own table, in place of the usual one. */
  render?(all: Series[]): string;
}
