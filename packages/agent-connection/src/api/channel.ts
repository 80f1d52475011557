import { type CommandOf, DaemonClient, DaemonClientError, type ResultOf } from "@holdfast/daemon-client";
import { type CommandType, traitsOf } from "@holdfast/protocol";
import { reviveDaemon } from "./ensure-daemon.js";
import { CapabilityError, ConnectError, hasCode } from "./errors.js";
import { lifeboatActivity } from "./lifeboat.js";
import { socketComesBack } from "./missing-socket.js";
import type { DaemonTarget } from "./target.js";

/** A command that ends every daemon that takes it must not start them for ever. */
const MAX_ATTEMPTS = 10;
/** After these, another daemon may answer. A shutdown is deliberate, so it is not among them. */
export const DAEMON_GONE: readonly string[] = ["connection_lost", "daemon_updating", "not_connected"];

/** One socket whose commands carry on across a daemon's death: it finds the next, and resends with the same ids. */
export class Channel {
  readonly client: DaemonClient;
  #connecting: Promise<void> | undefined;

  constructor(
    readonly target: DaemonTarget,
    readonly start: boolean,
  ) {
    this.client = new DaemonClient(target.bridge?.connector ?? target.socketPath);
  }

  /** Connects, unless it is connected. A client that never had a daemon does not wait for someone to start one. */
  connect(): Promise<void> {
    if (this.client.hello) return Promise.resolve();
    this.#connecting ??= this.#connect(this.client.transportGeneration === 0).finally(() => {
      this.#connecting = undefined;
    });
    return this.#connecting;
  }

  /** Resolves once a daemon listens again. */
  revive(): Promise<void> {
    if (this.target.bridge) return this.target.bridge.open(this.client);
    return reviveDaemon(this.target, this.start, () => !this.client.isClosed);
  }

  /** Sends the command to a daemon that offers `capability`, by default the command's own, and gives its result. */
  async call<Type extends CommandType>(
    command: CommandOf<Type>,
    capability: string | null = traitsOf(command.type).capability,
  ): Promise<ResultOf<Type>> {
    const prepared = this.client.prepare(command);
    for (let attempt = 1; ; attempt++) {
      await this.connect();
      try {
        if (capability) this.requireOffer(capability);
        return await this.client.call(prepared);
      } catch (error) {
        if (attempt === MAX_ATTEMPTS || !hasCode(error, ...DAEMON_GONE)) throw error;
      }
    }
  }

  requireOffer(capability: string): void {
    if (!this.client.hello) throw new DaemonClientError("not_connected");
    if (!this.client.supportsServerCapability(capability)) throw new CapabilityError([capability]);
  }

  close(): void {
    this.client.close();
  }

  async #connect(first: boolean): Promise<void> {
    const mayStart = this.start && !this.target.foreign;
    const { bridge } = this.target;
    await bridge?.open(this.client);
    for (let attempt = 1; ; attempt++) {
      try {
        await this.client.connect();
        await this.client.waitForHello();
        return;
      } catch (error) {
        this.client.resetTransportForReconnect();
        // No work was given to a daemon that shut down before its hello, so starting the next undoes nobody's stop.
        if (attempt === MAX_ATTEMPTS || !hasCode(error, "connect_failed", "daemon_shutdown", ...DAEMON_GONE))
          throw error;
        if (first && !mayStart && !bridge && (await lifeboatActivity(this.target.socketPath)) !== "switching") {
          if (attempt === 1 && (await socketComesBack(this.target.socketPath))) continue;
          throw isAbsence(error) ? new ConnectError("daemon_not_running") : error;
        }
      }
      await this.revive();
    }
  }
}

function isAbsence(error: Error): boolean {
  return error instanceof DaemonClientError && ["ENOENT", "ECONNREFUSED", undefined].includes(error.systemCode);
}
