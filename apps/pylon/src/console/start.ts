import type * as sdk from "@holdfast/agent-connection";

/** An agent that the page offers by name. */
export interface AgentListing {
  name: string;
  /** Why it cannot run now, such as its install command. */
  problem?: string;
}

/** What a user asked for on the page. */
export interface NewSession {
  /** A listed name or a command line. If it is empty, it is that of `source`, or else the default. */
  agent: string;
  /** An absolute path. */
  cwd: string;
  /** The session whose work it takes over. */
  source?: sdk.SessionStatus;
  /** It is to have a git worktree of its own. */
  worktree?: Pick<sdk.WorktreeOptions, "base">;
  /** Rules beside those that it gets by default. */
  permissions?: sdk.PermissionRules;
}

/** What a new session in some directory gets unasked. The page shows it, and `openOptions` applies it. */
export interface SessionDefaults {
  /** The name or command line of its agent. */
  agent?: string;
  approve?: sdk.ApprovalPolicy;
  permissions?: sdk.PermissionRules;
  /** What is copied to a worktree and run there. */
  worktree?: Pick<sdk.WorktreeOptions, "copy" | "setup">;
}

/** What {@link startConsole} takes. The functions let an app bring its own agents and settings. */
export interface ConsoleOptions {
  /** The default, 0, is a free one. */
  port?: number;
  /** The default is `HOLDFAST_SOCKET`, else the home's socket. */
  socketPath?: string;
  /** Called when the daemon has died, or when the user asks for one after a stop. Without it, the console waits. */
  startDaemon?(): Promise<unknown>;
  /** The default is the shell agent alone. */
  agents?(): Promise<AgentListing[]>;
  /** Without it, the page shows the shell agent, no rules and the policy `ask`. */
  defaults?(cwd: string): Promise<SessionDefaults>;
  /** The default reads `agent` as a command line. What it throws is shown. */
  openOptions?(request: NewSession): Promise<sdk.OpenOptions>;
  /** What a session's agent needs to start, beside this process's environment. */
  launchOptions?(status: sdk.SessionStatus): Promise<sdk.LaunchOptions>;
}

/** A console that listens on loopback. */
export interface PylonConsole extends AsyncDisposable {
  /** It holds the secret: whoever has it can run commands. */
  readonly url: string;
  /** Sessions and their turns go on. */
  close(): Promise<void>;
}

/** Serves the web console. Its code is loaded only now. */
export async function startConsole(options: ConsoleOptions = {}): Promise<PylonConsole> {
  return (await import("./server.js")).serve(options);
}
