/** How an agent is made to ask before it edits a file or runs a command. */
export interface Asking {
  readonly modes?: {
    /** The mode that Holdfast sets. */
    readonly set: string;
    /** The others in which it changes nothing unasked. */
    readonly strict: readonly string[];
    /** Those that Holdfast may replace. A mode in neither list may be a stricter one of the user's, so it stays. */
    readonly loose: readonly string[];
    /** A running turn keeps the mode that it began in. */
    readonly isFixedInTurn?: boolean;
  };
  /** By a config option's id, the value with which it asks in no mode. */
  readonly looseOptions?: Readonly<Record<string, string>>;
  /** Variables that it reads only as it starts. Each holds a JSON object, to which these fields are added. */
  readonly variables?: Readonly<Record<string, JsonFields>>;
  /** Present if it runs any command unasked inside a sandbox: what a user with a rule for commands is told. */
  readonly sandboxNote?: string;
}

export interface JsonFields {
  readonly [key: string]: string | boolean | JsonFields;
}
