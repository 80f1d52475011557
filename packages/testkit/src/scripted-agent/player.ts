import { spawn } from "node:child_process";
import { once } from "node:events";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { AgentDirectory, AgentMessage } from "./directory.js";
import { type AgentStep, numberedText, type ScriptedPermission } from "./script.js";
import { lineOf, send, write } from "./stdio.js";

const GATE_POLL_MS = 5;
/** Chunks of an unpaced stream between two looks for a cancel. */
const CHUNKS_PER_BURST = 256;
const ENDLESS_WRITE_BYTES = 1024 * 1024;

const DEFAULT_OPTIONS = [
  { optionId: "allow", name: "Allow", kind: "allow_once" },
  { optionId: "always", name: "Always allow", kind: "allow_always" },
  { optionId: "reject", name: "Reject", kind: "reject_once" },
];

/** What the steps need of the agent's process. */
export interface PlayerHost {
  directory: AgentDirectory;
  mode: string | undefined;
  model: string | undefined;
  /** Sends a request to the client, and resolves with its response. */
  ask(method: string, params: unknown, id?: string | number): Promise<AgentMessage>;
}

/** Takes the steps for one request. */
export class Player {
  readonly sessionId: string;
  readonly #host: PlayerHost;
  readonly #requestId: AgentMessage["id"];
  readonly #usualResult: object;
  readonly #cancel = new AbortController();
  readonly #cancelled: Promise<unknown> = once(this.#cancel.signal, "abort");
  #ignoresCancel = false;
  #hasResponded = false;

  constructor(host: PlayerHost, request: AgentMessage, sessionId: string, usualResult: object) {
    this.#host = host;
    this.#requestId = request.id;
    this.sessionId = sessionId;
    this.#usualResult = usualResult;
  }

  async play(steps: readonly AgentStep[]): Promise<void> {
    for (const step of steps) if (!this.#isStopping) await this.#take(step);
    if (this.#hasResponded) return;
    await this.#respond({ result: this.#isStopping ? { stopReason: "cancelled" } : this.#usualResult });
  }

  cancel(): void {
    if (!this.#hasResponded) this.#cancel.abort();
  }

  get #isStopping(): boolean {
    return this.#cancel.signal.aborted && !this.#ignoresCancel;
  }

  async #take(step: AgentStep): Promise<unknown> {
    if ("say" in step) return this.#say(step.say);
    if ("stream" in step)
      return this.#stream(step.stream, step.everyMs, (index) => numberedText(1, (step.from ?? 0) + index));
    if ("timestamps" in step) return this.#stamp(step.timestamps, step.everyMs);
    if ("update" in step) return write(process.stdout, updateLine(step.sessionId ?? this.sessionId, step.update));
    if ("stdout" in step)
      return write(process.stdout, typeof step.stdout === "string" ? step.stdout : Buffer.from(step.stdout));
    if ("stderr" in step) return this.#repeat(process.stderr, step.stderr, step.times ?? 1);
    if ("lineBytes" in step) return this.#longLine(step.lineBytes);
    if ("permission" in step) return this.#askPermission(step.permission, step.answer);
    if ("request" in step) {
      const { result, error } = await this.#host.ask(step.request, {
        sessionId: this.sessionId,
        ...(step.params as object),
      });
      return this.#say(JSON.stringify({ result, error }));
    }
    if ("gate" in step) return this.#waitAtGate(step.gate);
    if ("wait" in step) return step.wait === "cancel" ? this.#cancelled : new Promise(() => {});
    if ("sleepMs" in step) return this.#sleep(step.sleepMs);
    if ("ignoreCancel" in step) {
      this.#ignoresCancel = true;
      return;
    }
    if ("replay" in step) return this.#replay();
    if ("report" in step) return this.#say(this.#fact(step.report));
    if ("env" in step) return this.#say(process.env[step.env] ?? "unset");
    if ("grandchild" in step) return this.#startGrandchild(step.grandchild);
    if ("respond" in step) return this.#respond({ result: this.#usualResult });
    if ("stop" in step) return this.#respond({ result: { stopReason: step.stop } });
    if ("result" in step) return this.#respond({ result: step.result });
    if ("error" in step) return this.#respond({ error: { message: "Scripted error", ...step.error } });
    if ("exit" in step)
      return typeof step.exit === "number" ? process.exit(step.exit) : process.kill(process.pid, step.exit);
    throw new Error(`This is not a step: ${JSON.stringify(step satisfies never)}`);
  }

  #respond(body: object): Promise<void> {
    this.#hasResponded = true;
    return send({ id: this.#requestId, ...body });
  }

  #say(text: string): Promise<void> {
    this.#host.directory.remember(this.sessionId, { from: "agent", text });
    return write(process.stdout, this.#chunkLine(text));
  }

  #chunkLine(text: string, sessionUpdate = "agent_message_chunk"): string {
    return updateLine(this.sessionId, { sessionUpdate, content: { type: "text", text } });
  }

  async #stream(count: number, everyMs: number | undefined, textOf: (index: number) => string): Promise<void> {
    const startedAt = performance.now();
    const burst = everyMs === undefined ? CHUNKS_PER_BURST : 1;
    for (let first = 0; first < count && !this.#isStopping; first += burst) {
      const texts = Array.from({ length: Math.min(burst, count - first) }, (_, offset) => textOf(first + offset));
      this.#host.directory.remember(this.sessionId, { from: "agent", text: texts.join("") });
      // One write for each update, as real agents do.
      for (const text of texts) process.stdout.write(this.#chunkLine(text));
      await write(process.stdout, "");
      await (everyMs === undefined
        ? setImmediate()
        : this.#sleep(startedAt + (first + 1) * everyMs - performance.now()));
    }
  }

  /** Hundreds of these load one machine, so a beat costs one timer and one write, and the history waits for the end. */
  #stamp(count: number, everyMs: number): Promise<void> {
    const startedAt = performance.now();
    const lines: string[] = [];
    return new Promise((resolve) => {
      const beat = (): void => {
        if (lines.length === count || this.#isStopping) {
          this.#host.directory.remember(this.sessionId, { from: "agent", text: lines.join("") });
          resolve();
          return;
        }
        const line = `${lines.length} ${performance.timeOrigin + performance.now()}\n`;
        lines.push(line);
        process.stdout.write(this.#chunkLine(line));
        setTimeout(beat, Math.max(1, Math.round(startedAt + lines.length * everyMs - performance.now())));
      };
      beat();
    });
  }

  async #repeat(stream: NodeJS.WriteStream, text: string, times: number): Promise<void> {
    for (let count = 0; count < times; count++) await write(stream, text);
  }

  async #longLine(bytes: number | "endless"): Promise<void> {
    if (bytes === "endless")
      return this.#repeat(process.stdout, "x".repeat(ENDLESS_WRITE_BYTES), Number.POSITIVE_INFINITY);
    const frameBytes = Buffer.byteLength(this.#chunkLine("")) - 1;
    await write(process.stdout, this.#chunkLine("x".repeat(bytes - frameBytes)));
  }

  async #askPermission(permission: ScriptedPermission, answer?: "unsaid" | "unawaited"): Promise<void> {
    const {
      id,
      kind = "execute",
      title = "Scripted tool",
      toolCallId = "tool",
      options = DEFAULT_OPTIONS,
    } = permission;
    const params = { sessionId: this.sessionId, toolCall: { toolCallId, title, kind }, options };
    const response = this.#host.ask("session/request_permission", params, id);
    if (answer === "unawaited") return;
    const { result, error } = await response;
    const outcome = (result as { outcome?: { outcome: string; optionId?: string } } | undefined)?.outcome;
    if (answer !== "unsaid")
      await this.#say(outcome?.optionId ?? outcome?.outcome ?? JSON.stringify({ result, error }));
  }

  async #waitAtGate(name: string): Promise<void> {
    this.#host.directory.record({ type: "gate", pid: process.pid, name });
    while (!this.#host.directory.isGateOpen(name) && !this.#isStopping) await sleep(GATE_POLL_MS);
  }

  async #sleep(ms: number): Promise<void> {
    const signal = this.#ignoresCancel ? undefined : this.#cancel.signal;
    await sleep(Math.max(0, ms), undefined, { signal }).catch(() => {});
  }

  async #replay(): Promise<void> {
    for (const { from, text } of this.#host.directory.history(this.sessionId) ?? []) {
      await write(process.stdout, this.#chunkLine(text, `${from}_message_chunk`));
    }
  }

  #fact(name: Extract<AgentStep, { report: string }>["report"]): string {
    if (name !== "prompts") {
      const { mode, model } = this.#host;
      return String({ cwd: process.cwd(), pid: process.pid, sessionId: this.sessionId, mode, model }[name]);
    }
    const history = this.#host.directory.history(this.sessionId) ?? [];
    return JSON.stringify(
      history
        .filter(({ from }) => from === "user")
        .map(({ text }) => text)
        .slice(0, -1),
    );
  }

  async #startGrandchild(kind: string): Promise<void> {
    const child = spawn(process.execPath, [process.argv[1] as string, this.#host.directory.path, kind], {
      stdio: ["inherit", "inherit", "inherit", "pipe"],
      detached: kind === "detached",
    });
    // It says so once it has made its record and set its signals.
    await once(child.stdio[3] as NodeJS.EventEmitter, "data");
  }
}

function updateLine(sessionId: string, update: unknown): string {
  return lineOf({ method: "session/update", params: { sessionId, update } });
}
