import { spawn } from "node:child_process";
import { once } from "node:events";

/** How long a chat takes from its process's start until it has drawn `lastWords`. util-linux's `script` is its terminal. */
export async function timeChat(command: readonly string[], lastWords: string, limitMs: number): Promise<number> {
  const line = command.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
  const startedAt = performance.now();
  const terminal = spawn("script", ["-qc", `stty cols 100 rows 30; exec ${line}`, "/dev/null"], {
    env: { PATH: process.env.PATH, TERM: "xterm-256color" },
    timeout: limitMs,
    killSignal: "SIGKILL",
  });
  let shown = "";
  let drawnAt: number | undefined;
  terminal.stdout.setEncoding("utf8").on("data", (text: string) => {
    shown += text;
    if (drawnAt !== undefined || !shown.includes(lastWords)) return;
    drawnAt = performance.now();
    // The chat ends with its terminal.
    terminal.kill("SIGKILL");
  });
  await once(terminal, "close");
  if (drawnAt === undefined) throw new Error(`The chat did not show its end. ${shown.slice(-200)}`);
  return drawnAt - startedAt;
}
