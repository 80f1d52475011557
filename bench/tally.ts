import { now } from "./numbers.js";

/** Checks the text of a `stream` step as it arrives, and keeps none of it. */
export class NumberedTally {
  arrived = 0;
  isInOrder = true;
  #rest = "";

  readonly take = (piece: string): void => {
    const text = this.#rest + piece;
    let start = 0;
    for (; start + 8 <= text.length; start += 8) {
      this.isInOrder &&= Number(text.slice(start, start + 7)) === this.arrived;
      this.arrived++;
    }
    this.#rest = text.slice(start);
  };
}

/** The same for a `timestamps` step, with each update's delay. */
export class StampedTally {
  arrived = 0;
  isInOrder = true;
  /** When the latest update was sent. */
  sentAt = 0;
  readonly delays: number[] = [];

  readonly take = (line: string): void => {
    const [index, sentAt] = line.split(" ").map(Number) as [number, number];
    this.isInOrder &&= index === this.arrived++;
    this.sentAt = sentAt;
    this.delays.push(now() - sentAt);
  };
}
