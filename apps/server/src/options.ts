import type {
  ApprovalPolicy,
  ConnectOptions,
  LaunchOptions,
  OpenOptions,
  PermissionRules,
  SessionStatus,
} from "@holdfast/agent-connection";

/** The body of `POST /v1/sessions`. */
export interface SessionRequest {
  name?: string;
  cwd?: string;
  agent?: string;
  model?: string;
  mode?: string;
  approve?: ApprovalPolicy;
  permissions?: PermissionRules;
  worktree?: boolean;
}

/** What {@link startServer} takes. A {@link ServerError} from one of the functions is the request's answer. */
export interface ServerOptions {
  /** The default, 0, is a free one. */
  port?: number;
  /** Keeps the token across restarts. It is made if it is missing. Without it, the token is new. */
  tokenFile?: string;
  /** Values of `Host` beside loopback's own, such as a proxy's name. */
  allowedHosts?: readonly string[];
  /** The origins whose pages may call it. */
  allowedOrigins?: readonly string[];
  /** The way to the daemon. */
  daemon?: ConnectOptions;
  /** Resolves a request's agent and defaults. */
  openOptions(request: SessionRequest): Promise<OpenOptions>;
  /** Called before a prompt or a restart, for what the session's agent needs to start. */
  launchOptions(status: SessionStatus): Promise<LaunchOptions>;
}

/** A server that listens on loopback. */
export interface HttpServer {
  readonly url: string;
  /** Whoever has it can run commands as this user. */
  readonly token: string;
  /** Sessions and their turns go on. */
  close(): Promise<void>;
}
