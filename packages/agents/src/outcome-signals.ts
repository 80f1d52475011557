/** The keys that lead to a field of a message, joined by dots. */
export type FieldPath = string;

/** How an agent reports what ACP's error responses and stop reasons leave out. */
export interface OutcomeSignals {
  /** A turn has failed if this field of its latest `session_info_update` to have one is `value`. The cause follows as message text. */
  readonly failedState?: { readonly field: FieldPath; readonly value: string };
  /** A turn has failed if the last thing in it is a message chunk that begins with this. */
  readonly errorPrefix?: string;
  readonly retry?: RetrySignal;
}

/** How an agent says that it is trying a model request again. */
export interface RetrySignal {
  /** The notification whose parameters have the fields. Without one, a `session_info_update` has them. */
  readonly method?: string;
  readonly when: { readonly field: FieldPath; readonly value: string | boolean };
  /** The words for it. Each `{path}` stands for a field, and a part is left out if its field is missing. */
  readonly words: readonly string[];
}
