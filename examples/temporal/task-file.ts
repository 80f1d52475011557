import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";

/** The list is one workflow's input, and the outcomes are its result. Temporal takes 2 MB of each. */
const MAX_TASKS = 1000;
const MAX_BYTES = 1_000_000;

/** Each line that is not blank is a task. */
export function readTasks(file: string): string[] {
  const bytes = readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error(`${file} is not UTF-8 text. Save it as UTF-8.`);
  const lines = new TextDecoder().decode(bytes).split(/[\r\n]+/);
  const tasks = lines.map((line) => line.trim()).filter(Boolean);
  if (tasks.length === 0) throw new Error(`${file} has no tasks. Write one on each line.`);
  if (tasks.length > MAX_TASKS || Buffer.byteLength(JSON.stringify(tasks)) > MAX_BYTES) {
    throw new Error(`${file} has more than ${MAX_TASKS} tasks, or more than 1 MB of them. Split it.`);
  }
  return tasks;
}
