import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { listProcesses, pollUntil, signalIfRunning } from "../processes.js";
import { AgentDirectory, type AgentRecord, promptText } from "./directory.js";
import type { ScriptedAgentOptions } from "./script.js";

/**
 * An ACP agent that does as its prompts' scripts say. Every process that its command starts shares one record, one
 * set of gates and one store of sessions. Its only enumerable fields are `command` and `args`, so it can be given
 * wherever an agent's command is wanted.
 */
export interface ScriptedAgent extends AsyncDisposable {
  readonly command: string;
  readonly args: readonly string[];
  /** The command and its arguments, quoted for `--agent`. */
  readonly commandLine: string;
  /** The file that holds {@link ScriptedAgent.records}, one JSON object on each line. */
  readonly recordPath: string;
  /** Replaces all its options. `ignores` is read at each start, and the others at each request. */
  configure(options: ScriptedAgentOptions): void;
  /** The agent's own record of each start, message, gate and grandchild so far. */
  records(): AgentRecord[];
  /** The pid of each start so far. */
  starts(): number[];
  /** The text of each prompt that it has received. */
  prompts(): string[];
  /** Resolves with the first record, past or future, that matches. Rejects if the agent is disposed of first. */
  waitFor(matches: (record: AgentRecord) => boolean): Promise<AgentRecord>;
  /** Resolves, with the process's pid, once the agent has come to the gate. */
  reached(gate: string): Promise<number>;
  /** Opens the gate for good, whether or not the agent has come to it. */
  open(gate: string): void;
  /** Kills its processes that still run, and removes its files. */
  dispose(): Promise<void>;
}

/** Makes a scripted agent. No process runs until something runs its command. */
export function scriptedAgent(options: ScriptedAgentOptions = {}): ScriptedAgent {
  return new AgentHandle(options);
}

class AgentHandle implements ScriptedAgent {
  readonly command: string = process.execPath;
  readonly args: readonly string[];
  readonly #directory = new AgentDirectory(mkdtempSync(join(tmpdir(), "holdfast-agent-")));
  #isDisposed = false;

  constructor(options: ScriptedAgentOptions) {
    // This module is built into `index.js`, which lies beside the program.
    this.args = [fileURLToPath(new URL("scripted-agent.js", import.meta.url)), this.#directory.path];
    this.configure(options);
  }

  get commandLine(): string {
    const quote = (word: string): string =>
      /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
    return [this.command, ...this.args].map(quote).join(" ");
  }

  get recordPath(): string {
    return this.#directory.recordPath;
  }

  configure(options: ScriptedAgentOptions): void {
    this.#directory.options = options;
  }

  records(): AgentRecord[] {
    return this.#directory.records();
  }

  starts(): number[] {
    return this.records().flatMap((record) => (record.type === "start" ? [record.pid] : []));
  }

  prompts(): string[] {
    return this.records().flatMap((record) =>
      record.type === "received" && record.message.method === "session/prompt" ? [promptText(record.message)] : [],
    );
  }

  async waitFor(matches: (record: AgentRecord) => boolean): Promise<AgentRecord> {
    let found: AgentRecord | undefined;
    await pollUntil(() => {
      found = this.records().find(matches);
      return found !== undefined || this.#isDisposed;
    });
    if (!found) throw new Error("The scripted agent was disposed of before it made the awaited record.");
    return found;
  }

  async reached(gate: string): Promise<number> {
    return (await this.waitFor((record) => record.type === "gate" && record.name === gate)).pid;
  }

  open(gate: string): void {
    this.#directory.openGate(gate);
  }

  async dispose(): Promise<void> {
    this.#isDisposed = true;
    await pollUntil(() => {
      // A recorded pid may be another process's by now, so its command line must agree.
      const recorded = new Set(this.records().map(({ pid }) => pid));
      const ours = listProcesses().filter(
        (row) => recorded.has(row.pid) && row.commandLine.includes(this.#directory.path),
      );
      for (const { pid } of ours) signalIfRunning(pid, "SIGKILL");
      return ours.length === 0;
    });
    rmSync(this.#directory.path, { recursive: true, force: true, maxRetries: 3 });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}
