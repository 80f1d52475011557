import { median } from "./numbers.js";
import type { Row, Sample } from "./row.js";

/** The current build may take 10% longer than the last release. */
const MAX_RATIO_TO_RELEASE = 1.1;

/** Every run of one contender at one size. */
export interface Series {
  contender: string;
  isPeer?: boolean;
  size: number;
  samples: Sample[];
}

export function isWhole({ size, samples, isPeer }: Series): boolean {
  return isPeer || samples.every(({ arrived, isInOrder }) => arrived === size && isInOrder);
}

/** A Markdown table. `all` is ordered by size, and then as the row's contenders are. */
export function renderTable({ unit }: Row, all: Series[]): string {
  const more = [...new Set(all.flatMap(({ samples }) => Object.keys(samples[0]?.figures ?? {})))];
  const header = ["Size", "Through", `Median ${unit}`, "Spread", "Ratio", "Growth", ...more, "Arrived", "In order"];
  const lines = all.map((series, index) => {
    const values = series.samples.map(({ value }) => value);
    const baseline = all.find(({ size }) => size === series.size) ?? series;
    const smaller = all.slice(0, index).findLast(({ contender }) => contender === series.contender);
    const growth = smaller && middleOf(series) / middleOf(smaller) / (series.size / smaller.size);
    return [
      format(series.size, 0),
      series.contender,
      format(middleOf(series)),
      `${format(Math.min(...values))} to ${format(Math.max(...values))}`,
      format(middleOf(series) / middleOf(baseline), 2),
      growth === undefined ? "" : format(growth, 2),
      ...more.map((title) => {
        const figures = series.samples.flatMap((sample) => sample.figures?.[title] ?? []);
        return figures.length === 0 ? "" : format(median(figures));
      }),
      format(Math.min(...series.samples.map(({ arrived }) => arrived)), 0),
      series.samples.every(({ isInOrder }) => isInOrder) ? "yes" : "NO",
    ];
  });
  return markdownTable(header, lines);
}

/** A Markdown table of the current build against the last release, if the row runs both. */
export function renderComparison({ contenders }: Row, all: Series[]): string | undefined {
  const target = `At most ${format(MAX_RATIO_TO_RELEASE, 2)}`;
  const lines = all.flatMap((current) => {
    const { comparedWith } = contenders.find(({ name }) => name === current.contender) ?? {};
    const released = all.find(({ contender, size }) => contender === comparedWith && size === current.size);
    if (!released) return [];
    const ratio = middleOf(current) / middleOf(released);
    const byRound = current.samples.map(({ value }, round) => value / (released.samples[round] as Sample).value);
    return [
      [
        format(current.size, 0),
        current.contender,
        released.contender,
        format(ratio, 3),
        `${format(Math.min(...byRound), 2)} to ${format(Math.max(...byRound), 2)}`,
        ratio <= MAX_RATIO_TO_RELEASE ? "yes" : "NO",
      ],
    ];
  });
  if (lines.length === 0) return undefined;
  return markdownTable(["Size", "Through", "Against", "Ratio", "By round", target], lines);
}

export function markdownTable(header: string[], lines: string[][]): string {
  const widths = header.map((title, column) =>
    Math.max(title.length, ...lines.map((line) => line[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => "-".repeat(width)), ...lines]
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function middleOf({ samples }: Series): number {
  return median(samples.map(({ value }) => value));
}

export function format(value: number, decimals: number = value < 10 ? 2 : value < 100 ? 1 : 0): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}
