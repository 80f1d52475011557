import { type Build, importDirectory, withLastRelease } from "../builds.js";
import { median } from "../numbers.js";
import { run } from "../processes.js";
import type { Row, Sample } from "../row.js";

const PROGRAM = `const at = performance.now();
const sdk = await import("@holdfast/agent-connection");
const ms = performance.now() - at;
if (sdk.connect) console.log(ms);`;

async function timeImports(build: Build, size: number): Promise<Sample> {
  const cwd = await importDirectory(build);
  const times: number[] = [];
  for (let count = 0; count < size; count++)
    await run([process.execPath, "--input-type=module", "-e", PROGRAM], {
      cwd,
      onText: (ms) => times.push(Number(ms)),
    });
  return { value: median(times), arrived: times.length, isInOrder: true };
}

export const row: Row = {
  title: "Importing the SDK, in a new process",
  unit: "ms",
  sizes: [7],
  contenders: withLastRelease((build) => ({ name: `${build.name}'s SDK`, run: (size) => timeImports(build, size) })),
};
