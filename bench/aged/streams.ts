import { setTimeout as delay } from "node:timers/promises";
import type { HoldfastClient, Session } from "@holdfast/agent-connection";
import { agentScript, type ScriptedAgent } from "@holdfast/testkit";
import { PROOF, readTurn } from "../hosts.js";
import { now, several } from "../numbers.js";
import { StampedTally } from "../tally.js";

const SESSIONS = 10;
const EVERY_MS = 20;
const WARM_UP_MS = 1000;

/** Ten sessions that stream, and so show what a command does to the others. */
export class Streams {
  isInOrder = true;
  readonly #client: HoldfastClient;
  readonly #sessions: Session[];
  #tallies: StampedTally[] = [];
  #turns: Promise<void>[] = [];

  private constructor(client: HoldfastClient, sessions: Session[]) {
    this.#client = client;
    this.#sessions = sessions;
  }

  static async open(client: HoldfastClient, agent: ScriptedAgent): Promise<Streams> {
    return new Streams(client, await several(SESSIONS, () => client.open({ agent, require: PROOF })));
  }

  async start(limitMs: number): Promise<void> {
    const script = agentScript([{ timestamps: 1_000_000, everyMs: EVERY_MS }]);
    this.#tallies = this.#sessions.map(() => new StampedTally());
    // A turn that fails stops streaming, which the next `#catchUp` reports.
    this.#turns = this.#tallies.map((tally, index) =>
      readTurn(this.#sessions[index] as Session, script, tally.take).catch(() => {}),
    );
    await this.#catchUp(limitMs);
    await delay(WARM_UP_MS);
  }

  async stop(): Promise<void> {
    await Promise.all(this.#sessions.map(({ activeSessionId }) => this.#client.cancelTurn({ activeSessionId })));
    await Promise.all(this.#turns);
  }

  /** The longest delay of an update that was on its way during `work`. */
  async longestStallMs(work: () => Promise<unknown>, limitMs: number): Promise<number> {
    for (const { delays } of this.#tallies) delays.length = 0;
    await work();
    await this.#catchUp(limitMs);
    return this.#tallies.flatMap(({ delays }) => delays).reduce((longest, each) => Math.max(longest, each));
  }

  async #catchUp(limitMs: number): Promise<void> {
    const since = now();
    while (this.#tallies.some(({ sentAt }) => sentAt < since)) {
      if (now() - since > limitMs) throw new Error(`A stream has stood still for over ${limitMs / 1000} s.`);
      await delay(EVERY_MS);
    }
    this.isInOrder &&= this.#tallies.every(({ isInOrder }) => isInOrder);
  }
}
