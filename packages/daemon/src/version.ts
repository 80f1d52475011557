import { createRequire } from "node:module";

/** The installed package's version. */
export const VERSION: string = (createRequire(import.meta.url)("@holdfast/daemon/package.json") as { version: string })
  .version;
