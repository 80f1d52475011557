/** Lets an editor log in to the agent behind the front. */
import type { AuthenticateRequest, AuthMethod, InitializeRequest } from "@agentclientprotocol/sdk";
import type { Context } from "../../context.js";
import { loginCommand } from "../../explain.js";
import { CliError, describeFailure } from "../../failure.js";
import { automaticMethod, inspect } from "../agents/inspect.js";
import { authenticate } from "../agents/log-in.js";
import { withProbe } from "../agents/probe.js";
import { findAgentProgram } from "../agents/program.js";
import { requestError } from "./errors.js";

const METHOD_ID = "login";
const LOGIN_FLAG = "--login";

/** The agent's own methods are known only once it runs, so one method stands for them. */
export async function authMethodsFor(
  context: Context,
  { clientCapabilities }: InitializeRequest,
): Promise<AuthMethod[]> {
  // The shell agent has no login, and the first thread reports any other fault.
  const program = await findAgentProgram(context, context.options.agent).catch(() => undefined);
  if (!program) return [];
  const name = `Log in to ${program.agent.name ?? "the agent"}`;
  const method = { id: METHOD_ID, name, description: `Or in a terminal: ${loginCommand(program.agent)}` };
  if (clientCapabilities?.auth?.terminal) return [{ ...method, type: "terminal", args: [LOGIN_FLAG] }];
  if (!clientCapabilities?._meta?.["terminal-auth"]) return [method];
  // Editors had this form before ACP had terminal methods.
  const terminal = { command: process.execPath, args: [...process.argv.slice(1), LOGIN_FLAG], label: name };
  return [{ ...method, _meta: { "terminal-auth": terminal } }];
}

/** For an editor with no terminal. Some send this unasked, so it leaves a login that works as it is. */
export async function authenticateForEditor(context: Context, { methodId }: AuthenticateRequest): Promise<object> {
  try {
    if (methodId !== METHOD_ID) throw new CliError("invalid_params", `The only login method is "${METHOD_ID}".`);
    const program = await findAgentProgram(context, context.options.agent);
    await withProbe(program, async (probe, offer) => {
      if ((await inspect(probe, offer)).login !== "needed") return;
      const named = await automaticMethod(probe, offer);
      const methods = offer.authMethods.filter(({ type }) => type !== "terminal");
      // A method with `_meta` wants something of its client, such as a key or a gateway's address.
      const method = methods.find(({ id, _meta }) => (named === undefined ? !_meta : id === named));
      const next = `Log in with: ${loginCommand(program.agent)}`;
      if (!method) throw new CliError("authentication_required", "This agent's login needs a terminal.", { next });
      await authenticate(probe, method);
    });
    return {};
  } catch (error) {
    throw requestError(describeFailure(error));
  }
}
