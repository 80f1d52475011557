import { connect, type HoldfastClient } from "@holdfast/agent-connection";
import { type CliError, describeFailure } from "../failure.js";
import type { Options } from "../options.js";
import type { Output } from "../output.js";
import { shellQuote } from "../text.js";
import { sshCommand, sshEnvironment } from "./ssh.js";

const MAX_WORDS_LENGTH = 4096;
const OF_LINK = /^(bridge_failed|recovery_failed|connection_lost|hello_timeout|invalid_daemon_frame)$/;
/** The failures whose cause ssh or the bridge has put into words. */
const OF_BRIDGE = /^(daemon_(not_running|start_|program_)|store_|home_unusable$|internal_error$|incompatible_daemon$)/;

/** Another machine, reached through the user's ssh. */
export class Remote {
  /** The end of what ssh and the bridge have said. */
  #words = "";
  #toldOfLoss = false;

  constructor(
    readonly host: string,
    readonly options: Options,
    readonly output: Output,
  ) {}

  connect(start: boolean): Promise<HoldfastClient> {
    const command = sshCommand(this.host, this.options, start);
    const onStderr = (text: string): void => {
      this.#words = (this.#words + text).slice(-MAX_WORDS_LENGTH);
    };
    return connect({ env: sshEnvironment(), bridge: { command, onStderr, onRetry: () => this.#tellOfLoss() } });
  }

  /** Adds the host and ssh's own words to a failure on the way there. For any other failure it gives nothing. */
  explain(error: unknown): CliError | undefined {
    const failure = describeFailure(error);
    if (!OF_LINK.test(failure.code) && !OF_BRIDGE.test(failure.code)) return undefined;
    const detail = [`Host: ${this.host}`, ...this.#lines()].join("\n");
    const next = `Check that this works: ssh ${shellQuote(this.host)} ${shellQuote(this.options["remote-bin"] ?? "holdfast")} version
If the program is not on that PATH, name it with --remote-bin.`;
    return failure.with({ detail, next: OF_LINK.test(failure.code) ? next : undefined });
  }

  /** Points the commands that `text` suggests at this host. As they stand, they would act on a local namesake. */
  address(text: string): string {
    const flags = (["host", "remote-bin", "remote-home"] as const).flatMap((name) => {
      const value = name === "host" ? this.host : this.options[name];
      return value === undefined ? [] : [`--${name}${value.startsWith("-") ? "=" : " "}${shellQuote(value)}`];
    });
    return text.replace(/: holdfast (?=[a-z])/g, () => `: holdfast ${flags.join(" ")} `);
  }

  /** Each once, as every try says the same. */
  #lines(): string[] {
    return [...new Set(this.#words.split(/\r?\n/).reverse())].filter(Boolean).reverse();
  }

  #tellOfLoss(): void {
    if (this.#toldOfLoss) return;
    this.#toldOfLoss = true;
    const notice = `Lost the link to ${this.host}. Its sessions go on. Trying again.`;
    this.output.note([notice, ...this.#lines().slice(-1)].join("\n"));
  }
}
