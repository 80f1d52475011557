import { accessSync, constants, statSync } from "node:fs";
import type { SessionRecord, StoredSession } from "@holdfast/store";
import { Refusal } from "../refusal.js";
import { WorktreePlans } from "../worktrees/plans.js";
import { mintId } from "./ids.js";
import { type Services, Session } from "./session.js";

export type SessionSettings = Pick<
  SessionRecord,
  "name" | "cwd" | "agent" | "approve" | "startTimeoutMs" | "owner" | "external" | "worktree"
>;

/** All of a home's sessions. */
export class Registry {
  readonly plans: WorktreePlans;
  readonly #services: Services;
  readonly #unfinished = new Set<Session>();
  readonly #byId = new Map<string, Session>();
  readonly #byName = new Map<string, Session>();

  constructor(services: Services, stored: readonly StoredSession[]) {
    this.#services = services;
    this.plans = new WorktreePlans(services.home);
    for (const each of stored) this.#track(each);
  }

  /** Oldest first. */
  all(): Session[] {
    return [...this.#byId.values()];
  }

  /** Those that have not ended, or still have a worktree. */
  unfinished(): Session[] {
    for (const session of this.#unfinished) {
      const { record, incarnation } = session.model;
      const hasWorktree = record.worktree && record.worktree.state !== "removed";
      const hasEnded = record.phase.state === "closed" && !incarnation && !hasWorktree;
      if (hasEnded) this.#unfinished.delete(session);
    }
    return [...this.#unfinished];
  }

  find(id: string): Session | undefined {
    return this.#byId.get(id);
  }

  /** An id comes first, so that no name can stand in for another session. */
  named(idOrName: string): Session | undefined {
    return this.#byId.get(idOrName) ?? this.#byName.get(idOrName);
  }

  get(id: string): Session {
    const session = this.find(id);
    if (!session) throw new Refusal("unknown_session");
    return session;
  }

  /** As in Prime, a client-owned session is no other client's to drive. */
  getFor(clientId: string, id: string): Session {
    const session = this.get(id);
    const { owner } = session.model.record;
    if (owner !== null && owner !== clientId) throw new Refusal("unknown_session");
    return session;
  }

  /** Records a session in the state `new`, or else `external`, inside a commit. One that adopts an agent's session is `parked`. */
  add(settings: SessionSettings, adopted?: string): Session {
    if (settings.name !== null && this.named(settings.name)) throw new Refusal("session_name_taken");
    if (!settings.external && !settings.worktree && !canEnter(settings.cwd)) throw new Refusal("directory_not_found");
    const record: SessionRecord = {
      id: mintId(),
      ...settings,
      createdAt: new Date().toISOString(),
      conversation: { id: mintId(), generation: mintId(), prompted: adopted !== undefined },
      phase: { state: settings.external ? "external" : adopted ? "parked" : "new" },
      failure: null,
      restore: null,
      lastOutputAt: null,
      skippedLines: { count: 0, sample: [] },
      stderrTail: "",
    };
    const stored: StoredSession = {
      record,
      // What the agent offers is known only at its start, which refuses one that cannot restore.
      binding: adopted
        ? { agentSessionId: adopted, profile: { restoreBy: "load", takesImages: false, authMethods: [] } }
        : null,
      guard: null,
      incarnation: null,
      prompts: [],
      permissions: [],
    };
    this.#services.store.sessions.save(stored, undefined);
    return this.#track(stored);
  }

  /** Deletes a session that has no incarnation, inside a commit. */
  remove(session: Session): void {
    if (!this.#byId.delete(session.id)) return;
    const { name } = session.model.record;
    if (name !== null) this.#byName.delete(name);
    this.#unfinished.delete(session);
    session.remove();
  }

  #track(stored: StoredSession): Session {
    const session = new Session(this.#services, stored, this);
    this.#unfinished.add(session);
    this.#byId.set(session.id, session);
    if (stored.record.name !== null) this.#byName.set(stored.record.name, session);
    return session;
  }
}

export function canEnter(directory: string): boolean {
  try {
    accessSync(directory, constants.X_OK);
    return statSync(directory).isDirectory();
  } catch {
    return false;
  }
}
