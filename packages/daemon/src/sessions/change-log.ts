const MAX_SESSIONS = 10_000;

/** Which sessions changed when. It is not stored, so a revision means something only to this daemon. */
export class ChangeLog {
  readonly #revisions = new Map<string, number>();
  #revision = 0;
  #forgottenThrough = 0;

  get revision(): number {
    return this.#revision;
  }

  note(sessionId: string): void {
    if (this.#revisions.size >= MAX_SESSIONS) {
      this.#revisions.clear();
      this.#forgottenThrough = this.#revision;
    }
    this.#revisions.set(sessionId, ++this.#revision);
  }

  /** The sessions that were made, changed or removed since, if that is known. New ones are in the order of their making. */
  since(revision: number): string[] | undefined {
    if (revision === this.#revision) return [];
    if (revision < this.#forgottenThrough || revision > this.#revision) return undefined;
    return [...this.#revisions].filter(([, last]) => last > revision).map(([id]) => id);
  }
}
