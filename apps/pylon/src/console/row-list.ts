import type { Row } from "./wire.js";

/** The order of a transcript. An item's key is a number that grows through the log. */
export function compareRows(one: Row, other: Row): number {
  return Number(one.key) - Number(other.key) || (one.piece ?? 0) - (other.piece ?? 0);
}

export function rowId({ key, piece = 0 }: Row): string {
  return `${key}/${piece}`;
}

/** The latest version of each row, in order. The server and the page each keep one. */
export class RowList {
  readonly #rows = new Map<string, Row>();
  #sorted: Row[] | undefined;

  get size(): number {
    return this.#rows.size;
  }

  /** The same array until a row changes. */
  get sorted(): readonly Row[] {
    this.#sorted ??= [...this.#rows.values()].sort(compareRows);
    return this.#sorted;
  }

  put(row: Row): void {
    this.#rows.set(rowId(row), row);
    this.#sorted = undefined;
  }
}
