/** The `rawOutput` of the tool call that ends each of the shell agent's turns. */
export interface ShellCommandResult {
  /** As `$?` has it: 128 plus the signal's number after a signal, and 130 after a cancel. */
  exitCode: number;
  /** The shell itself ended, and its state with it. The agent exits after this turn. */
  shellExited?: true;
}
