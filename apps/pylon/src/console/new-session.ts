import * as sdk from "@holdfast/agent-connection";
import { parseAgent } from "../session/agent-line.js";
import { PylonError, toPylonError } from "../session/errors.js";
import { canProve } from "../session/mode.js";
import { openSession } from "../session/open.js";
import type { Daemon } from "./daemon.js";
import { failureToBegin, lastLines } from "./first-turn.js";
import { checkProgram, chosenDirectory, chosenName } from "./form-checks.js";
import { withLaunch } from "./launch.js";
import type { ConsoleOptions, NewSession } from "./start.js";

/** A set-up is its command, its output and its end. */
const SETUP_ITEMS = 3;

export interface SessionForm extends Omit<NewSession, "source"> {
  /** It stays the same while the user corrects the form. */
  id: string;
  name: string;
  /** The session to take over from, and the first prompt after its brief. */
  handover?: { session: string; text: string };
}

async function plainOptions({ agent, cwd, source, worktree, permissions }: NewSession): Promise<sdk.OpenOptions> {
  return {
    ...{ cwd, worktree },
    agent: agent === "" ? source?.agent : parseAgent(agent, cwd),
    permissions: source?.rules ? { ...source.rules, allow: [] } : permissions,
  };
}

export class SessionFactory {
  readonly #daemon: Daemon;
  readonly #options: ConsoleOptions;
  /** By their forms' ids, the sessions whose first prompt is not known to have been taken. */
  readonly #halfMade = new Map<string, string>();
  /** By their ids, the forms that are being worked on. */
  readonly #underWay = new Set<string>();

  constructor(daemon: Daemon, options: ConsoleOptions) {
    this.#daemon = daemon;
    this.#options = options;
  }

  /** Makes a session, and gives its id. If that fails, the form can be sent again. */
  async make(form: SessionForm): Promise<string> {
    if (this.#underWay.has(form.id))
      throw new PylonError(
        "session_busy",
        "This form was sent before, and its session is still starting. Wait for it.",
      );
    this.#underWay.add(form.id);
    try {
      const id = (await this.#settleEarlierTry(form.id)) ?? (await this.#create(form));
      const failure = form.handover && (await failureToBegin(this.#daemon, id));
      if (failure) await this.#remove(id);
      this.#halfMade.delete(form.id);
      if (failure) throw failure;
      if (form.handover) await this.#nameSuccessor(form.handover.session, id);
      await this.#daemon.refresh();
      return id;
    } finally {
      this.#underWay.delete(form.id);
    }
  }

  async #create(form: SessionForm): Promise<string> {
    const daemon = this.#daemon;
    const { handover, worktree, permissions } = form;
    await daemon.refresh();
    const source = handover && daemon.statusOf(handover.session);
    if (handover && !(source && daemon.offers("episodes_v1")))
      throw new PylonError("capability_not_offered", "This daemon has no brief of that session to hand over.");
    if (handover && (worktree || permissions))
      throw new PylonError("usage", "A handover goes on in the same files, and under the same rules.");
    // An older SDK would pass over what it does not know.
    if (worktree) await daemon.clientFor("worktrees");
    if (permissions) await daemon.clientFor("rules");

    const agent = form.agent.trim();
    const cwd = await chosenDirectory(form.cwd);
    const settings = await (this.#options.openOptions ?? plainOptions)({ agent, cwd, source, worktree, permissions });
    // A session that hooks recorded has no agent to pass on, and the shell would run its prompt as a command.
    if (source?.external && agent === "" && !settings.agent)
      throw new PylonError("usage", `This console has no command for ${source.external.provider}. Choose an agent.`);
    await checkProgram(settings, cwd);
    // The list may lack an old session that has the name.
    if (form.name.trim()) await daemon.read(form.name.trim());
    const taken = daemon.cards.map((card) => card.name);
    const name = chosenName(form.name, taken);
    const brief =
      source &&
      (await daemon.call({ type: "record_handover", activeSessionId: source.activeSessionId, reuse: true })).brief;

    const before = new Set(daemon.cards.map((card) => card.id));
    const id = await open(daemon.socketPath, { ...settings, agent: settings.agent ?? undefined, name }).catch(
      async (error: unknown) => {
        if (toPylonError(error).code !== "worktree_setup_failed") throw error;
        throw await this.#undoSetup(before, name ?? null, cwd);
      },
    );
    if (handover) {
      this.#halfMade.set(form.id, id);
      await daemon.call({
        type: "prompt",
        activeSessionId: id,
        message: handover.text,
        context: brief,
        launchEnv: withLaunch(settings),
      });
    }
    return id;
  }

  /** Gives the session of an earlier try if its prompt arrived after all. An unused one goes, as the form may differ now. */
  async #settleEarlierTry(formId: string): Promise<string | undefined> {
    const session = this.#halfMade.get(formId);
    if (!session) return undefined;
    const status = await this.#daemon.call({ type: "get_session_status", session }).catch((error: unknown) => {
      if (toPylonError(error).code !== "unknown_session") throw error;
    });
    if (status && status.state !== "new") return session;
    if (status) await this.#remove(session);
    this.#halfMade.delete(formId);
    return undefined;
  }

  /** The new session works by now, so a source that has gone meanwhile is no failure. */
  async #nameSuccessor(activeSessionId: string, successor: string): Promise<void> {
    if (!this.#daemon.offers("session_overview_v1")) return;
    await this.#daemon.call({ type: "record_handover", activeSessionId, reuse: true, successor }).catch(() => {});
  }

  async #remove(activeSessionId: string): Promise<void> {
    await this.#daemon.call({ type: "close_session", activeSessionId });
    await this.#daemon.call({ type: "remove_session", activeSessionId });
  }

  /** A session whose set-up failed takes no prompt, and would hold its name. The daemon's refusal does not name it. */
  async #undoSetup(before: ReadonlySet<string>, name: string | null, cwd: string): Promise<PylonError> {
    const client = await this.#daemon.clientFor("worktrees");
    const [made, another] = (await client.listSessions()).filter(
      ({ activeSessionId, name: own, state, worktree }) =>
        state !== "closed" &&
        !before.has(activeSessionId) &&
        own === name &&
        worktree?.state === "setup_failed" &&
        worktree.originCwd === cwd,
    );
    let said = "";
    let isGone = false;
    if (made && !another) {
      for await (const item of client.transcript(made, { last: SETUP_ITEMS })) {
        if (item.type === "aside") said += item.text;
        if (item.type === "event" && item.event.type === "setup_ended")
          said = `${said.trimEnd()}\n${item.event.outcome.detail}`;
      }
      // Nothing was done there but the set-up, which runs again with the next try.
      isGone = (await client.discard(made, { force: true })).status === "discarded";
      if (isGone) await client.removeSession(made);
    }
    const fate = isGone ? "so no session was made" : "and its session is in the list until you discard it";
    return new PylonError("worktree_setup_failed", `The worktree's set-up failed, ${fate}.\n${lastLines(said)}`.trim());
  }
}

async function open(socketPath: string, settings: sdk.OpenOptions): Promise<string> {
  if (canProve()) {
    await using client = await sdk.connect({ socketPath });
    return (await client.open(settings)).activeSessionId;
  }
  if (settings.name)
    throw new PylonError("capability_not_offered", "This SDK cannot name a session. Leave the name out.");
  await using session = await openSession({ socketPath, cwd: settings.cwd, agent: settings.agent ?? undefined });
  return session.id;
}
