import { once } from "node:events";
import { chmodSync, type FSWatcher, rmSync, watch } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { basename, dirname } from "node:path";
import { type Home, inodeOf } from "../home.js";
import { report } from "../report.js";

/** Whoever deletes the whole home needs a moment to finish, and must not find a new socket in the way. */
const SETTLE_MS = 100;
/** How often the socket is checked if the system has no watches left, or the last try to listen failed. */
const POLL_MS = 1000;

/** Listens on the home's socket, and again whenever that file is deleted: with the lock held, no other daemon could. */
export class Listener {
  readonly #home: Home;
  readonly #accept: (socket: Socket) => void;
  #server: Server | undefined;
  #inode: number | undefined;
  #watcher: FSWatcher | undefined;
  #check: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(home: Home, accept: (socket: Socket) => void) {
    this.#home = home;
    this.#accept = accept;
  }

  /** The home's lock is held, so any socket that is there was left by a daemon that died. */
  async listen(): Promise<void> {
    const { socketPath } = this.#home;
    rmSync(socketPath, { force: true });
    const server = createServer(this.#accept);
    this.#server = server;
    await once(server.listen({ path: socketPath, backlog: 4096 }), "listening");
    chmodSync(socketPath, 0o600);
    server.on("error", (error) => report("Could not accept a client", error));
    this.#inode = inodeOf(socketPath);
    this.#watch();
  }

  /** The clients that are connected stay so. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#check);
    this.#watcher?.close();
    // Closing unlinks the path, which in a home that was replaced may be another daemon's.
    if (this.#home.isOurs()) this.#server?.close();
    else this.#server?.unref();
  }

  #watch(): void {
    const { socketPath } = this.#home;
    this.#watcher?.close();
    this.#watcher = undefined;
    if (this.#isClosed) return;
    try {
      const onChange = (_event: string, name: string | null): void => {
        if (name === null || name === basename(socketPath) || name === "run") this.#scheduleCheck(SETTLE_MS);
      };
      this.#watcher = watch(dirname(socketPath), { persistent: false }, onChange).on("error", () => {});
    } catch {
      this.#scheduleCheck(POLL_MS);
    }
  }

  #scheduleCheck(delayMs: number): void {
    clearTimeout(this.#check);
    this.#check = setTimeout(() => void this.#restore(), delayMs).unref();
  }

  async #restore(): Promise<void> {
    if (this.#isClosed || !this.#home.isOurs()) return;
    if (this.#inode !== undefined && inodeOf(this.#home.socketPath) === this.#inode) {
      if (!this.#watcher) this.#watch();
      return;
    }
    this.#inode = undefined;
    this.#server?.close();
    try {
      this.#home.restoreRunDirectory();
      await this.listen();
      report("The daemon's socket was deleted, and it listens again");
    } catch {
      this.#scheduleCheck(POLL_MS);
    }
  }
}
