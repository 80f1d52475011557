/** What one line of an agent's own transcript says of the turn that it is in. */
export interface TranscriptEntry {
  /** The lines before it are an earlier turn's. */
  readonly beginsTurn?: boolean;
  /** The id that the turn's hooks have too. */
  readonly turnId?: string;
  /** Only what the user wrote. */
  readonly prompt?: string;
  readonly answer?: string;
  readonly edits?: readonly { readonly path: string; readonly toolId?: string }[];
  /** The tools whose edits were not made. */
  readonly failedToolIds?: readonly string[];
  /** The turn stopped here, unfinished. */
  readonly outcome?: { readonly status: "cancelled" } | { readonly status: "failed"; readonly detail: string };
}
