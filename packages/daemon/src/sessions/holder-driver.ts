import { rm } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import {
  connectHolder,
  endProcessGroup,
  type HolderLink,
  type HolderRecord,
  spawnHolder,
  tryLock,
} from "@holdfast/holder";
import { DEFAULT_START_TIMEOUT_MS, type LaunchEnv } from "@holdfast/protocol";
import { type Incarnation, type ProcessRecord, StoreError } from "@holdfast/store";
import { endsInUpdate, readLines } from "../acp/read-lines.js";
import type { Observation } from "../decisions/decide.js";
import { runningPrompt } from "../decisions/draft.js";
import { WIND_DOWN_MS } from "../decisions/ending.js";
import { describe, report } from "../report.js";
import { agentProgram, describeExit } from "./agent-program.js";
import { askingEnvironment } from "./asking-environment.js";
import { findKeyMethods } from "./key-methods.js";
import { agentEnvironment, mcpServersIn, umaskIn, withSecrets } from "./launch-secrets.js";
import { isStaleEpoch, olderStoreError } from "./older-store.js";
import { areOwnLeftovers, wasStartedElsewhere } from "./own-processes.js";
import type { Session } from "./session.js";
import { StepTimer } from "./step-timer.js";

/** How long an agent has between SIGTERM and SIGKILL. */
export const STOP_GRACE_MS: number = 2000;
/** A holder that has the lease and says nothing for this long is unreachable. */
export const HOLDER_SILENCE_MS: number = 2000;
/** A holder that has not ended its agent this long after the order is ended itself. */
const STOP_DEADLINE_MS = STOP_GRACE_MS + 2 * HOLDER_SILENCE_MS;
/** Each acknowledgement wakes the holder, so while its agent serves, one stands for this much. */
const ACKNOWLEDGE_AFTER = { records: 64, bytes: 64 * 1024 };
const RETRY_MS = { first: 5, last: 1000 };

const HOLDER_ENDED = "The session's holder ended unasked: it was killed, or the machine restarted.";
const HOME_IS_A_COPY =
  "This home is a copy or a restored backup. The session may have gone on in the original: restart it here only once that has stopped.";

const ENVIRONMENT_DIED = {
  type: "failed",
  code: "environment_required",
  detail: "The daemon ended before it had started the agent, and the client's environment is stored nowhere.",
} as const satisfies Observation;

/** Observations that wait for a turn's last snapshot. */
interface Held {
  jobs: (() => void)[];
  committed: Promise<void>;
}

/**
 * Makes one incarnation's processes follow the committed model, and reports what they do. It acts on state and not
 * on changes, so a daemon that adopts an incarnation does just what the one that began it would have done.
 */
export class HolderDriver {
  readonly incarnationId: string;
  readonly #session: Session;
  readonly #timer: StepTimer;
  readonly #disposed = new AbortController();
  #connection: { link: HolderLink; sent: number; acknowledged: number } | undefined;
  /** The last record handed to a commit. */
  #received: number;
  #unacknowledgedBytes = 0;
  #holder: ProcessRecord | null;
  #stopDeadline: NodeJS.Timeout | undefined;
  #windDownTimer: NodeJS.Timeout | undefined;
  #isWindDownOver = false;
  #silenceCheck: NodeJS.Timeout | undefined;
  #mcpServers: string | undefined;
  #keyMethods: Incarnation["keyMethods"];
  #askingLaunch: Incarnation["askingLaunch"];
  #unreachable = false;
  #held: Held | undefined;

  constructor(session: Session, incarnationId: string) {
    this.incarnationId = incarnationId;
    this.#session = session;
    this.#received = this.#incarnation?.inbox ?? 0;
    this.#holder = this.#incarnation?.holder ?? null;
    this.#timer = new StepTimer((step, inbox) => {
      if (inbox === undefined || inbox === this.#received) this.#observe({ type: "elapsed", step });
    });
  }

  get isUnreachable(): boolean {
    return this.#unreachable;
  }

  get #incarnation(): Incarnation | undefined {
    const { incarnation } = this.#session.model;
    return incarnation?.id === this.incarnationId && !this.#disposed.signal.aborted ? incarnation : undefined;
  }

  /** Starts the holder and the agent of an incarnation that was just committed. */
  launch(env: LaunchEnv | undefined): void {
    this.#mcpServers = mcpServersIn(env);
    this.#run(async () => {
      // The new agent has the same mark as the descendants that are still being ended.
      await this.#session.until(
        ({ record: { leftovers } }) => !leftovers || leftovers.incarnation === this.incarnationId,
        this.#disposed.signal,
      );
      const failure = await this.#spawn(env);
      if (!failure) return this.#findHolder(env);
      this.#observe(failure);
      // Nothing was started, so there is nothing to wait for.
      this.#observe({ type: "processes_gone" });
    });
  }

  /** Takes over the incarnation that an earlier daemon left. */
  adopt(): void {
    this.#run(() => this.#findHolder(undefined));
  }

  /** Sends what the last commit allows: acknowledgements, lines and the order to stop. */
  act(): void {
    const incarnation = this.#incarnation;
    if (!incarnation) return;
    const connection = this.#connection;
    const { name } = incarnation.step;
    const ending = name === "stopping" || name === "exited";
    const { isListed, isDone } = this.#followWindDown(incarnation);
    if (ending && isDone) this.#stopDeadline ??= setTimeout(() => this.#run(() => this.#endHolder()), STOP_DEADLINE_MS);
    if (!connection) return;

    const { link } = connection;
    if (name === "stopping" && isListed && incarnation.windDown) {
      // A prompt that the holder has not had by now must not begin.
      const after = Math.max(connection.sent, incarnation.windDown.after);
      for (const { number, line } of this.#session.services.store.outbox.after(incarnation.id, after))
        link.send(number, line);
      connection.sent = incarnation.outbox;
    }
    if (name === "stopping" && isDone) link.stop(STOP_GRACE_MS);
    if (!ending && incarnation.outbox > connection.sent) {
      for (const { number, line } of this.#session.services.store.outbox.after(incarnation.id, connection.sent)) {
        const whole = withSecrets(line, this.#mcpServers);
        if (whole === undefined) {
          this.#observe({ ...ENVIRONMENT_DIED, type: "request_unsent" });
          break;
        }
        link.send(number, whole);
      }
      connection.sent = incarnation.outbox;
      this.#watchForSilence();
    }
    const unacknowledged = incarnation.inbox - connection.acknowledged;
    const isDue =
      name !== "serving" ||
      unacknowledged >= ACKNOWLEDGE_AFTER.records ||
      this.#unacknowledgedBytes >= ACKNOWLEDGE_AFTER.bytes;
    if (unacknowledged > 0 && isDue) {
      this.#unacknowledgedBytes = 0;
      connection.acknowledged = incarnation.inbox;
      link.acknowledge(incarnation.inbox);
    }
    this.#timer.follow(incarnation, this.#session.model.record.startTimeoutMs ?? DEFAULT_START_TIMEOUT_MS);
  }

  /** A stop first waits, for a bounded time, until the agent's descendants are listed and it has answered. */
  #followWindDown({ id, step, windDown }: Incarnation): { isListed: boolean; isDone: boolean } {
    if (step.name !== "stopping" || this.#isWindDownOver) return { isListed: true, isDone: true };
    const { leftovers } = this.#session.model.record;
    const isListed = leftovers?.incarnation !== id || leftovers.isListed;
    const isDone = isListed && !windDown?.awaited.length;
    if (!isDone)
      this.#windDownTimer ??= setTimeout(() => {
        this.#isWindDownOver = true;
        this.#run(async () => this.act());
      }, WIND_DOWN_MS);
    return { isListed, isDone };
  }

  /** Asks the holder for the end of the agent's stderr, which also shows whether it still answers. */
  async stderrTail(): Promise<string | undefined> {
    const link = this.#connection?.link;
    if (!link) return undefined;
    const answered = new AbortController();
    const answer = link
      .stderrTail()
      .catch(() => undefined)
      .finally(() => {
        this.#unreachable = false;
        answered.abort();
      });
    const silence = delay(HOLDER_SILENCE_MS, undefined, { signal: answered.signal }).then(
      () => {
        this.#unreachable = true;
        return undefined;
      },
      () => answer,
    );
    return Promise.race([answer, silence]);
  }

  /** An agent may think for long, so only a holder that fails to answer for itself is unreachable. */
  #watchForSilence(): void {
    const received = this.#received;
    clearTimeout(this.#silenceCheck);
    this.#silenceCheck = setTimeout(() => this.#received === received && this.stderrTail(), HOLDER_SILENCE_MS).unref();
  }

  /** Lets go of the incarnation, and leaves its processes as they are. */
  dispose(): void {
    this.#disposed.abort();
    this.#timer.clear();
    clearTimeout(this.#stopDeadline);
    clearTimeout(this.#windDownTimer);
    this.#connection?.link.close();
    this.#connection = undefined;
  }

  async #spawn(env: LaunchEnv | undefined): Promise<Observation | undefined> {
    const { id, services } = this.#session;
    if (!env) return ENVIRONMENT_DIED;
    const { record } = this.#session.model;
    this.#keyMethods = await findKeyMethods(agentEnvironment(record, env, services.home.id), record.cwd);
    try {
      const socketPath = services.home.holderSocketPath(this.incarnationId);
      this.#holder = await spawnHolder({
        incarnation: this.incarnationId,
        leasePath: services.home.leasePath(id),
        socketPath,
      });
      return undefined;
    } catch (error) {
      return { type: "failed", detail: `Cannot start the session's holder: ${describe(error)}` };
    }
  }

  /** Links to the holder, or sees that it is gone. Only a free lease shows that: silence shows nothing. */
  async #findHolder(env: LaunchEnv | undefined): Promise<void> {
    const since = performance.now();
    for (let retryMs = RETRY_MS.first; this.#incarnation; retryMs = Math.min(retryMs * 2, RETRY_MS.last)) {
      if (await this.#link(env)) return;
      if (this.#isLeaseFree()) return this.#endLeftoverProcesses();
      this.#unreachable = performance.now() - since >= HOLDER_SILENCE_MS;
      await delay(retryMs, undefined, { signal: this.#disposed.signal }).catch(() => {});
    }
  }

  async #link(env: LaunchEnv | undefined): Promise<boolean> {
    const { home, store } = this.#session.services;
    const acknowledged = this.#incarnation?.inbox ?? 0;
    let link: HolderLink;
    try {
      link = await connectHolder({
        socketPath: home.holderSocketPath(this.incarnationId),
        incarnation: this.incarnationId,
        epoch: store.epoch,
        acknowledged,
        timeoutMs: HOLDER_SILENCE_MS,
        onRecord: (record) => this.#receive(record, link),
        onClose: () => {
          this.#connection = undefined;
          this.#timer.clear();
          // Once this is committed, so is every record of the old link, and the new one begins just after them.
          this.#run(() => this.#commit({ type: "unlinked" }).then(() => this.#findHolder(undefined)));
        },
      });
    } catch (error) {
      if (isStaleEpoch(error)) this.#refuseStore();
      return false;
    }
    const incarnation = this.#incarnation;
    if (!incarnation) {
      link.close();
      return true;
    }
    if (link.lastInput > incarnation.outbox) {
      link.close();
      this.#refuseStore();
      return true;
    }
    this.#connection = { link, sent: link.lastInput, acknowledged };
    this.#holder = link.holder;
    this.#unreachable = false;
    if (this.#received >= link.lastOutput) this.#observe({ type: "linked", holder: link.holder });
    // A holder sends what it still has before it answers, so by then a record that has not come never will.
    else
      link.stderrTail().then(
        () => this.#received === acknowledged && this.#refuseStore(),
        () => {},
      );
    if (!link.started && incarnation.step.name === "spawning") this.#startAgent(link, env);
    return true;
  }

  #startAgent(link: HolderLink, env: LaunchEnv | undefined): void {
    const { record } = this.#session.model;
    const homeId = this.#session.services.home.id;
    try {
      if (env) {
        const asking = askingEnvironment(this.#session.model, agentEnvironment(record, env, homeId));
        this.#askingLaunch = asking.askingLaunch;
        link.start({
          ...agentProgram(record.agent),
          cwd: record.cwd,
          env: asking.env,
          umask: umaskIn(env),
        });
      } else this.#observe(ENVIRONMENT_DIED);
    } catch (error) {
      this.#observe({
        type: "failed",
        code: "agent_not_found",
        detail: `Cannot find the shell agent: ${describe(error)}`,
      });
    }
  }

  #receive(record: HolderRecord, link: HolderLink): void {
    const { number } = record;
    const skipsSome = number - (record.kind === "lines" ? record.count : 1) > this.#received;
    if (skipsSome) this.#refuseStore();
    const catchesUp = this.#received < link.lastOutput && number >= link.lastOutput;
    this.#received = number;
    if (record.kind === "lines") this.#unacknowledgedBytes += record.bytes.length;
    this.#unreachable = false;
    this.#observe(() => this.#read(record), number, record.kind === "lines" && endsInUpdate(record.bytes));
    // Until now an exit may have been waiting here, and a prompt sent before it was seen could only be in doubt.
    if (catchesUp) this.#observe({ type: "linked", holder: link.holder });
  }

  #read(record: HolderRecord): Observation {
    const { number } = record;
    switch (record.kind) {
      case "started":
        return {
          type: "agent_started",
          number,
          agent: record.agent,
          keyMethods: this.#keyMethods,
          askingLaunch: this.#askingLaunch,
        };
      case "lines":
        return { type: "agent_output", number, messages: readLines(record.bytes) };
      case "exit":
        return {
          type: "exited",
          number,
          stderrTail: record.stderrTail,
          ...describeExit(record),
        };
    }
  }

  /** Nothing is committed after this. */
  #refuseStore(): void {
    const { committer, home } = this.#session.services;
    committer.fail(olderStoreError(home));
  }

  #isLeaseFree(): boolean {
    try {
      const lease = tryLock(this.#session.services.home.leasePath(this.#session.id));
      lease?.release();
      return lease !== undefined;
    } catch {
      return false;
    }
  }

  /** A holder that was killed can leave its agent alive, so the incarnation ends only when the group is seen to be gone. */
  async #endLeftoverProcesses(): Promise<void> {
    this.#unreachable = false;
    const incarnation = this.#incarnation;
    if (!incarnation) return;
    const areOurs = await areOwnLeftovers(incarnation, this.#session.services.home);
    if (!this.#holder && incarnation.step.name === "spawning") this.#observe(ENVIRONMENT_DIED);
    await this.#commit({ type: "exited", detail: areOurs ? HOLDER_ENDED : HOME_IS_A_COPY, isCopy: !areOurs });
    const agent = this.#incarnation?.agent;
    if (agent && areOurs) await endProcessGroup(agent, STOP_GRACE_MS);
    await rm(this.#session.services.home.holderSocketPath(this.incarnationId), { force: true }).catch(() => {});
    this.#observe({ type: "processes_gone" });
  }

  /** A holder whose home is not on record is this home's only if it has this home's lease. */
  async #endHolder(): Promise<void> {
    const incarnation = this.#incarnation;
    if (!incarnation || wasStartedElsewhere(incarnation, this.#session.services.home)) return;
    const isOurs = incarnation.homeId !== undefined || !this.#isLeaseFree();
    if (this.#holder && isOurs) await endProcessGroup(this.#holder, 0);
  }

  #observe(observation: Observation | (() => Observation), number?: number, canWait?: boolean): void {
    this.#run(() => this.#commit(observation, number, canWait));
  }

  /**
   * What ends a turn is held back until the turn's last snapshot is taken, and so is all that comes after it. The holder
   * keeps those records meanwhile, so a daemon that dies loses nothing.
   */
  async #commit(observation: Observation | (() => Observation), number?: number, canWait?: boolean): Promise<void> {
    const held = await this.#session.services.committer.submit(() => {
      if (!this.#held && this.#apply(observation, number, true)) return undefined;
      this.#held ??= this.#holdBack();
      this.#held.jobs.push(() => this.#apply(observation, number, false));
      return this.#held;
    }, canWait);
    await held?.committed;
  }

  #holdBack(): Held {
    const { recorder, model, services } = this.#session;
    const jobs: (() => void)[] = [];
    const isCancelled = Boolean(runningPrompt(model)?.turn?.cancelRequestedAt);
    const committed = Promise.resolve(recorder.beforeEnd(isCancelled)).then(() =>
      services.committer.submit(() => {
        this.#held = undefined;
        for (const job of jobs) job();
      }),
    );
    // If the commit that holds it back fails, nothing awaits this.
    committed.catch(() => {});
    return { jobs, committed };
  }

  /** Gives false if the observation must be held back. */
  #apply(observation: Observation | (() => Observation), number: number | undefined, mayHold: boolean): boolean {
    if (!this.#incarnation) return true;
    try {
      const input = typeof observation === "function" ? observation() : observation;
      // A copy of a home cannot tell how the tree was when the turn ended in the original.
      const isCopy = input.type === "exited" && input.isCopy;
      if (mayHold && !isCopy) return this.#session.tryApply(input);
      this.#session.apply(input);
    } catch (error) {
      if (error instanceof StoreError) throw error;
      // The record is consumed all the same, or every later daemon would stumble on it too.
      report(`Session ${this.#session.id} failed on its agent's output`, error);
      this.#session.apply({
        type: "failed",
        number,
        detail: `The daemon could not handle the agent's output: ${describe(error)}`,
      });
    }
    return true;
  }

  #run(task: () => Promise<void>): void {
    task().catch((error: unknown) => {
      // A store's failure ends the daemon, which reports it.
      if (!(error instanceof StoreError)) report(`Session ${this.#session.id} lost track of its processes`, error);
    });
  }
}
