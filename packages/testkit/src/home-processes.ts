import { realpathSync } from "node:fs";
import { listProcesses, type ProcessRow, signalIfRunning } from "./processes.js";

/** The processes that serve one home, found by their command lines, so that it does not matter who started them. */
export class HomeProcesses {
  readonly #paths: Set<string>;
  /** The agents' process groups that were seen, which may outlive their holders. */
  #groups = new Set<number>();
  /** Those of the last look. A process loses its command line as it begins to exit, before it has ended. */
  #seen = new Set<number>();

  constructor(home: string) {
    this.#paths = new Set([home]);
  }

  daemons(rows: ProcessRow[] = listProcesses()): number[] {
    return this.#matching(rows, /daemon(\.js| run)( |$)/, (path) => ` --home ${path} `);
  }

  /** The daemons, the holders, and everything in the agents' groups. */
  all(): number[] {
    const rows = listProcesses();
    const holders = this.#matching(rows, /holder\.cjs /, (path) => ` ${path}/`);
    const isAgents = ({ pid, parent, group }: ProcessRow): boolean =>
      this.#groups.has(group) || (pid === group && holders.includes(parent));
    this.#groups = new Set(rows.filter(isAgents).map(({ group }) => group));
    const members = rows.filter(({ group }) => this.#groups.has(group)).map(({ pid }) => pid);
    const exiting = rows.filter(({ pid, commandLine }) => commandLine === "" && this.#seen.has(pid));
    this.#seen = new Set([...this.daemons(rows), ...holders, ...members, ...exiting.map(({ pid }) => pid)]);
    return [...this.#seen];
  }

  /** Sends SIGKILL to all, and says whether there were any. */
  killAll(): boolean {
    const pids = this.all();
    for (const pid of pids) signalIfRunning(pid, "SIGKILL");
    return pids.length > 0;
  }

  #matching(rows: ProcessRow[], program: RegExp, mention: (path: string) => string): number[] {
    try {
      for (const path of [...this.#paths]) this.#paths.add(realpathSync.native(path));
    } catch {
      // The home is not there yet, or no longer.
    }
    const mentions = [...this.#paths].map(mention);
    return rows
      .filter(({ commandLine }) => program.test(commandLine) && mentions.some((it) => `${commandLine} `.includes(it)))
      .map(({ pid }) => pid);
  }
}
