import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { connect, type DaemonOptions, type HoldfastClient, resolveHome } from "@holdfast/agent-connection";
import { type ConfigContext, realDirectory } from "@holdfast/config";
import type { Options } from "./command-line/options.js";
import { parseDurationMs } from "./command-line/values.js";
import { type Executable, howToReplace, resolveExecutable } from "./executable.js";
import { CliError, describeFailure } from "./failure.js";
import type { Output } from "./output/output.js";
import type { Results } from "./output/results.js";
import type { Remote } from "./remote/remote.js";
import { sessionName } from "./session-name.js";
import { waitOnly } from "./waiting.js";

/** What a command works with. `Own` has the values of the options that only it takes. */
export class Context<Own = unknown> {
  /** The session that the command is about, once it is known: a failure is explained from its status. */
  subject: string | undefined;
  /** The client, once there is one. */
  client: HoldfastClient | undefined;
  /** With `--host`, the machine that the daemon and the agents are on. */
  remote: Remote | undefined;
  /** How long it took to reach that machine, which counts towards `--timeout`. */
  reachedInMs = 0;
  /** With `--format result`, what prints the results. */
  results: Results | undefined;
  /** With `--ephemeral`, the home that stands in for the user's in all but consent. */
  temporary: { home: string; env: NodeJS.ProcessEnv; remove(): Promise<void> } | undefined;

  constructor(
    readonly command: string,
    readonly options: Options & Own,
    readonly args: readonly string[],
    readonly output: Output,
    readonly programUrl: string,
  ) {}

  get home(): string {
    return this.temporary?.home ?? resolveHome(this.options.home);
  }

  get programPath(): string {
    return fileURLToPath(this.programUrl);
  }

  get executable(): Executable {
    return resolveExecutable(this.home, this.programPath);
  }

  /** The SDK resolves the program in the same order, anew for each start, as a release may change under a long command. */
  get daemonOptions(): DaemonOptions {
    const { home = this.options.home, env } = this.temporary ?? {};
    return { home, env, fallbackBin: [process.execPath, this.programPath] };
  }

  /** What `@holdfast/config` needs to know of the command. */
  get config(): ConfigContext {
    const { host, "no-project": noProject } = this.options;
    return {
      home: resolveHome(this.options.home),
      env: process.env,
      files: noProject ? "user" : "all",
      remote: host === undefined ? undefined : { host, resolvePath: (path) => this.directory(path) },
      onWarning: (message) => this.output.note(message),
    };
  }

  /** Points the command at its `--host`. A session's directory and default name come from there, so it connects at once. */
  async reachHost(takesHost: (command: string) => boolean): Promise<void> {
    const { host } = this.options;
    if (host === undefined || host.includes(",")) return;
    const remote = new (await import("./remote/remote.js")).Remote(host, this.options, this.output);
    this.remote = remote;
    this.output.addressHints = (text) => remote.address(text, takesHost);
    // These choose for themselves whether a daemon is started.
    if (/^(ls|daemon .*)$/.test(this.command)) return;
    const began = performance.now();
    await waitOnly(() => this.connect(), {
      timeoutMs: parseDurationMs("timeout", this.options.timeout),
      next: () => `${host} has not answered, and nothing was sent.`,
    });
    this.reachedInMs = performance.now() - began;
  }

  /** `given`, or else the current directory, as an absolute path on the machine where agents run. */
  directory(given?: string): string {
    return this.client?.remotePath(given) ?? (given === undefined ? currentDirectory() : resolve(given));
  }

  /** That of `--cwd`, or else the current one. */
  get sessionDirectory(): string {
    const { cwd, host } = this.options;
    return cwd === undefined || host !== undefined ? this.directory(cwd) : realDirectory(this.directory(cwd));
  }

  /** The name of the session that the command line gives, or else of the directory's own. */
  sessionName(given: string | undefined): string {
    this.subject = sessionName(given, () => this.sessionDirectory);
    return this.subject;
  }

  async connect({ start = true } = {}): Promise<HoldfastClient> {
    this.client ??= await (this.remote?.connect(start) ?? this.#connectHere(start));
    return this.client;
  }

  #connectHere(start: boolean): Promise<HoldfastClient> {
    return connect({ ...this.daemonOptions, start }).catch((error: unknown) => {
      const failure = describeFailure(error);
      if (failure.code !== "daemon_program_not_found" || this.executable.isSelf) throw error;
      throw failure.with({ next: howToReplace(this.executable.source) });
    });
  }

  async dispose(): Promise<void> {
    await this.client?.dispose();
    await this.temporary?.remove();
  }
}

function currentDirectory(): string {
  try {
    return process.cwd();
  } catch {
    throw new CliError("directory_not_found", "The current directory no longer exists. Change to one that does.");
  }
}
