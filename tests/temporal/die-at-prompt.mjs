// Loaded into a worker. While the file DIE_AT_PROMPT exists, the daemon's first reply to a prompt kills the worker, so
// the prompt is taken and Temporal never hears of it. A kill from outside would seldom land in so short a time.
import { existsSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";

const trap = process.env.DIE_AT_PROMPT;
const { write } = Socket.prototype;

Socket.prototype.write = function (chunk, ...rest) {
  if (String(chunk).includes("script:") && existsSync(trap)) {
    this.prependOnceListener("data", () => {
      writeFileSync(trap, chunk);
      process.kill(process.pid, "SIGKILL");
    });
  }
  return write.call(this, chunk, ...rest);
};
