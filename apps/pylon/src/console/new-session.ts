import { homedir } from "node:os";
import { resolve } from "node:path";
import * as sdk from "@holdfast/agent-connection";
import { parseAgent } from "../session/agent-line.js";
import { PylonError } from "../session/errors.js";
import { canProve } from "../session/mode.js";
import { openSession } from "../session/open.js";
import type { Daemon } from "./daemon.js";
import { withLaunch } from "./launch.js";
import type { ConsoleOptions, NewSession } from "./start.js";

export interface SessionForm {
  name: string;
  agent: string;
  cwd: string;
  /** The session to take over from, and the first prompt after its brief. */
  handover?: { session: string; text: string };
}

async function plainOptions({ agent, cwd, source }: NewSession): Promise<sdk.OpenOptions> {
  return { cwd, agent: agent === "" ? source?.agent : parseAgent(agent) };
}

/** Makes a session, and gives its id. */
export async function makeSession(daemon: Daemon, options: ConsoleOptions, form: SessionForm): Promise<string> {
  const { handover } = form;
  const name = form.name.trim() || undefined;
  await daemon.refresh();
  if (daemon.cards.some((card) => card.name === name))
    throw new PylonError("session_name_taken", `There is a session named ${name}. Choose another name, or none.`);
  const source = handover && daemon.statusOf(handover.session);
  if (handover && !(source && daemon.offers("episodes_v1")))
    throw new PylonError("capability_not_offered", "This daemon has no brief of that session to hand over.");

  const cwd = resolve(form.cwd.trim().replace(/^~(?=\/|$)/, homedir()));
  const settings = await (options.openOptions ?? plainOptions)({ agent: form.agent.trim(), cwd, source });
  const brief =
    source &&
    (await daemon.call({ type: "record_handover", activeSessionId: source.activeSessionId, reuse: true })).brief;
  const id = await open(daemon.socketPath, { ...settings, agent: settings.agent ?? undefined, name });
  if (handover)
    await daemon.call({
      type: "prompt",
      activeSessionId: id,
      message: handover.text,
      context: brief,
      launchEnv: withLaunch(settings),
    });
  await daemon.refresh();
  return id;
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
