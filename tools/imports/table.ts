/** How a package may use another. */
export type Access =
  | "code"
  /** Only imports that compile to nothing. */
  | "types"
  /** Only to find the path of its `./program`. */
  | "program-path"
  /** As code only under `src/commands`, so that no other command pays for loading it. */
  | "commands"
  /** As code, but the app that installs this package chooses the version. */
  | "peer";

/** Stands for all of Node's built-in modules. */
export const NODE = "node:*";

const ACP = "@agentclientprotocol/sdk";
const SDK = "@holdfast/agent-connection";
const AGENTS = "@holdfast/agents";
const CONFIG = "@holdfast/config";
const FEATURES = "@holdfast/sdk-features";
const PROTOCOL = "@holdfast/protocol";
const TRANSCRIPT = "@holdfast/transcript";

/** What each package's source may import and its manifest depend on. All else is refused. */
export const IMPORT_TABLE: Record<string, Record<string, Access> | "anything"> = {
  "packages/sdk-features": {},
  "packages/protocol": { [NODE]: "code", [ACP]: "types" },
  "packages/transcript": { [PROTOCOL]: "types" },
  "packages/daemon-client": { [NODE]: "code", [PROTOCOL]: "code" },
  "packages/agents": {},
  "packages/permissions": { [AGENTS]: "types", unbash: "code" },
  "packages/config": {
    [NODE]: "code",
    [AGENTS]: "code",
    [PROTOCOL]: "types",
    "@holdfast/permissions": "code",
    "jsonc-parser": "code",
    "smol-toml": "code",
  },
  "packages/agent-connection": {
    [AGENTS]: "code",
    [CONFIG]: "code",
    [NODE]: "code",
    [FEATURES]: "code",
    [PROTOCOL]: "code",
    [TRANSCRIPT]: "code",
    "@holdfast/daemon-client": "code",
  },
  "packages/store": { [NODE]: "code", [PROTOCOL]: "code", "@photostructure/sqlite": "code" },
  "packages/holder": { [NODE]: "code", "fs-native-extensions": "code" },
  "packages/workspace": { [NODE]: "code" },
  "packages/daemon": {
    [NODE]: "code",
    [PROTOCOL]: "code",
    [ACP]: "types",
    [TRANSCRIPT]: "code",
    "@holdfast/agents": "code",
    "@holdfast/permissions": "code",
    "@holdfast/store": "code",
    "@holdfast/holder": "code",
    "@holdfast/workspace": "code",
    "@holdfast/shell-agent": "program-path",
  },
  "packages/shell-agent": { [NODE]: "code", [ACP]: "code", zod: "code" },
  "packages/lifeboat": { [NODE]: "code" },
  "packages/temporal": {
    [NODE]: "code",
    [SDK]: "code",
    [TRANSCRIPT]: "code",
    "@holdfast/holder": "code",
    "@temporalio/activity": "peer",
    "@temporalio/envconfig": "peer",
    "@temporalio/worker": "peer",
    "@temporalio/workflow": "peer",
  },
  "packages/testkit": "anything",
  "apps/cli": {
    [NODE]: "code",
    [AGENTS]: "code",
    [CONFIG]: "code",
    [SDK]: "code",
    [TRANSCRIPT]: "code",
    diff: "code",
    "jsonc-parser": "code",
    // The bundled config package loads it.
    "smol-toml": "code",
    [ACP]: "commands",
    zod: "commands",
    "@holdfast/daemon": "commands",
    "@holdfast/pylon": "commands",
    "@holdfast/server": "commands",
  },
  "apps/server": { [NODE]: "code", [SDK]: "code", hono: "code", "@hono/node-server": "code", zod: "code" },
  "apps/pylon": {
    [NODE]: "code",
    [FEATURES]: "code",
    [SDK]: "peer",
    [TRANSCRIPT]: "code",
    hono: "code",
    "@hono/node-server": "code",
    ws: "code",
    zod: "code",
  },
  "apps/comet": { [NODE]: "code", [FEATURES]: "code", [SDK]: "peer" },
};

/** The only sources that may import a computed name. */
export const LOADS_ITS_OWN_COPY: readonly string[] = ["packages/lifeboat/src/own-copy.ts"];
