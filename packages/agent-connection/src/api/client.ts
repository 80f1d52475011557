import { DaemonClientError } from "@holdfast/daemon-client";
import {
  type Checkpoint,
  type DaemonProblem,
  type DaemonStatus,
  type DiscardResult,
  EXTERNAL_OUTCOMES,
  type FeedEvent,
  type Handover,
  type LatestKind,
  type LogRecord,
  type MergeResult,
  PERMISSION_RULES,
  type PermissionAnswer,
  type PermissionRules,
  type ProviderEvent,
  type ProviderReceipt,
  type PruneResult,
  type RuleExplanation,
  type RuleSubject,
  SESSION_CONTROL,
  SESSION_OVERVIEW,
  type SearchResult,
  type SessionFilter,
  type SessionRoute,
  type SessionStatus,
  type UndoResult,
  type UnknownChanges,
} from "@holdfast/protocol";
import type { TranscriptItem, TranscriptOptions } from "@holdfast/transcript";
import type { BridgeOptions } from "../bridge/types.js";
import { givenRules } from "../connection/given-rules.js";
import { Attachment } from "./attachment.js";
import { Channel, DAEMON_GONE } from "./channel.js";
import { type Diff, readDiff } from "./diff.js";
import { hasCode } from "./errors.js";
import { type LaunchOptions, overlayOf } from "./launch-options.js";
import { listSessions } from "./list-sessions.js";
import { type AttachOptions, type Found, identify, type NamedAgentOptions, type OpenOptions, openOn } from "./open.js";
import type { PastTurn } from "./past-turn.js";
import { follow, type ReadLogOptions, readPast } from "./read-log.js";
import { AttachedSession, type Session } from "./session.js";
import { launchOf } from "./session-launch.js";
import { type DaemonOptions, launchEnvOf, resolveTarget } from "./target.js";
import { Transcripts } from "./transcripts.js";
import { untilClosed } from "./until-closed.js";
import { type WatchOptions, watchFeed } from "./watch.js";

// What only these methods give is exported here, so that a new method needs no other file of the SDK.
export type {
  DaemonProblem,
  DaemonStatus,
  DiscardResult,
  FeedEvent,
  FeedSession,
  FeedState,
  MergeResult,
  Milestone,
  MilestoneEvent,
  ProviderReceipt,
  PruneResult,
  RuleExplanation,
  RuleSubject,
  SearchMatch,
  SearchResult,
  SessionFilter,
  UndoneFile,
  UndoObstacle,
  UndoResult,
} from "@holdfast/protocol";

/** How long a daemon that agreed to stop gets to close our socket. */
const STOP_TIMEOUT_MS = 10_000;

/** What {@link connect} takes. */
export interface ConnectOptions extends DaemonOptions {
  /** Start the home's daemon whenever none runs, now or later. */
  start?: boolean;
  /** Go through a bridge, whose command then says which daemon, and whether to start it. `env` is for that command alone. */
  bridge?: BridgeOptions;
}

/** A session: its name or `activeSessionId`, or anything that has an `activeSessionId`, such as its status. */
export type SessionRef = string | { readonly activeSessionId: string };

/** What {@link HoldfastClient.undo} takes. */
export interface UndoOptions {
  /** Counted from 1. By default the last turn whose changes stand, or with `redo` the last that was undone. */
  turn?: number;
  /** Go on past the obstacles that are `forcible`. */
  force?: boolean;
  /** Bring back what an undo replaced. */
  redo?: boolean;
  /** Change nothing, and say what would happen. */
  dryRun?: boolean;
}

/**
 * A client of one daemon. If the daemon dies under a call, the client starts the next (or, without `start`, waits up
 * to 10 s for it) and sends the same command again, which still runs only once.
 */
export interface HoldfastClient extends AsyncDisposable {
  /** The daemon's socket. */
  readonly socketPath: string;
  /** Through a bridge: `directory`, by default the bridge's own, as an absolute path on its machine. Otherwise nothing. */
  remotePath(directory?: string): string | undefined;
  /** The lifecycle contract of the daemon that it is connected to, if that has one. */
  readonly lifecycleContract: number | undefined;
  /** Finds the session with this name, or makes one, and attaches to it. Its agent starts with the first prompt. */
  open(options?: OpenOptions | NamedAgentOptions): Promise<Session>;
  /** Attaches to a session that exists. */
  attach(session: SessionRef, options?: AttachOptions): Promise<Session>;
  /** Reads a session's log in flat memory, also if the session is closed. It needs `acp_updates_v1`. */
  readLog(session: SessionRef, options?: ReadLogOptions): AsyncIterable<LogRecord>;
  /** The latest record of a kind in a session's log, or with `requestId` that request's answer. It needs `transcript_v1`. */
  latestRecord(session: SessionRef, kind: LatestKind, options?: { requestId?: string }): Promise<LogRecord | undefined>;
  /** Reads a session as prompts, messages, merged tools, questions and outcomes. It needs `acp_updates_v1`. */
  transcript(session: SessionRef, options?: TranscriptOptions): AsyncIterable<TranscriptItem>;
  /** Follows the milestones of all sessions in one order, across daemons. It needs `home_feed_v1`. */
  watch(options?: WatchOptions): AsyncIterable<FeedEvent>;
  /** The prompt with this `id`, or else the last that ended. Nothing if it has not ended. It needs `acp_updates_v1`. */
  turnResult(session: SessionRef, options?: { id?: string }): Promise<PastTurn | undefined>;
  /** The sessions that match, oldest first. Owned ones that have ended are among them only with `all`. */
  listSessions(options?: { all?: boolean } & SessionFilter): Promise<SessionStatus[]>;
  /**
   * One session's state, with the operator's details of any failure. With `quick`, the daemon need not ask the holder
   * or list processes, so `stderrTail` and the background tasks may be out of date.
   */
  sessionStatus(session: SessionRef, options?: { quick?: boolean }): Promise<SessionStatus>;
  /**
   * Cancels the running turn, or withdraws the first waiting prompt if none runs. The queue goes on. With `id` it acts on
   * that prompt alone, and does nothing if it has ended. That needs `acp_updates_v1`.
   */
  cancelTurn(session: SessionRef, options?: { id?: string }): Promise<void>;
  /** Withdraws a prompt of the session's `queue`, and says whether it still waited. It needs `session_overview_v1`. */
  withdrawPrompt(session: SessionRef, id: string): Promise<boolean>;
  /** Answers one of the requests in the session's `permissions`. The first answer wins, and adds `save` to the session's rules. */
  answerPermission(
    session: SessionRef,
    requestId: string,
    answer: PermissionAnswer,
    options?: { save?: PermissionRules },
  ): Promise<void>;
  /** The narrowest rules that together cover an open request, to show and then `save`. If none can, `reason` says why. */
  suggestRules(session: SessionRef, requestId: string): Promise<{ rules: string[]; reason?: string }>;
  /** Removes and then adds rules of a session, all or none. Its status lists them as `rules`. */
  changeRules(session: SessionRef, change: { add?: PermissionRules; remove?: PermissionRules }): Promise<SessionStatus>;
  /** Says what the session's rules and policy would do with a tool. It runs nothing. */
  explainRules(session: SessionRef, subject: RuleSubject): Promise<RuleExplanation>;
  /** Ends a session and its agent. Its log stays. */
  closeSession(session: SessionRef): Promise<SessionStatus>;
  /** Stops an agent that can restore its session. The next prompt restores it. */
  parkSession(session: SessionRef): Promise<SessionStatus>;
  /** Puts a session back to work by restoring it, or with `fresh` by accepting that the agent remembers nothing. */
  restartSession(session: SessionRef, options?: { fresh?: boolean } & LaunchOptions): Promise<SessionStatus>;
  /** Sets a mode or config option, now if the agent runs and again after each start. An empty value forgets it. */
  setOption(session: SessionRef, key: string, value: string): Promise<SessionStatus>;
  /** Resolves once the session has no turn running or waiting, the agent's own included. */
  waitForIdle(session: SessionRef): Promise<SessionStatus>;
  /** Resolves once it has no background task either. It needs `background_work_v1`. */
  waitForBackground(session: SessionRef): Promise<SessionStatus>;
  /** Takes back a turn's changes to files. A refusal is a result, which names its causes. It needs `turn_undo_v1`. */
  undo(session: SessionRef, options?: UndoOptions): Promise<UndoResult>;
  /**
   * The files that a session changed, or one of its turns, counted from 1. A turn that runs is compared with the tree as
   * it is now. If they cannot be told, the result says why. It needs `turn_changes_v1`.
   */
  diff(session: SessionRef, options?: { turn?: number }): Promise<Diff | UnknownChanges>;
  /** Finds the turns of all sessions whose prompt, text or tools' titles hold `text`, in any case. */
  search(text: string, options?: { limit?: number }): Promise<SearchResult>;
  /** Deletes the sessions that were closed at least that long ago, and gives their space back to the disk. */
  prune(options: { olderThanMs: number; dryRun?: boolean }): Promise<PruneResult>;
  /** Deletes a session that has no agent, with its log. */
  removeSession(session: SessionRef): Promise<void>;
  /** Commits what is left in a session's worktree, and merges its branch into the checkout that it came from. */
  merge(session: SessionRef, options?: { dryRun?: boolean }): Promise<MergeResult>;
  /** Closes a session, and removes its worktree and branch. Work that is not merged needs `force`. */
  discard(session: SessionRef, options?: { force?: boolean; dryRun?: boolean }): Promise<DiscardResult>;
  /** Marks the place in a session's log, with its directory's git head and changed files. */
  checkpoint(session: SessionRef, options?: { note?: string }): Promise<Checkpoint>;
  /**
   * Records a brief for another session's `context`. With `reuse`, the last one serves if nothing has happened since.
   * `successor` names that other session in this one's status, and needs `session_overview_v1`.
   */
  handover(
    session: SessionRef,
    options?: { note?: string; reuse?: boolean; successor?: SessionRef },
  ): Promise<Handover>;
  /** Adds an event of a provider's hooks to the episode of a session that runs elsewhere. */
  recordProviderEvent(event: ProviderEvent): Promise<ProviderReceipt>;
  /** What is wrong with the daemon's own files and its store. */
  checkDaemon(): Promise<DaemonProblem[]>;
  /** The daemon's process, version and counts of sessions. */
  daemonStatus(): Promise<DaemonStatus>;
  /** Stops the daemon. Sessions go on, unless `all` parks those that can restore and closes the rest. */
  stopDaemon(options?: { all?: boolean }): Promise<void>;
  /** Disposes of its sessions and closes its sockets, which would keep the process alive. */
  dispose(): Promise<void>;
}

/** Connects to a daemon, and with `start` starts it if need be. */
export async function connect(options: ConnectOptions = {}): Promise<HoldfastClient> {
  const { bridge, ...local } = options;
  // Loaded late, as it needs `node:child_process`.
  const target = bridge ? (await import("../bridge/bridge.js")).bridgeTarget(bridge, local.env) : resolveTarget(local);
  const channel = new Channel(target, options.start === true);
  await channel.connect();
  return new Client(channel);
}

class Client implements HoldfastClient {
  readonly #channel: Channel;
  /** The sockets of its sessions and followed logs, each with its session once it has one. */
  readonly #others = new Map<Channel, Session | undefined>();
  readonly #transcripts: Transcripts;
  #disposal: Promise<void> | undefined;

  constructor(channel: Channel) {
    this.#channel = channel;
    this.#transcripts = new Transcripts(channel, (activeSessionId, options) =>
      this.readLog({ activeSessionId }, options),
    );
  }

  get socketPath(): string {
    return this.#channel.target.socketPath || (this.#channel.client.hello?.socketPath ?? "");
  }

  remotePath(directory?: string): string | undefined {
    return this.#channel.target.bridge?.resolve(directory);
  }

  get lifecycleContract(): number | undefined {
    const contract = this.#channel.client.hello?.lifecycleContract;
    return Number.isSafeInteger(contract) ? contract : undefined;
  }

  open(options: NamedAgentOptions = {}): Promise<Session> {
    return this.#attach((channel) => openOn(channel, options), options);
  }

  attach(session: SessionRef, { require, ...given }: AttachOptions = {}): Promise<Session> {
    const find = async (): Promise<Found> => {
      const route = await this.#identify(session);
      return { ...route, created: false, launch: await launchOf(this.#channel, route.activeSessionId, given) };
    };
    return this.#attach(find, { require });
  }

  async *readLog(session: SessionRef, options: ReadLogOptions = {}): AsyncGenerator<LogRecord> {
    const { activeSessionId } = await this.#route(session);
    if (!options.follow) return yield* readPast(this.#channel, activeSessionId, options);
    const channel = this.#newChannel();
    try {
      yield* follow(channel, this.#channel, activeSessionId, options);
    } finally {
      this.#release(channel);
    }
  }

  async *watch(options: WatchOptions = {}): AsyncGenerator<FeedEvent> {
    const channel = this.#newChannel();
    try {
      yield* watchFeed(channel, this.#channel, options);
    } finally {
      this.#release(channel);
    }
  }

  async latestRecord(
    session: SessionRef,
    kind: LatestKind,
    { requestId }: { requestId?: string } = {},
  ): Promise<LogRecord | undefined> {
    const route = await this.#route(session);
    return (await this.#channel.call({ type: "find_latest_record", ...route, kind, requestId })).record ?? undefined;
  }

  async *transcript(session: SessionRef, options: TranscriptOptions = {}): AsyncGenerator<TranscriptItem> {
    yield* this.#transcripts.read((await this.#route(session)).activeSessionId, options);
  }

  async turnResult(session: SessionRef, { id }: { id?: string } = {}): Promise<PastTurn | undefined> {
    return this.#transcripts.pastTurn((await this.#route(session)).activeSessionId, id);
  }

  listSessions(options: { all?: boolean } & SessionFilter = {}): Promise<SessionStatus[]> {
    return listSessions(this.#channel, options);
  }

  async sessionStatus(session: SessionRef, { quick }: { quick?: boolean } = {}): Promise<SessionStatus> {
    const key = typeof session === "object" ? session.activeSessionId : session;
    return this.#channel.call({ type: "get_session_status", session: key, quick });
  }

  async cancelTurn(session: SessionRef, { id }: { id?: string } = {}): Promise<void> {
    const route = await this.#route(session);
    if (id === undefined) await this.#channel.call({ type: "abort", ...route });
    else await this.#channel.call({ type: "cancel_turn", ...route, correlationId: id });
  }

  async withdrawPrompt(session: SessionRef, id: string): Promise<boolean> {
    const route = await this.#route(session);
    return (await this.#channel.call({ type: "withdraw_prompt", ...route, promptId: id })).withdrawn;
  }

  async answerPermission(
    session: SessionRef,
    requestId: string,
    answer: PermissionAnswer,
    options: { save?: PermissionRules } = {},
  ): Promise<void> {
    const save = givenRules(options.save);
    const route = await this.#route(session);
    await this.#channel.call(
      { type: "answer_permission", ...route, requestId, answer, save },
      save && PERMISSION_RULES,
    );
  }

  async suggestRules(session: SessionRef, requestId: string): Promise<{ rules: string[]; reason?: string }> {
    return this.#channel.call({ type: "suggest_rules", ...(await this.#route(session)), requestId });
  }

  async changeRules(
    session: SessionRef,
    { add, remove }: { add?: PermissionRules; remove?: PermissionRules },
  ): Promise<SessionStatus> {
    return this.#channel.call({ type: "change_rules", ...(await this.#route(session)), add, remove });
  }

  async explainRules(session: SessionRef, subject: RuleSubject): Promise<RuleExplanation> {
    return this.#channel.call({ type: "explain_rules", ...(await this.#route(session)), subject });
  }

  async closeSession(session: SessionRef): Promise<SessionStatus> {
    return this.#channel.call({ type: "close_session", ...(await this.#route(session)) });
  }

  async parkSession(session: SessionRef): Promise<SessionStatus> {
    return this.#channel.call({ type: "park_session", ...(await this.#route(session)) });
  }

  async restartSession(
    session: SessionRef,
    { fresh, ...given }: { fresh?: boolean } & LaunchOptions = {},
  ): Promise<SessionStatus> {
    const route = await this.#route(session);
    const launch = await launchOf(this.#channel, route.activeSessionId, given);
    const launchEnv = { ...launchEnvOf(this.#channel.target), ...overlayOf(launch) };
    return this.#channel.call({ type: "restart_session", ...route, fresh, launchEnv });
  }

  async setOption(session: SessionRef, key: string, value: string): Promise<SessionStatus> {
    return this.#channel.call({ type: "set_option", ...(await this.#route(session)), key, value });
  }

  async waitForIdle(session: SessionRef): Promise<SessionStatus> {
    const route = await this.#route(session);
    // The status needs this capability, so a daemon without it is refused before the wait.
    await this.#channel.call({ type: "wait_for_idle", ...route }, SESSION_CONTROL);
    return this.sessionStatus(route);
  }

  async waitForBackground(session: SessionRef): Promise<SessionStatus> {
    const route = await this.#route(session);
    await this.#channel.call({ type: "wait_for_background", ...route });
    return this.sessionStatus(route);
  }

  async undo(session: SessionRef, { turn, force, redo, dryRun }: UndoOptions = {}): Promise<UndoResult> {
    return this.#channel.call({ type: "undo_turn", ...(await this.#route(session)), turn, force, redo, dryRun });
  }

  async diff(session: SessionRef, { turn }: { turn?: number } = {}): Promise<Diff | UnknownChanges> {
    return readDiff(this.#channel, await this.#route(session), turn);
  }

  search(text: string, { limit }: { limit?: number } = {}): Promise<SearchResult> {
    return this.#channel.call({ type: "search_logs", text, limit });
  }

  prune({ olderThanMs, dryRun }: { olderThanMs: number; dryRun?: boolean }): Promise<PruneResult> {
    return this.#channel.call({ type: "prune_sessions", olderThanMs, dryRun });
  }

  async removeSession(session: SessionRef): Promise<void> {
    await this.#channel.call({ type: "remove_session", ...(await this.#route(session)) });
  }

  async merge(session: SessionRef, { dryRun }: { dryRun?: boolean } = {}): Promise<MergeResult> {
    return this.#channel.call({ type: "merge_worktree", ...(await this.#route(session)), dryRun });
  }

  async discard(
    session: SessionRef,
    { force, dryRun }: { force?: boolean; dryRun?: boolean } = {},
  ): Promise<DiscardResult> {
    return this.#channel.call({ type: "discard_worktree", ...(await this.#route(session)), force, dryRun });
  }

  async checkpoint(session: SessionRef, { note }: { note?: string } = {}): Promise<Checkpoint> {
    return this.#channel.call({ type: "record_checkpoint", ...(await this.#route(session)), note });
  }

  async handover(
    session: SessionRef,
    { note, reuse, successor: next }: { note?: string; reuse?: boolean; successor?: SessionRef } = {},
  ): Promise<Handover> {
    const route = await this.#route(session);
    const successor = next === undefined ? undefined : (await this.#route(next)).activeSessionId;
    const needs = successor === undefined ? undefined : SESSION_OVERVIEW;
    return this.#channel.call({ type: "record_handover", ...route, note, reuse, successor }, needs);
  }

  recordProviderEvent(event: ProviderEvent): Promise<ProviderReceipt> {
    return this.#channel.call({ type: "record_provider_event", event }, event.turn?.outcome && EXTERNAL_OUTCOMES);
  }

  async checkDaemon(): Promise<DaemonProblem[]> {
    return (await this.#channel.call({ type: "check_daemon" })).problems;
  }

  daemonStatus(): Promise<DaemonStatus> {
    return this.#channel.call({ type: "get_daemon_status" });
  }

  async stopDaemon({ all }: { all?: boolean } = {}): Promise<void> {
    const { client } = this.#channel;
    await this.#channel.connect();
    this.#channel.requireOffer(SESSION_CONTROL);
    try {
      // Without `all`, a daemon that died has done what was asked, and none is started just to be stopped.
      await (all ? this.#channel.call({ type: "stop_daemon", all }) : client.call({ type: "stop_daemon" }));
    } catch (error) {
      if (all || !hasCode(error, "daemon_shutdown", ...DAEMON_GONE)) throw error;
    }
    if (client.isConnected) await untilClosed(client, STOP_TIMEOUT_MS);
  }

  dispose(): Promise<void> {
    this.#disposal ??= Promise.all([...this.#others.values()].map((session) => session?.dispose())).then(() => {
      for (const channel of [...this.#others.keys(), this.#channel]) this.#release(channel);
    });
    return this.#disposal;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  async #route(session: SessionRef): Promise<SessionRoute> {
    return {
      activeSessionId:
        typeof session === "object"
          ? session.activeSessionId
          : (await identify(this.#channel, session)).activeSessionId,
    };
  }

  /** A status and a session have their name with them. */
  async #identify(session: SessionRef): Promise<Pick<Found, "activeSessionId" | "name">> {
    if (typeof session !== "object") return identify(this.#channel, session);
    const { activeSessionId, name }: { activeSessionId: string; name?: unknown } = session;
    if (typeof name === "string" || name === null) return { activeSessionId, name };
    return { activeSessionId, name: (await identify(this.#channel, activeSessionId)).name };
  }

  /** An owned session belongs to the socket's client id, so it is made on the socket that attaches. */
  async #attach(find: (channel: Channel) => Promise<Found>, options: NamedAgentOptions): Promise<Session> {
    const channel = this.#newChannel();
    const onDispose = (): void => this.#release(channel);
    try {
      const [{ activeSessionId, created, launch, ...opened }] = await Promise.all([find(channel), channel.connect()]);
      // The daemon may have gone during the search, and an attachment recovers only from a loss that it sees.
      await channel.connect();
      const owned = created && options.owned === true;
      const attachment = new Attachment(channel, this.#channel, activeSessionId, owned, overlayOf(launch));
      const session = new AttachedSession(attachment, {
        ...opened,
        owned,
        required: [...(options.require ?? [])],
        onDispose,
      });
      this.#others.set(channel, session);
      await session.attach().catch(async (error: unknown) => {
        // Nobody could find a session that has no name again.
        if (created && !owned && options.name === undefined) await session.close().catch(() => {});
        await session.dispose();
        throw error;
      });
      return session;
    } catch (error) {
      onDispose();
      throw error;
    }
  }

  #newChannel(): Channel {
    if (this.#disposal) throw new DaemonClientError("client_closed");
    const channel = new Channel(this.#channel.target, this.#channel.start);
    this.#others.set(channel, undefined);
    return channel;
  }

  #release(channel: Channel): void {
    this.#others.delete(channel);
    channel.close();
  }
}
