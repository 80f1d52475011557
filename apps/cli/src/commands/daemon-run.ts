import { runDaemon } from "@holdfast/daemon";
import type { Context } from "../context.js";

export function run({ home, output }: Context): Promise<number> {
  // The client that started this daemon leaves after one line.
  output.outliveReader();
  return runDaemon({ home, json: output.json });
}
