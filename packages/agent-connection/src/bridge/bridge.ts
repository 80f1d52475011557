import { posix } from "node:path";
import { type DaemonClient, DaemonCommandError, type DaemonConnector } from "@holdfast/daemon-client";
import { isDaemonErrorCode } from "@holdfast/protocol";
import { ConnectError, isConnectErrorCode } from "../api/errors.js";
import type { DaemonTarget } from "../api/target.js";
import { untilClosed } from "../api/until-closed.js";
import { type BridgeHello, isDelayMs } from "./frames.js";
import { openBridge } from "./transport.js";
import type { BridgeOptions } from "./types.js";

/** Time for someone to type a password, and for a daemon to start. */
const OPEN_TIMEOUT_MS = 90_000;
const DEFAULT_RECONNECT_TIMEOUT_MS = 300_000;
const FIRST_RETRY_DELAY_MS = 250;
/** Servers ban clients that connect too often. */
const MAX_RETRY_DELAY_MS = 10_000;

/** A target whose environment is empty, so that no part of this process's can be sent. `env` is the program's alone. */
export function bridgeTarget(options: BridgeOptions, env: NodeJS.ProcessEnv = process.env): DaemonTarget {
  const { command, keepAliveMs = 1, reconnectTimeoutMs = 1 } = options;
  if (!Array.isArray(command) || !command[0] || ![keepAliveMs, reconnectTimeoutMs].every(isDelayMs)) {
    throw new ConnectError("invalid_bridge");
  }
  return { home: "", socketPath: "", foreign: true, env: {}, bridge: new Bridge(options, env) };
}

/** The near end of the bridges that all of one client's sockets go through. */
export class Bridge {
  readonly reconnectTimeoutMs: number;
  readonly connector: DaemonConnector;
  readonly #options: BridgeOptions;
  /** The latest. Without one, no link was ever made. */
  #hello: BridgeHello | undefined;
  #refusal: string | undefined;

  constructor(options: BridgeOptions, env: NodeJS.ProcessEnv) {
    this.#options = options;
    this.reconnectTimeoutMs = options.reconnectTimeoutMs ?? DEFAULT_RECONNECT_TIMEOUT_MS;
    this.connector = ({ onOpen, onData, onEnd }) =>
      openBridge(options, env, {
        onData,
        onEnd,
        onHello: (hello) => {
          this.#hello = hello;
          onOpen();
        },
        onRefusal: (code) => {
          this.#refusal = code;
        },
      });
  }

  /** `directory` as an absolute path on the far side. */
  resolve(directory = "."): string {
    const { cwd = "/", userHome = "/" } = this.#hello ?? {};
    return posix.resolve(
      cwd,
      directory.replace(/^~(?=\/|$)/, () => userHome),
    );
  }

  /** Opens the client's transport. Only a link that has worked before is tried again. */
  async open(client: DaemonClient): Promise<void> {
    const deadline = performance.now() + this.reconnectTimeoutMs;
    for (let delayMs = FIRST_RETRY_DELAY_MS; ; delayMs = Math.min(delayMs * 2, MAX_RETRY_DELAY_MS)) {
      this.#refusal = undefined;
      try {
        await client.connect(OPEN_TIMEOUT_MS);
        return delayMs > FIRST_RETRY_DELAY_MS ? this.#options.onRecovered?.() : undefined;
      } catch (error) {
        if (client.isClosed) throw error;
      }
      if (this.#refusal !== undefined) throw refusalError(this.#refusal);
      const leftMs = deadline - performance.now();
      if (!this.#hello || leftMs <= 0) throw new ConnectError("bridge_failed");
      const backoff = untilClosed(client, Math.min(delayMs, leftMs));
      this.#options.onRetry?.();
      await backoff;
    }
  }
}

function refusalError(code: string): Error {
  if (isDaemonErrorCode(code)) return new DaemonCommandError({ code });
  return new ConnectError(isConnectErrorCode(code) ? code : "bridge_failed");
}
