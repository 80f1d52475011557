/** A short-lived ACP connection to an agent, which is sent no prompt. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { type ClientConnection, client, ndJsonStream, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk";
import type { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { loginCommand } from "../../explain.js";
import { CliError } from "../../failure.js";
import { asText, printable } from "../../output/text.js";
import { INITIALIZE, type Offer } from "./answers.js";
import type { AgentProgram } from "./program.js";

const AUTH_REQUIRED = -32000;
const STDERR_TAIL_CHARS = 2000;
const STOP_GRACE_MS = 2000;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export function isLoginDemand(error: unknown): error is CliError {
  return error instanceof CliError && error.code === "authentication_required";
}

/** Starts the agent, gives `work` what it offers, and then ends it with its process group. */
export async function withProbe<Result>(
  program: AgentProgram,
  work: (probe: Probe, offer: Offer) => Promise<Result>,
): Promise<Result> {
  const probe = new Probe(program);
  try {
    const offer = await probe.request("initialize", INITIALIZE, {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: { auth: { terminal: true } },
      clientInfo: { name: "holdfast", version: manifest.version },
    });
    return await work(probe, offer);
  } finally {
    await probe.stop();
  }
}

export class Probe {
  readonly program: AgentProgram;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #connection: ClientConnection;
  /** Resolves with how the agent ended. */
  readonly #ended: Promise<string>;
  readonly #interrupted = new AbortController();
  #stderr = "";

  constructor(program: AgentProgram) {
    const { path, agent, cwd, env } = program;
    this.program = program;
    const child = spawn(path, agent.args, { cwd, env, detached: true });
    this.#child = child;
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_TAIL_CHARS);
    });
    this.#ended = new Promise((resolve) => {
      child.on("error", ({ message }) => resolve(`could not be started (${message})`));
      child.on("exit", (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`));
    });
    const stdout = Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>;
    this.#connection = client({ name: "holdfast" }).connect(ndJsonStream(Writable.toWeb(child.stdin), stdout));
    // Its own process group gets none of the terminal's signals.
    for (const signal of STOP_SIGNALS) process.on(signal, this.#interrupt);
  }

  readonly #interrupt = (): void => this.#interrupted.abort();

  /** Passes on what the agent writes for its user from now on, such as an address to open. */
  showStderr(show: (text: string) => void): void {
    this.#child.stderr.on("data", (text: string) => show(printable(text)));
  }

  /** With `waitsForUser`, the agent has as long as it takes. */
  async request<Result>(
    method: string,
    schema: z.ZodType<Result>,
    params: object,
    { waitsForUser = false } = {},
  ): Promise<Result> {
    const answer = await this.#answerTo(method, params, waitsForUser ? 2 ** 31 - 1 : this.program.timeoutMs);
    const { data, error } = schema.safeParse(answer);
    if (!error) return data;
    const field = error.issues[0]?.path.join(".") || "its result";
    throw this.#failure("agent_error", `The agent's answer to ${method} is not that of ACP version 1, at ${field}.`);
  }

  async #answerTo(method: string, params: object, timeoutMs: number): Promise<unknown> {
    const answered = new AbortController();
    const signal = AbortSignal.any([answered.signal, this.#interrupted.signal]);
    const givenUp = delay(timeoutMs, undefined, { signal }).then(
      () =>
        this.#failure(
          "agent_start_timeout",
          `The agent did not answer ${method} in time.`,
          "Wait longer with --start-timeout.",
        ),
      () => new CliError("interrupted", "Interrupted."),
    );
    const ended = this.#ended.then(async (how) => {
      // Its last answer and its last words may still be in the pipes.
      await delay(100);
      return this.#failure("agent_start_failed", `The agent ${how} before it answered ${method}.`);
    });
    const failed = Promise.race([givenUp, ended]).then((failure) => Promise.reject(failure));
    const answer = this.#connection.agent.request(method, params).catch((error: unknown) => {
      // Any other error is that of a closed pipe, and the agent's exit says more.
      return error instanceof RequestError ? Promise.reject(this.#refusal(method, error)) : failed;
    });
    return Promise.race([answer, failed]).finally(() => answered.abort());
  }

  #refusal(method: string, { code, message, data }: RequestError): CliError {
    const detail = `It answered ${method} with error ${code}: ${message}${data == null ? "" : ` ${asText(data)}`}`;
    if (code !== AUTH_REQUIRED) return new CliError("agent_error", "The agent answered with an error.", { detail });
    const next = `Log in with: ${loginCommand(this.program.agent)}`;
    return new CliError("authentication_required", "The agent needs a login.", { detail, next });
  }

  #failure(code: string, message: string, next?: string): CliError {
    return new CliError(code, message, { detail: this.#stderr.trim() || undefined, next });
  }

  async stop(): Promise<void> {
    const { stdin, stdout, stderr } = this.#child;
    stdin.destroy();
    this.#signalGroup("SIGTERM");
    await Promise.race([this.#ended, delay(STOP_GRACE_MS, undefined, { ref: false })]);
    this.#signalGroup("SIGKILL");
    await this.#ended;
    stdout.destroy();
    stderr.destroy();
    for (const signal of STOP_SIGNALS) process.off(signal, this.#interrupt);
  }

  #signalGroup(signal: NodeJS.Signals): void {
    try {
      if (this.#child.pid) process.kill(-this.#child.pid, signal);
    } catch {
      // The group is gone already.
    }
  }
}
