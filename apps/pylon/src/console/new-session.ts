import { homedir } from "node:os";
import { resolve } from "node:path";
import * as sdk from "@holdfast/agent-connection";
import { parseAgent } from "../session/agent-line.js";
import { PylonError, toPylonError } from "../session/errors.js";
import { canProve } from "../session/mode.js";
import { openSession } from "../session/open.js";
import type { Daemon } from "./daemon.js";
import { withLaunch } from "./launch.js";
import type { ConsoleOptions, NewSession } from "./start.js";

export interface SessionForm {
  /** It stays the same while the user corrects the form. */
  id: string;
  name: string;
  agent: string;
  cwd: string;
  /** The session to take over from, and the first prompt after its brief. */
  handover?: { session: string; text: string };
}

async function plainOptions({ agent, cwd, source }: NewSession): Promise<sdk.OpenOptions> {
  const permissions = source?.rules && { ...source.rules, allow: [] };
  return { cwd, agent: agent === "" ? source?.agent : parseAgent(agent), permissions };
}

export class SessionFactory {
  readonly #daemon: Daemon;
  readonly #options: ConsoleOptions;
  /** By their forms' ids, the sessions whose first prompt is not known to have been taken. */
  readonly #halfMade = new Map<string, string>();

  constructor(daemon: Daemon, options: ConsoleOptions) {
    this.#daemon = daemon;
    this.#options = options;
  }

  /** Makes a session, and gives its id. */
  async make(form: SessionForm): Promise<string> {
    const daemon = this.#daemon;
    const { handover } = form;
    const prompted = await this.#settleEarlierTry(form.id);
    if (prompted) return prompted;
    const name = form.name.trim() || undefined;
    await daemon.refresh();
    if (daemon.cards.some((card) => card.name === name))
      throw new PylonError("session_name_taken", `There is a session named ${name}. Choose another name, or none.`);
    const source = handover && daemon.statusOf(handover.session);
    if (handover && !(source && daemon.offers("episodes_v1")))
      throw new PylonError("capability_not_offered", "This daemon has no brief of that session to hand over.");

    const cwd = resolve(form.cwd.trim().replace(/^~(?=\/|$)/, homedir()));
    const settings = await (this.#options.openOptions ?? plainOptions)({ agent: form.agent.trim(), cwd, source });
    // A session that hooks recorded has no agent to pass on, and the shell would run its prompt as a command.
    if (source?.external && form.agent.trim() === "" && !settings.agent)
      throw new PylonError("usage", `This console has no command for ${source.external.provider}. Choose an agent.`);
    const brief =
      source &&
      (await daemon.call({ type: "record_handover", activeSessionId: source.activeSessionId, reuse: true })).brief;
    const id = await open(daemon.socketPath, { ...settings, agent: settings.agent ?? undefined, name });
    if (handover) {
      this.#halfMade.set(form.id, id);
      await daemon.call({
        type: "prompt",
        activeSessionId: id,
        message: handover.text,
        context: brief,
        launchEnv: withLaunch(settings),
      });
      this.#halfMade.delete(form.id);
    }
    await daemon.refresh();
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
    if (status) await this.#daemon.call({ type: "remove_session", activeSessionId: session });
    this.#halfMade.delete(formId);
    return undefined;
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
