/** How to log in to an agent. */
export interface AgentLogin {
  /** In place of the agent's `args`, these run its own login in a terminal. */
  readonly args: readonly string[];
  /** What the user must do once that runs. */
  readonly note?: string;
  /** An ACP auth method that reads a key from one of these variables of the agent's environment. */
  readonly key?: { readonly method: string; readonly variables: readonly string[] };
  /**
   * Present if `authenticate` deletes a login of another method. The user has chosen a method if the file at `path`
   * holds `marker`: in the session's directory, or in the home directory, for which `homeVariable` can stand.
   */
  readonly savedChoice?: { readonly homeVariable: string; readonly path: string; readonly marker: string };
}

/**
 * The auth method whose key `env` has, unless it could replace a saved login.
 * `readText` reads a file, and rejects with Node's errors.
 */
export async function findKeyMethod(
  login: AgentLogin | undefined,
  env: Readonly<Record<string, string | undefined>>,
  cwd: string,
  readText: (path: string) => Promise<string>,
): Promise<string | undefined> {
  const { key, savedChoice } = login ?? {};
  if (!key?.variables.some((name) => env[name]?.trim())) return undefined;
  if (!savedChoice) return key.method;
  const home = env[savedChoice.homeVariable] || env.HOME;
  if (!home) return undefined;
  const mayHoldChoice = (directory: string): Promise<boolean> =>
    readText(`${directory}/${savedChoice.path}`).then(
      (text) => text.includes(savedChoice.marker),
      (error: { code?: string }) => error.code !== "ENOENT",
    );
  return (await Promise.all([home, cwd].map(mayHoldChoice))).includes(true) ? undefined : key.method;
}
