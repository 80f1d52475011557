/** The `aged` row's table: a line for each figure, beside its target. */
import { median } from "../numbers.js";
import { format, markdownTable, type Series } from "../report.js";

/** `of` gives another figure of the same run, and `smallest` is this one at the smallest size, if that is another. */
type Check = (value: number, of: (title: string) => number, smallest: number | undefined) => boolean | undefined;

const TARGETS: [title: RegExp, target: string, check: Check][] = [
  [/, stall ms$/, "under 50", (value) => value < 50],
  [
    /^(status|wait|prompt|chat), ms$/,
    "within 20% of the smallest size",
    (value, _of, smallest) => (smallest === undefined ? undefined : value <= smallest * 1.2),
  ],
  [/^start, ms$/, "at most twice a new home's", (value, of) => value <= 2 * of("start of a new home, ms")],
  [/^search, ms$/, "under 200", (value) => value < 200],
  [/^store once idle/, "smaller", (value, of) => value < of("store at first, MiB")],
  [/^store at last/, "smaller again", (value, of) => value < of("store once idle, MiB")],
  [
    /^repeated output of 120/,
    "about twice that of 60 KB",
    (value, of) => value < 2.5 * of("repeated output of 60 KB, MiB"),
  ],
  [/^prompt of 32 MiB/, "under 200", (value) => value < 200],
];

/** `current` names the contender that is held to the targets, at its largest size. */
export function renderTargets(all: Series[], current: string): string {
  const figure = ({ samples }: Series, title: string): number | undefined => {
    const values = samples.flatMap(({ figures }) => figures?.[title] ?? []);
    return values.length === 0 ? undefined : median(values);
  };
  const ours = all.filter(({ contender }) => contender === current);
  const largest = ours.at(-1) as Series;
  const titles = new Set(all.flatMap(({ samples }) => samples.flatMap(({ figures }) => Object.keys(figures ?? {}))));
  const lines = [...titles].map((title) => {
    const [, target = "", check] = TARGETS.find(([pattern]) => pattern.test(title)) ?? [];
    const value = figure(largest, title);
    const smallest = ours.length > 1 ? figure(ours[0] as Series, title) : undefined;
    const isMet =
      value === undefined ? undefined : check?.(value, (other) => figure(largest, other) ?? Number.NaN, smallest);
    const cells = all.map((series) => figure(series, title)).map((each) => (each === undefined ? "" : format(each)));
    return [title, ...cells, target, isMet === undefined ? "" : isMet ? "yes" : "NO"];
  });
  const columns = all.map(({ contender, size }) => `${contender}, ${format(size, 0)}`);
  return markdownTable(["Work", ...columns, "Target", "Met"], lines);
}
