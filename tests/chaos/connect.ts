import { fileURLToPath } from "node:url";
import { connect, type HoldfastClient } from "@holdfast/agent-connection";

export const CLI: string = fileURLToPath(new URL("../../apps/cli/dist/holdfast.js", import.meta.url));

/** A client that starts this checkout's daemon whenever the home has none. */
export function connectTo(home: string): Promise<HoldfastClient> {
  const { PATH, LD_LIBRARY_PATH } = process.env;
  return connect({ home, start: true, bin: [process.execPath, CLI], env: { PATH, LD_LIBRARY_PATH } });
}
