import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { addonPath } from "./sqlite.js";

/**
 * Runs `body`, the source of a function of `DatabaseSync` and `args`, and gives its result. It is for one statement
 * that reads the whole store: that cannot be interrupted on a thread, and would keep the daemon from exiting.
 */
export async function runInProcess<Result>(body: string, args: string[], signal: AbortSignal): Promise<Result> {
  const source = `
    const [addonPath, ...args] = process.argv.slice(1);
    try {
      const { DatabaseSync } = require(addonPath);
      console.log(JSON.stringify({ result: (() => { ${body} })() }));
    } catch ({ message, errcode }) {
      console.log(JSON.stringify({ error: { message, errcode } }));
    }`;
  signal.throwIfAborted();
  const child = spawn(process.execPath, ["-e", source, addonPath(), ...args], {
    cwd: "/",
    env: {},
    stdio: ["ignore", "pipe", "ignore"],
    signal,
    killSignal: "SIGKILL",
  });
  await once(child, "spawn");
  const [output, [code, endedBy]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (code !== 0) throw new Error(`Its process ended with ${endedBy ?? code}.`);
  const { result, error } = JSON.parse(output) as { result: Result; error?: object };
  if (error) throw Object.assign(new Error(), error);
  return result;
}
