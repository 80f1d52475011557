import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import {
  type AgentContext,
  type CancelNotification,
  type InitializeRequest,
  type InitializeResponse,
  type ListSessionsRequest,
  type ListSessionsResponse,
  type McpServer,
  type NewSessionRequest,
  type NewSessionResponse,
  PROTOCOL_VERSION,
  RequestError,
  type ResumeSessionRequest,
} from "@agentclientprotocol/sdk";
import type { HoldfastClient, LaunchOptions, SessionStatus } from "@holdfast/agent-connection";
import manifest from "../../../package.json" with { type: "json" };
import type { Context } from "../../context.js";
import { explain } from "../../explain.js";
import { CliError, describeFailure } from "../../failure.js";
import { connectForPrompt, connectUnderContract } from "../../lifecycle/contract.js";
import { untrustedFolderWarning } from "../../sessions/folder-trust.js";
import { launchOptions } from "../../sessions/launch.js";
import { openSettings } from "../../sessions/open-options.js";
import { worktreeNote } from "../../sessions/worktree-notes.js";
import { EditorContext } from "./context.js";
import { Editor } from "./editor.js";
import { requestError } from "./errors.js";
import { listSessions } from "./list.js";
import { reachableServers, refusedTransport, usesTransport } from "./mcp-servers.js";
import { applyGivenPermissions } from "./permissions.js";
import type { Settings } from "./settings.js";
import { assertAcceptsPrompts, Thread } from "./thread.js";

const NAME_STEM_LENGTH = 24;

/** An editor's requests, as calls of the SDK. ACP's session id is the session's `activeSessionId`. */
export class Front {
  readonly #context: Context;
  readonly #threads = new Map<string, Thread>();
  #showsForms = false;
  #connecting: Promise<unknown> = Promise.resolve();

  constructor(context: Context) {
    this.#context = context;
  }

  initialize({ clientCapabilities }: InitializeRequest): InitializeResponse {
    this.#showsForms = Boolean(clientCapabilities?.elicitation?.form);
    return {
      protocolVersion: PROTOCOL_VERSION,
      agentInfo: { name: "holdfast", title: "Holdfast", version: manifest.version },
      authMethods: [],
      agentCapabilities: {
        loadSession: true,
        // What the agent takes is known only once it runs, and a prompt with anything else is refused then.
        promptCapabilities: { image: true, audio: true, embeddedContext: true },
        mcpCapabilities: { http: true, sse: true },
        // No `close`: it must cancel the turn, and editors send it for a thread that is merely out of sight.
        sessionCapabilities: { list: {}, resume: {} },
      },
    };
  }

  /** `unsupported` has the transports that the agent has turned out not to offer. */
  create(params: NewSessionRequest, peer: AgentContext, unsupported: string[] = []): Promise<NewSessionResponse> {
    const { cwd, mcpServers } = params;
    return this.#answer(cwd, async (context) => {
      const settings = await openSettings(context, cwd);
      const { reachable, notes } = reachableServers(mcpServers, unsupported);
      const launch = withServers(settings, reachable);
      const client = await this.#connect(connectUnderContract);
      const session = await client.open({ ...settings, ...launch, name: newName(cwd) });
      await session.dispose();
      // The editor wants the agent's modes now, and a login is better asked for before the user has typed.
      const status = await client.restartSession(session, launch).catch(async (error: unknown) => {
        const { name, state, failure: cause } = await client.sessionStatus(session);
        const transport = refusedTransport(cause);
        if (transport && state === "new" && reachable.some((server) => usesTransport(server, transport))) {
          await client.removeSession(session);
          return transport;
        }
        const next = state === "new" ? "No session was kept. Correct the cause, and begin another thread." : undefined;
        context.subject = name ?? session.activeSessionId;
        const described = describeFailure(error);
        const failure = await explain(described.with({ next }), this.#connected(context));
        if (state === "new") await client.removeSession(session).catch(() => {});
        context.subject = undefined;
        throw failure;
      });
      if (typeof status === "string") return this.create(params, peer, [...unsupported, status]);
      const untrusted = untrustedFolderWarning(context.config.env, { ...settings, ...launch });
      const thread = this.#threadOf(client, status, peer);
      return {
        sessionId: status.activeSessionId,
        ...(await thread.open(launch, "unseen", notes.concat(untrusted ?? [], worktreeNote(context, session) ?? []))),
      };
    });
  }

  /** Loads or resumes. It starts no agent: the next prompt restores a parked one. */
  reopen(params: ResumeSessionRequest, peer: AgentContext, { replay }: { replay: boolean }): Promise<Settings> {
    const { sessionId, cwd, mcpServers = [] } = params;
    return this.#answer(cwd, async (context) => {
      context.subject = sessionId;
      const client = await this.#connect((shared) => connectForPrompt(shared, sessionId));
      const found = await client.sessionStatus(sessionId);
      context.subject = found.name ?? sessionId;
      assertAcceptsPrompts(found);
      await applyGivenPermissions(context, client, found);
      const { reachable, notes } = reachableServers(mcpServers, found.mcp?.unsupportedTransports);
      const launch = withServers(await launchOptions(context, found), reachable);
      const past = replay ? "all" : this.#threads.has(sessionId) ? "unseen" : "none";
      return this.#threadOf(client, found, peer).open(launch, past, notes);
    });
  }

  list({ cwd, cursor }: ListSessionsRequest): Promise<ListSessionsResponse> {
    return this.#answer(cwd ?? undefined, async (context) => {
      if (cwd && context.options.agent !== undefined && !existsSync(cwd)) return { sessions: [] };
      const agent =
        context.options.agent === undefined ? undefined : (await openSettings(context, cwd ?? undefined)).agent;
      return listSessions(await this.#connect((shared) => shared.connect()), { cwd, cursor, agent });
    });
  }

  withThread<Result>({ sessionId }: { sessionId: string }, work: (thread: Thread) => Promise<Result>): Promise<Result> {
    return this.#answer(undefined, (context) => {
      const thread = this.#threads.get(sessionId);
      if (!thread) throw new CliError("invalid_params", "This editor has not opened the session. Load it first.");
      context.subject = thread.name;
      return work(thread);
    });
  }

  cancel({ sessionId }: CancelNotification): void {
    this.#threads.get(sessionId)?.prompts.cancel();
  }

  #threadOf(client: HoldfastClient, status: SessionStatus, peer: AgentContext): Thread {
    const { activeSessionId } = status;
    const thread =
      this.#threads.get(activeSessionId) ??
      new Thread(client, status, new Editor(peer, activeSessionId, this.#showsForms));
    this.#threads.set(activeSessionId, thread);
    return thread;
  }

  /** One at a time, so that requests which overlap share one client. */
  #connect(how: (shared: Context) => Promise<HoldfastClient>): Promise<HoldfastClient> {
    const client = this.#connecting.then(() => how(this.#context));
    this.#connecting = client.catch(() => {});
    return client;
  }

  /** Requests overlap, so each has a context of its own, for the session that explains its failure. */
  async #answer<Result>(cwd: string | undefined, work: (context: Context) => Promise<Result>): Promise<Result> {
    const context = new EditorContext(this.#context);
    try {
      if (cwd !== undefined && !isAbsolute(cwd)) {
        throw new CliError("invalid_params", `cwd must be an absolute path, not: ${cwd}`);
      }
      return await work(context);
    } catch (error) {
      if (error instanceof RequestError) throw error;
      const failure = await explain(describeFailure(error), this.#connected(context));
      throw requestError(
        failure.code === "directory_not_found" ? failure.with({ detail: `Directory: ${cwd}` }) : failure,
      );
    }
  }

  #connected(context: Context): Context {
    context.client = this.#context.client;
    return context;
  }
}

/** The editor's servers join the user's own, and win where a name is the same. */
function withServers({ env, configFiles, mcpServers: own }: LaunchOptions, given: readonly McpServer[]): LaunchOptions {
  const mcpServers = [...(own ?? []).filter(({ name }) => !given.some((server) => server.name === name)), ...given];
  return { env, configFiles, ...((own || given.length > 0) && { mcpServers }) };
}

/** A name to type in a terminal. */
function newName(cwd: string): string {
  const stem = basename(cwd).replace(/\W+/g, "-").slice(0, NAME_STEM_LENGTH).replace(/^-|-$/g, "");
  return `${stem || "editor"}-${randomBytes(4).toString("hex")}`;
}
