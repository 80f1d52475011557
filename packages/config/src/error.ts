/** The codes of a {@link ConfigError}. Newer releases add codes. */
export type ConfigErrorCode =
  | "agent_not_found"
  | "directory_not_found"
  | "environment_required"
  | "home_unusable"
  | "invalid_config"
  | "invalid_file"
  | "untrusted_file"
  | "usage";

interface Hints {
  detail?: string;
  /** The next step, often a `holdfast` command. */
  next?: string;
}

/** An error for the user who owns the files. It names paths, lines and keys, but never a variable's value. */
export class ConfigError extends Error {
  override name = "ConfigError";

  constructor(
    readonly code: ConfigErrorCode,
    message: string,
    readonly hints: Readonly<Hints> = {},
  ) {
    super(message);
  }
}

/** Adds the hints that a {@link ConfigError} lacks. Any other error is returned as it is. */
export function withHints(error: unknown, hints: Hints): unknown {
  if (!(error instanceof ConfigError)) return error;
  const { detail = hints.detail, next = hints.next } = error.hints;
  return new ConfigError(error.code, error.message, { detail, next });
}
