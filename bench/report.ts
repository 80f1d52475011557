import type { Row, Sample } from "./row.js";

/** Every run of one contender at one size. */
export interface Series {
  contender: string;
  size: number;
  samples: Sample[];
}

export function isWhole({ size, samples }: Series): boolean {
  return samples.every(({ arrived, isInOrder }) => arrived === size && isInOrder);
}

/** A Markdown table. `all` is ordered by size, and then as the row's contenders are. */
export function renderTable({ unit }: Row, all: Series[]): string {
  const header = ["Size", "Through", `Median ${unit}`, "Spread", "Ratio", "Growth", "Arrived", "In order"];
  const lines = all.map((series, index) => {
    const values = series.samples.map(({ value }) => value);
    const baseline = all.find(({ size }) => size === series.size) ?? series;
    const smaller = all.slice(0, index).findLast(({ contender }) => contender === series.contender);
    const growth = smaller && median(series) / median(smaller) / (series.size / smaller.size);
    return [
      format(series.size, 0),
      series.contender,
      format(median(series), 1),
      `${format(Math.min(...values), 1)} to ${format(Math.max(...values), 1)}`,
      format(median(series) / median(baseline), 2),
      growth === undefined ? "" : format(growth, 2),
      format(Math.min(...series.samples.map(({ arrived }) => arrived)), 0),
      series.samples.every(({ isInOrder }) => isInOrder) ? "yes" : "NO",
    ];
  });
  const widths = header.map((title, column) =>
    Math.max(title.length, ...lines.map((line) => line[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => "-".repeat(width)), ...lines]
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function median({ samples }: Series): number {
  const values = samples.map(({ value }) => value).sort((a, b) => a - b);
  const middle = values.slice((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value) / middle.length;
}

function format(value: number, decimals: number): string {
  return value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}
