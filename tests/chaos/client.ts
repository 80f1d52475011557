// A client's process: `client.ts ROOT SEED SESSION...`. It prints one byte for each turn that it sees complete.
import { scratchAt } from "./scratch.js";
import { User } from "./user.js";

const [root = "", seed, ...names] = process.argv.slice(2);
// It must not go on starting daemons once the run is gone.
process.stdin.on("end", () => process.exit(1)).resume();
const onTurn = (): void => void process.stdout.write(".");
await Promise.all(names.map((name) => new User(scratchAt(root), name, Number(seed), onTurn).run()));
process.exit(0);
