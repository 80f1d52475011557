import { join } from "node:path";
import { installFromNpm } from "../../tools/outside-programs.js";

/** The tests' own install. No other OpenCode is ever run. */
export const opencode = () => join(installFromNpm("opencode-ai", "1.19.5"), ".bin/opencode");

export function setup() {
  opencode();
}
