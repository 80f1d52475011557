import type { ServeBridgeOptions } from "./types.js";

export type { ServeBridgeOptions } from "./types.js";

/** The far end of a bridge: carries one client's wire to this machine's daemon, and resolves when either has left. */
export async function serveBridge(options: ServeBridgeOptions): Promise<void> {
  await (await import("./serve.js")).serve(options);
}
