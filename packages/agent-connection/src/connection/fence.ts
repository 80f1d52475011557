import type { EventFrame } from "./event-frames.js";

/** Frames that one fence holds. */
export const MAX_HELD_FRAMES: number = 128;
/** The structural weight that one fence holds: the bytes of each string and key, and a little for each value. */
export const MAX_HELD_WEIGHT_BYTES: number = 256 * 1024;
const VALUE_WEIGHT_BYTES = 8;

/** Frames that wait for a commit. They are one value with their weight, so the two can only be reset together. */
export interface Fence {
  readonly frames: readonly EventFrame[];
  readonly weightBytes: number;
}

export const EMPTY_FENCE: Fence = { frames: [], weightBytes: 0 };

/** The fence with one more frame, or nothing if that frame does not fit. */
export function hold(fence: Fence, frame: EventFrame): Fence | undefined {
  if (fence.frames.length >= MAX_HELD_FRAMES) return undefined;
  const weightBytes = fence.weightBytes + weigh(frame, MAX_HELD_WEIGHT_BYTES - fence.weightBytes);
  return weightBytes > MAX_HELD_WEIGHT_BYTES ? undefined : { frames: [...fence.frames, frame], weightBytes };
}

/**
 * A value's weight, or `Infinity` if it passes the budget or is not plain data. Each value costs something before
 * it is visited, so the budget also bounds the work and ends any cycle.
 */
export function weigh(root: unknown, budgetBytes: number): number {
  const unvisited = [root];
  let weightBytes = VALUE_WEIGHT_BYTES;
  while (unvisited.length > 0 && weightBytes <= budgetBytes) {
    const value = unvisited.pop();
    if (typeof value === "string") weightBytes += value.length > budgetBytes ? value.length : Buffer.byteLength(value);
    else if (isContainer(value)) {
      if (Array.isArray(value) && value.length * VALUE_WEIGHT_BYTES > budgetBytes) return Number.POSITIVE_INFINITY;
      for (const key in value) {
        const property = Object.getOwnPropertyDescriptor(value, key);
        weightBytes += VALUE_WEIGHT_BYTES + Buffer.byteLength(key);
        if (!property || !("value" in property) || weightBytes > budgetBytes) return Number.POSITIVE_INFINITY;
        unvisited.push(property.value);
      }
    } else if (value !== null && !Number.isFinite(value) && typeof value !== "boolean") {
      return Number.POSITIVE_INFINITY;
    }
  }
  return weightBytes > budgetBytes ? Number.POSITIVE_INFINITY : weightBytes;
}

function isContainer(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}
