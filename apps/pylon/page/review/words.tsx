import type { ReactNode } from "react";
import { visible } from "../diff/hunks.js";

const MAX_NAMED = 100;

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="line-counts">
      <span className="plus">+{added}</span> <span className="minus">−{removed}</span>
    </span>
  );
}

export function PathList({ paths, total = paths.length }: { paths: string[]; total?: number }): ReactNode {
  const named = paths.slice(0, MAX_NAMED);
  if (total === 0) return null;
  return (
    <ul className="path-list">
      {named.map((path, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two names that are not UTF-8 can read the same
        <li key={index}>{visible(path)}</li>
      ))}
      {total > named.length && <li>and {count(total - named.length, "more file")}</li>}
    </ul>
  );
}
