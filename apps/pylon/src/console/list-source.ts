/** What keeps the console's list of sessions up to date, for as long as one socket to the daemon lasts. */
export interface ListSource {
  /** Each of these resolves once its part of the list is newer than the call, or could not be read. */
  refresh(): Promise<void>;
  read(idOrName: string): Promise<void>;
  /** Adds the closed sessions that were left out at first. */
  complete(): Promise<void>;
  stop(): void;
}

export interface ListHost {
  /** Whether a page or a room would hear of a change. */
  isWatched(): boolean;
  onRead(): void;
}
