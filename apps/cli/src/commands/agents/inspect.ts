/** Finds out whether an agent is logged in, and what its sessions offer. It never logs in. */
import { readFile } from "node:fs/promises";
import { type Agent, findKeyMethod, identifyAgent } from "@holdfast/agents";
import {
  ANYTHING,
  AUTH_STATUS,
  isOffered,
  NEW_SESSION,
  type NewSession,
  type Offer,
  offersForSessions,
} from "./answers.js";
import { isLoginDemand, type Probe } from "./probe.js";

/** `not_asked` is an agent that opened a session and does not report its login, which proves nothing of a prompt. */
export type LoginState = "logged_in" | "not_required" | "not_asked" | "needed";

export interface Inspection {
  login: LoginState;
  /** By an option's id, the values that it takes. */
  options: Record<string, string[]>;
}

const REPORTED_STATES: ReadonlyMap<string, LoginState> = new Map([
  ["authenticated", "logged_in"],
  ["not_required", "not_required"],
  ["unauthenticated", "needed"],
]);

export function knownAgentOf({ program }: Probe, { agentInfo }: Offer): Agent | undefined {
  return identifyAgent(program.agent.command, agentInfo?.name);
}

/** The method that a session would use when the agent demands a login. */
export async function automaticMethod(probe: Probe, offer: Offer): Promise<string | undefined> {
  const { agent, env, cwd } = probe.program;
  if (agent.authMethod) return agent.authMethod;
  const method = await findKeyMethod(knownAgentOf(probe, offer)?.login, env, cwd, (path) => readFile(path, "utf8"));
  return offer.authMethods.find(({ id }) => id === method)?.id;
}

export async function inspect(probe: Probe, offer: Offer): Promise<Inspection> {
  const session = await probe
    .request("session/new", NEW_SESSION, { cwd: probe.program.cwd, mcpServers: [] })
    .catch((error: unknown) => (isLoginDemand(error) ? undefined : Promise.reject(error)));
  if (!session) return { login: "needed", options: {} };
  const status =
    isOffered(offer, "agentCapabilities.auth.status") && (await probe.request("auth/status", AUTH_STATUS, {}));
  const ending = ["delete", "close"].find((verb) => offersForSessions(offer, verb));
  // Some agents have stored nothing of a session without a prompt, and refuse to delete it.
  if (ending) await probe.request(`session/${ending}`, ANYTHING, { sessionId: session.sessionId }).catch(() => {});
  return { login: (status && REPORTED_STATES.get(status.state)) || "not_asked", options: optionsOf(session) };
}

function optionsOf({ modes, models, configOptions }: NewSession): Inspection["options"] {
  const selects = configOptions.map(({ id, options }) => {
    const choices = options.flatMap((each) => ("options" in each ? each.options : each));
    return [id, choices.map(({ value }) => value)] as const;
  });
  return {
    ...(modes && { mode: modes.availableModes.map(({ id }) => id) }),
    ...(models && { model: models.availableModels.map(({ modelId }) => modelId) }),
    ...Object.fromEntries(selects.filter(([, values]) => values.length > 0)),
  };
}
