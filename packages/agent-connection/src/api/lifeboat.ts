import { createConnection } from "node:net";
import { dirname, join } from "node:path";

/** A lifeboat that says nothing for this long counts as dead. */
const ANSWER_TIMEOUT_MS = 2000;

/** What the home's lifeboat is doing about the daemon: changing its release, restarting it, or nothing. */
export async function lifeboatActivity(daemonSocket: string): Promise<"switching" | "keeping" | undefined> {
  const paths = ["run", "change"].map((role) => join(dirname(daemonSocket), `lifeboat-${role}.sock`));
  const words = await Promise.all(paths.map(wordFrom));
  return (["switching", "keeping"] as const).find((activity) => words.includes(activity));
}

function wordFrom(path: string): Promise<string> {
  return new Promise((resolve) => {
    let word = "";
    const socket = createConnection({ path }).setEncoding("utf8");
    socket.setTimeout(ANSWER_TIMEOUT_MS, () => socket.destroy()).on("error", () => {});
    socket
      .on("close", () => resolve(word.trim()))
      .on("data", (text: string) => {
        word = (word + text).slice(0, 100);
      });
  });
}
