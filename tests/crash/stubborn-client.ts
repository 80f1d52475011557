import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { Wire } from "../daemon/wire.js";

/** A client of one session that starts the next daemon, resumes from its cursor and resends, as the protocol says to. */
export class StubbornClient {
  /** Every event that any daemon showed it. */
  shown = [];
  route: unknown;
  sessionId: unknown;
  #daemon: unknown;
  #clientId = randomUUID();
  #wire: unknown;
  #cursor: unknown;

  constructor(daemon) {
    this.#daemon = daemon;
  }

  async open(agent, cwd = tmpdir()) {
    const { session } = (await this.request({ type: "open_session", name: randomUUID(), cwd, agent })).data;
    this.route = { activeSessionId: session.activeSessionId };
    this.sessionId = session.sessionId;
    this.#cursor = (await this.request({ type: "read_log", ...this.route })).data.head;
    await this.drop();
  }

  request(command) {
    const id = randomUUID();
    return this.#persist(async (wire) => {
      const response = await wire.request(command, id);
      if (response.errorInfo?.code !== "store_unavailable") return response;
      await wire.closed;
      throw new Error("The daemon gave up its store.");
    });
  }

  async do(type, fields = {}) {
    const response = await this.request({ type, ...this.route, ...fields });
    return response.success ? "done" : response.errorInfo.code;
  }

  submit(correlationId, message) {
    return this.do("submit_correlated_prompt", { sessionId: this.sessionId, correlationId, message });
  }

  async status() {
    return (await this.request({ type: "get_session_status", session: this.route.activeSessionId })).data;
  }

  log() {
    return this.#persist((wire) => wire.log(this.route));
  }

  /** The first event of this type that was or will be shown. */
  event(type) {
    return this.#persist(
      async (wire) => this.shown.find((event) => event.type === type) ?? (await wire.event(type)).event,
    );
  }

  /** Keeps a daemon running until something else has happened. */
  until(happened) {
    const outcome = happened();
    return this.#persist((wire) =>
      Promise.race([outcome, wire.closed.then(() => Promise.reject(new Error("The socket closed.")))]),
    );
  }

  async drop() {
    const wire = this.#wire;
    this.#wire = undefined;
    if (!wire) return;
    wire.socket.destroy();
    await wire.closed;
    for (const { event, meta } of wire.frames.filter(({ type }) => type === "session_event")) {
      this.shown.push(event);
      this.#cursor = meta.cursor;
    }
  }

  async #persist(use) {
    // One fault costs at most a few tries, so more mean a daemon that cannot come back.
    for (let tries = 1; ; tries++) {
      try {
        if (!this.#wire) await this.#connect();
        return await use(this.#wire);
      } catch (error) {
        if (tries === 5) throw new Error(`${error.message}\n${this.#daemon.stderr}`);
        await this.drop();
        await this.#daemon.kill();
        await this.#daemon.start().catch(() => {});
      }
    }
  }

  async #connect() {
    this.#wire = await Wire.connect(this.#daemon.socketPath, this.#clientId);
    if (!this.#cursor) return;
    await this.#wire.attach(this.route, undefined, { resumeCursor: this.#cursor }).catch((error) => {
      if (!/session_closed|unknown_session/.test(error.message)) throw error;
    });
  }
}
