import type { Context } from "../context.js";
import { run as report } from "./daemon-start.js";

export async function run(context: Context): Promise<void> {
  await context.connect({ start: false });
  await report(context);
}
