import { PylonError } from "../session/errors.js";
import { dial } from "../session/link.js";
import type { Mode } from "../session/mode.js";
import { Session, type Settings } from "../session/session.js";
import type { Permission, PylonEvent } from "../session/types.js";
import { CoalescingTask } from "./coalescing-task.js";
import {
  attachProblemOf,
  checkPrompt,
  type Driver,
  type DriverHost,
  type NewPrompt,
  notAttached,
  takesAttachment,
} from "./driver.js";
import { launchEnvOf } from "./launch.js";

/** What a room hears of the attachment, for its transcript. */
export interface AttachmentListener extends Pick<Settings, "onSnapshot"> {
  onEvent(event: PylonEvent, session: Session | undefined): void;
  /** An attach has been tried. */
  onSettled(): void;
}

/** Keeps an attachment of Pylon's own layer, which works with every SDK and daemon. */
export class FallbackDriver implements Driver {
  readonly queue: [] = [];
  problem: string | undefined;
  readonly #host: DriverHost;
  readonly #listener: AttachmentListener;
  readonly #attacher = new CoalescingTask(() => this.#attach());
  #session: Session | undefined;
  #isClosed = false;

  constructor(host: DriverHost, listener: AttachmentListener) {
    this.#host = host;
    this.#listener = listener;
  }

  get mode(): Mode | null {
    return this.#session?.status === "connected" ? this.#session.mode : null;
  }

  get permissions(): Permission[] {
    return this.#session?.permissions ?? [];
  }

  refresh(): Promise<void> {
    return this.#attacher.run();
  }

  async ready(): Promise<void> {
    await this.#attached();
  }

  async prompt({ id, conversation, text, attachments }: NewPrompt): Promise<void> {
    if (attachments.length > 0)
      throw new PylonError("capability_not_offered", "This daemon or SDK is too old for files, so nothing was sent.");
    const { daemon, id: sessionId, pending } = this.#host;
    const session = await this.#attached();
    // An attach takes time, and finds whichever conversation is there by then.
    if (session.conversation !== conversation) checkPrompt(await daemon.read(sessionId), conversation);
    pending.add(session.prompt(text, { id }), text);
  }

  /** This layer's cancel names no turn, so the latest list has to do. */
  async cancel(turn: string | undefined): Promise<void> {
    const session = await this.#attached();
    if (turn === undefined || turn === this.#host.daemon.cardOf(this.#host.id)?.turn?.id) await session.cancel();
  }

  async withdraw(promptId: string): Promise<void> {
    this.#host.pending.cancel(promptId);
  }

  async answer(permissionId: string, optionId: string | null): Promise<void> {
    await (await this.#attached()).answer(permissionId, optionId);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#attacher.run();
    await this.#session?.dispose();
  }

  async #attached(): Promise<Session> {
    await this.#attacher.run();
    if (this.#session && this.#session.status !== "closed") return this.#session;
    throw notAttached(this.problem);
  }

  async #attach(): Promise<void> {
    const { daemon, id, onChange } = this.#host;
    if (this.#isClosed || daemon.state.status !== "connected") return;
    // A config that was put right gives a new environment, which only a new attachment can carry.
    if (this.#session && this.#session.status !== "closed" && !(this.problem && (await this.#canLaunch()))) return;
    await this.#session?.dispose();
    this.problem = undefined;
    if (takesAttachment(daemon.cardOf(id))) this.#session = await this.#openSession().catch(this.#noteProblem);
    this.#listener.onSettled();
    onChange();
  }

  #launchEnv(): Promise<Record<string, string>> {
    const { daemon, id, options } = this.#host;
    return launchEnvOf(options, daemon.statusOf(id));
  }

  #canLaunch(): Promise<boolean> {
    return this.#launchEnv().then(
      () => !this.#host.pending.isBusy,
      () => false,
    );
  }

  async #openSession(): Promise<Session> {
    const { socketPath } = this.#host.daemon;
    const env = await this.#launchEnv().catch(this.#noteProblem);
    const client = await dial(socketPath);
    return Session.attach(client, this.#host.id, {
      socketPath,
      env,
      listener: (event) => this.#onEvent(event),
      onSnapshot: this.#listener.onSnapshot,
    }).catch((error: unknown) => {
      client.close();
      throw error;
    });
  }

  readonly #noteProblem = (error: unknown): undefined => {
    this.problem = attachProblemOf(error);
  };

  #onEvent(event: PylonEvent): void {
    const { daemon, pending, onChange } = this.#host;
    if (!this.#isClosed) this.#listener.onEvent(event, this.#session);
    if (event.type === "update") return;
    if (event.type === "turn_started" && event.promptId) pending.started(event.promptId);
    void daemon.refresh();
    onChange();
  }
}
