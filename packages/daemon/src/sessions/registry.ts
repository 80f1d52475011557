import { accessSync, constants, statSync } from "node:fs";
import type { SessionStateName } from "@holdfast/protocol";
import type { SessionOutline, SessionRecord, StoredSession } from "@holdfast/store";
import { stateName } from "../decisions/draft.js";
import { standInOf } from "../decisions/stand-ins.js";
import { HomeFeed } from "../feed/home-feed.js";
import { Refusal } from "../refusal.js";
import { WorktreePlans } from "../worktrees/plans.js";
import { mintId } from "./ids.js";
import { type Services, Session } from "./session.js";

export type SessionSettings = Pick<
  SessionRecord,
  "name" | "cwd" | "agent" | "approve" | "startTimeoutMs" | "owner" | "external" | "worktree"
>;

/** All of a home's sessions. One that is at rest is only an outline, until something asks for it. */
export class Registry {
  readonly plans: WorktreePlans;
  readonly feed: HomeFeed;
  readonly #services: Services;
  readonly #byId = new Map<string, Session | SessionOutline>();
  readonly #idsByName = new Map<string, string>();
  /** It also has those that came to rest since it was last read. */
  readonly #active = new Set<Session>();

  constructor(services: Services, outlines: readonly SessionOutline[]) {
    this.#services = services;
    this.feed = new HomeFeed(services);
    this.plans = new WorktreePlans(services.home);
    for (const outline of outlines) this.#track(outline);
    for (const outline of outlines) if (isActive(outline)) this.#active.add(this.get(outline.record.id));
  }

  /** Every session, oldest first. It loads none: load many only in slices. */
  outlines(): SessionOutline[] {
    return Array.from(this.#byId.values(), (each) => (each instanceof Session ? each.model : each));
  }

  /** Oldest first. It loads every session at once. */
  all(): Session[] {
    return [...this.#byId.keys()].map((id) => this.get(id));
  }

  /** Those that have an agent, an owner or a stored intent. No other does anything unasked. */
  active(): Session[] {
    for (const session of this.#active) if (session.isRemoved || !isActive(session.model)) this.#active.delete(session);
    return [...this.#active];
  }

  /** A session calls this with each decision that it stores. */
  noteChange(session: Session): void {
    if (isActive(session.model)) this.#active.add(session);
  }

  stateOf({ record }: SessionOutline): SessionStateName {
    return record.phase.state === "live" ? stateName(this.get(record.id).model) : record.phase.state;
  }

  /** It loads nothing, so it cannot fail inside a commit. */
  has(id: string): boolean {
    return this.#byId.has(id);
  }

  find(id: string): Session | undefined {
    const known = this.#byId.get(id);
    if (!known || known instanceof Session) return known;
    const session = new Session(this.#services, this.#services.store.sessions.load(id), this);
    this.#byId.set(id, session);
    return session;
  }

  /** An id comes first, so that no name can stand in for another session. */
  named(idOrName: string): Session | undefined {
    return this.find(idOrName) ?? this.find(this.#idsByName.get(idOrName) ?? idOrName);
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
    const session = new Session(this.#services, stored, this);
    this.#track(stored, session);
    this.feed.add(record, { type: "session_opened", state: stateName(stored) }, session.head, record.createdAt);
    this.noteChange(session);
    return session;
  }

  /** Deletes a session that has no incarnation, inside a commit. */
  remove(session: Session): void {
    if (!this.#byId.delete(session.id)) return;
    const { name } = session.model.record;
    if (name !== null) this.#idsByName.delete(name);
    this.#active.delete(session);
    session.remove();
    this.feed.add(session.model.record, { type: "session_removed" }, session.head, new Date().toISOString());
  }

  #track(outline: SessionOutline, session?: Session): void {
    const { id, name } = outline.record;
    this.#byId.set(id, session ?? outline);
    if (name !== null) this.#idsByName.set(name, id);
  }
}

/** Whether a daemon has anything to do for a session, or anything to check in it, that no client asked for. */
function isActive({ record, binding, guard, incarnation }: SessionOutline): boolean {
  const { phase, worktree, policyNotice } = record;
  if (incarnation || record.leftovers || (policyNotice && !policyNotice.isLogged)) return true;
  if (worktree && (worktree.task || worktree.state === "creating" || worktree.state === "setting_up")) return true;
  if (phase.state === "closed") return false;
  // A policy that 0.2.0 was given needs its stand-in again before the next rollback.
  if (record.standIn !== standInOf(record)) return true;
  if (record.owner !== null || phase.state === "starting" || phase.state === "live") return true;
  return phase.state !== "blocked" && (guard !== null || (phase.state === "parked" && !binding));
}

export function canEnter(directory: string): boolean {
  try {
    accessSync(directory, constants.X_OK);
    return statSync(directory).isDirectory();
  } catch {
    return false;
  }
}
