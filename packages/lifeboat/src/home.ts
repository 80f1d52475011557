import * as fs from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Failure, messageOf } from "./failure.js";
import { ownerOf, tryLock } from "./lock.js";
import { restrictToHome } from "./processes.js";
import { EMPTY_STATE, type State } from "./state.js";

const LOCK_WAIT_MS = 30_000;
const LOCK_POLL_MS = 5;

/** The lifeboat's files in a home: `lifeboat/` and `releases/`. It never opens the store. */
export class Home {
  readonly path: string;

  constructor(given: string | undefined) {
    const { HOLDFAST_HOME, XDG_STATE_HOME = "" } = process.env;
    const state = isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(homedir(), ".local", "state");
    this.path = resolve(given || HOLDFAST_HOME || join(state, "holdfast"));
    restrictToHome(this.path);
  }

  lifeboatPath(...names: string[]): string {
    return join(this.path, "lifeboat", ...names);
  }

  release(name: string): string {
    return join(this.path, "releases", name);
  }

  /** Makes the directories, and goes into the home: a socket's path may be too long unless it is relative. */
  enter(): void {
    for (const path of [this.lifeboatPath("evidence"), this.release("."), join(this.path, "run")]) {
      fs.mkdirSync(path, { recursive: true, mode: 0o700 });
    }
    process.chdir(this.path);
  }

  read(): State {
    const path = this.lifeboatPath("state.json");
    if (!fs.existsSync(path)) return EMPTY_STATE;
    try {
      const state = JSON.parse(fs.readFileSync(path, "utf8")) as State;
      if (state.format !== EMPTY_STATE.format) throw new Error("it is of another format");
      return state;
    } catch (error) {
      throw new Failure(
        "state_unreadable",
        `${path} cannot be read: ${messageOf(error)}. Install a newer lifeboat, or move the file aside and deploy again.`,
      );
    }
  }

  /** Call this only inside {@link Home.locked}. */
  write(state: State): State {
    const next = { ...state, revision: state.revision + 1 };
    writeSynced(this.lifeboatPath("state.json"), `${JSON.stringify(next, null, 2)}\n`);
    this.link(next.current);
    return next;
  }

  linked(): string | null {
    const link = this.release("current");
    return fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() ? fs.readlinkSync(link) : null;
  }

  /** `releases/current` is what clients start when there is no lifeboat to defer to. */
  link(release: string | null): void {
    if (this.linked() === release) return;
    const [link, draft] = [this.release("current"), this.release(".current")];
    fs.rmSync(release === null ? link : draft, { force: true });
    if (release !== null) {
      fs.symlinkSync(release, draft);
      fs.renameSync(draft, link);
    }
    sync(dirname(link));
  }

  /** Runs `work` on the latest state, while no other lifeboat process can write or act. */
  async locked<Result>(work: (state: State) => Result | Promise<Result>): Promise<Result> {
    const directory = this.lifeboatPath("locks", "state");
    for (const deadline = performance.now() + LOCK_WAIT_MS; performance.now() < deadline; await delay(LOCK_POLL_MS)) {
      const release = tryLock(directory);
      if (!release) continue;
      try {
        return await work(this.read());
      } finally {
        release();
      }
    }
    throw new Failure(
      "lifeboat_stuck",
      `Another lifeboat process (pid ${ownerOf(directory)?.pid}) is stuck. Kill it, which is safe, and try again.`,
    );
  }
}

export function writeSynced(path: string, content: string | Buffer, mode = 0o600): void {
  const draft = `${path}.new`;
  fs.writeFileSync(draft, content, { mode, flush: true });
  fs.renameSync(draft, path);
  sync(dirname(path));
}

export function sync(path: string): void {
  const file = fs.openSync(path, "r");
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}
