// Runs a command. The first time that the client's bytes hold a word, it delivers them and drops all that comes back.
import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";

const [word, lostFile, command, ...args] = process.argv.slice(2);
const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
child.stdout.pipe(process.stdout);
child.on("close", () => process.exit());
process.stdin.pipe(child.stdin);
process.stdin.on("data", (bytes) => {
  if (!bytes.includes(word) || existsSync(lostFile)) return;
  writeFileSync(lostFile, "");
  child.stdout.unpipe();
  child.stdout.on("data", (answer) => answer.includes('"response"') && process.exit()).resume();
});
