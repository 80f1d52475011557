/** Runs an agent's own login. Holdfast sees no secret of it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Context } from "../../context.js";
import { loginCommand } from "../../explain.js";
import { CliError, usageError } from "../../failure.js";
import { table } from "../../output/table.js";
import { oneLine } from "../../output/text.js";
import { ANYTHING, type AuthMethod, type Offer } from "./answers.js";
import { knownAgentOf } from "./inspect.js";
import { type Probe, withProbe } from "./probe.js";
import { type AgentProgram, findAgentProgram } from "./program.js";

/** A run of the agent's program that has the terminal. */
interface TerminalLogin {
  args: readonly string[];
  env?: Record<string, string>;
  note?: string;
}

export async function logIn(context: Context, agent: string | undefined, methodId?: string): Promise<void> {
  const { output } = context;
  const program = await findAgentProgram(context, agent);
  const { method, terminal } = await withProbe(program, async (probe, offer) => {
    const chosen = chooseLogin(probe, offer, methodId ?? program.agent.authMethod);
    const others = offer.authMethods.filter((each) => each !== chosen.method).map(({ id }) => oneLine(id));
    if (methodId === undefined && others.length > 0) output.quote(`--method chooses another way: ${others.join(", ")}`);
    if (!chosen.terminal) {
      output.quote(`Waiting for the agent: ${oneLine(chosen.method.description ?? chosen.method.name)}`);
      probe.showStderr((text) => output.streamNote("", text));
      await authenticate(probe, chosen.method);
    }
    return chosen;
  });
  if (terminal) await runInTerminal(context, program, terminal);
  output.result(
    { agent: agent ?? program.agent.name, method: method?.id ?? null },
    "The agent's login ended with no error.",
  );
}

type Login = { method: AuthMethod; terminal?: undefined } | { method?: AuthMethod; terminal: TerminalLogin };

/** The named method, else the first that the agent offers for a terminal, else its known command, else its only method. */
function chooseLogin(probe: Probe, offer: Offer, methodId: string | undefined): Login {
  const { authMethods } = offer;
  const { args } = probe.program.agent;
  const method = authMethods.find(({ id, type }) => (methodId === undefined ? type === "terminal" : id === methodId));
  if (method?.type === "terminal")
    return { method, terminal: { args: [...args, ...(method.args ?? [])], env: method.env } };
  if (method) return { method };
  const ways = table(authMethods.map(({ id, name }) => ["", id, name]));
  const next = ways
    ? `Choose one with --method:\n${ways}`
    : "See the agent's own manual for how it gets its credentials.";
  if (methodId !== undefined) throw usageError(`The agent has no login method ${methodId}.`, next);
  const known = knownAgentOf(probe, offer);
  // The arguments that remain are a launcher's, such as npx's.
  if (known?.login)
    return {
      terminal: {
        note: known.login.note,
        args: [...args.filter((arg) => !known.args.includes(arg)), ...known.login.args],
      },
    };
  const [only, ...more] = authMethods;
  if (only && more.length === 0) return { method: only };
  throw usageError(only ? "The agent has several ways to log in." : "The agent offers no way to log in.", next);
}

export async function authenticate(probe: Probe, { id: methodId }: AuthMethod): Promise<void> {
  await probe.request("authenticate", ANYTHING, { methodId }, { waitsForUser: true }).catch((error: CliError) => {
    if (!/^(authentication_required|agent_error)$/.test(error.code)) throw error;
    throw loginFailure(probe.program, error.context.detail);
  });
}

async function runInTerminal(
  { output }: Context,
  program: AgentProgram,
  { args, env, note }: TerminalLogin,
): Promise<void> {
  if (note) output.note(note);
  await output.flushed();
  const child = spawn(program.path, args, {
    cwd: program.cwd,
    env: { ...program.env, ...env },
    stdio: ["inherit", output.json ? process.stderr : "inherit", "inherit"],
  });
  // Ctrl-C reaches the login by itself, which may have its own use for it.
  process.on("SIGINT", () => {});
  for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  const [code, signal] = await once(child, "exit");
  if (signal === "SIGINT" || code === 130) throw new CliError("interrupted", "Interrupted.");
  if (code !== 0) throw loginFailure(program, signal ? `It was ended by ${signal}.` : `It exited with code ${code}.`);
}

function loginFailure({ agent }: AgentProgram, detail: string | undefined): CliError {
  const next = `Try again, or with another --method: ${loginCommand(agent)}`;
  return new CliError("authentication_required", "The agent's login failed.", { detail, next });
}
