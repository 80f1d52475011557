import type {
  AgentCommand,
  AgentStartupParams,
  ApprovalPolicy,
  McpServer,
  NotifyCommand,
  PermissionRules,
} from "@holdfast/protocol";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Whose config is read, and for which machine. */
export interface ConfigContext {
  /** Holdfast's home, where consent is stored. */
  home: string;
  /** The client's environment. It locates the user's config, fills in `${NAME}` and gives `PATH`. */
  env: Environment;
  /** Which config files are read. The default, `all`, is the user's and the project's. */
  files?: "all" | "user" | "none";
  /** Set if agents run on another machine, which gets no project's config, variable or MCP server from this one. */
  remote?: { host: string; resolvePath(path: string): string };
  /** Receives what the user should know, but which stops nothing. */
  onWarning?(message: string): void;
}

/** The built-in agents, with the config files laid over them. */
export interface Config {
  defaults: Defaults;
  agents: ReadonlyMap<string, AgentDefinition>;
  /** From the project's file. */
  worktree?: WorktreeSetup;
  /** The user's config file, or where it would be. */
  userFile: { path: string; exists: boolean };
}

/** What a new worktree gets. */
export interface WorktreeSetup {
  /** Files, directories or globs, from the checkout's root. */
  copy?: string[];
  /** A shell command, to be run in the worktree's root. */
  setup?: string;
}

/** What a new session gets unless its client chooses otherwise. */
export interface Defaults {
  agent?: string;
  approve?: ApprovalPolicy;
  /** The rules of all config files together. */
  permissions?: PermissionRules;
  /** The absolute path of a file of MCP servers. */
  mcpConfig?: string;
  /** It runs in the directory of the file that names it. */
  notify?: NotifyCommand;
  parkAfterMs?: number;
  startTimeoutMs?: number;
}

/** What an agent's name stands for. */
export interface AgentDefinition extends AgentStartupParams {
  command: string;
  args: readonly string[];
  /** Each value is expanded on demand, as it may name a variable that only some terminals have. */
  env: ReadonlyMap<string, () => string>;
  unset: readonly string[];
  /** The modes and options of its new sessions. */
  settings: Readonly<Record<string, string>>;
  /** The ACP auth method to use when it answers that it needs a login. */
  authMethod?: string;
  /** The last file that changed it. */
  file?: string;
}

/** What starts an agent, as options of the SDK's `open`. An `agent` of `null` is the shell agent. */
export interface Launch extends AgentStartupParams {
  agent?: AgentCommand | null;
  env?: Record<string, string>;
  settings?: Record<string, string>;
  mcpServers?: readonly McpServer[];
  mcpSource?: string;
}

/** A file that the user has consented to. */
export interface TrustedFile {
  file: string;
  /** What the file may do, in lines for the user to read. */
  allows: string[];
}
