import type { Context } from "../context.js";

export async function run({ home, output }: Context): Promise<number> {
  // The client that started this daemon leaves after one line.
  output.outliveReader();
  // The built command is CommonJS, which can load an ES module only in this way.
  const { runDaemon } = await import("@holdfast/daemon");
  return runDaemon({ home, json: output.json });
}
