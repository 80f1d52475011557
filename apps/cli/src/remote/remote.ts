import { connect, type HoldfastClient } from "@holdfast/agent-connection";
import type { Options } from "../command-line/options.js";
import { CliError, describeFailure, EXIT } from "../failure.js";
import type { Output } from "../output/output.js";
import { shellQuote, withFlags } from "../output/text.js";
import { remoteProgram, sshCommand, sshEnvironment } from "./ssh.js";

const MAX_STDERR_LENGTH = 4096;
const LINK_CODES = /^(bridge_failed|recovery_failed|connection_lost|hello_timeout|invalid_daemon_frame)$/;
/** The failures whose cause ssh or the bridge has written to stderr. */
const BRIDGE_CODES =
  /^(daemon_(not_running|start_|program_)|store_|home_unusable$|internal_error$|incompatible_daemon$|connect_)/;

/** ssh ignores Ctrl-C, and is ended when this process exits, but not when a signal kills it. */
function exitUnlessHandled(): void {
  if (process.listenerCount("SIGINT") === 1) process.exit(EXIT.interrupted);
}

/** Another machine, reached through the user's ssh. */
export class Remote {
  /** The end of ssh's and the bridge's stderr. */
  #stderrTail = "";
  #lossReported = false;

  constructor(
    readonly host: string,
    readonly options: Options,
    readonly output: Output,
  ) {}

  connect(start: boolean): Promise<HoldfastClient> {
    const command = sshCommand(this.host, this.options, start);
    const onStderr = (text: string): void => {
      this.#stderrTail = (this.#stderrTail + text).slice(-MAX_STDERR_LENGTH);
    };
    process.off("SIGINT", exitUnlessHandled).on("SIGINT", exitUnlessHandled);
    return connect({
      env: sshEnvironment(),
      bridge: { command, onStderr, onRetry: () => this.#reportLoss(), onRecovered: () => this.#reportRecovery() },
    });
  }

  /** Adds the host and ssh's stderr to a failure on the way there. For any other failure it gives nothing. */
  explain(error: unknown): CliError | undefined {
    const failure = describeFailure(error);
    if (!LINK_CODES.test(failure.code) && !BRIDGE_CODES.test(failure.code)) return undefined;
    const detail = [`Host: ${this.host}`, ...this.#lines()].join("\n");
    if (!LINK_CODES.test(failure.code)) return failure.with({ detail });
    const message = failure.code === "bridge_failed" ? `Could not reach holdfast on ${this.host}.` : failure.message;
    return new CliError(failure.code, message, failure.context).with({ detail, next: this.#nextStep() });
  }

  /** Points the commands that `text` suggests at this host. As they stand, they would act on a local namesake. */
  address(text: string, takesHost: (command: string) => boolean): string {
    const flags = (["host", "remote-bin", "remote-home"] as const).flatMap((name) => {
      const value = name === "host" ? this.host : this.options[name];
      return value === undefined ? [] : [`--${name}${value.startsWith("-") ? "=" : " "}${shellQuote(value)}`];
    });
    return withFlags(text, flags.join(" "), takesHost);
  }

  #nextStep(): string {
    if (/\bssh: (command )?not found/.test(this.#stderrTail))
      return "Install OpenSSH's client, so that ssh is on PATH.";
    if (this.#stderrTail.includes("Unknown command: bridge")) return `Install a newer holdfast on ${this.host}.`;
    const check = `Check that this works: ssh ${shellQuote(this.host)} ${shellQuote(`${remoteProgram(this.options)} version`)}`;
    if (!/not found|no such file|unknown command/i.test(this.#stderrTail)) return check;
    return `Install holdfast and Node on ${this.host}, or give the program's path there with --remote-bin.\n${check}`;
  }

  /** Each once, as every try says the same. */
  #lines(): string[] {
    return [...new Set(this.#stderrTail.split(/\r?\n/).reverse())].filter(Boolean).reverse();
  }

  #reportLoss(): void {
    if (this.#lossReported) return;
    this.#lossReported = true;
    const notice = `Lost the link to ${this.host}. Its sessions go on. Trying again.`;
    this.output.note([notice, ...this.#lines().slice(-1)].join("\n"));
  }

  #reportRecovery(): void {
    if (!this.#lossReported) return;
    this.#lossReported = false;
    this.#stderrTail = "";
    this.output.note(`The link to ${this.host} is back.`);
  }
}
