/** `exec --ephemeral`: a home and a daemon that end with the command. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Context } from "./context.js";
import { CliError, usageError } from "./failure.js";
import { shellQuote, withFlags } from "./output/text.js";

/** A home under a longer path would get a link for its sockets, which would outlast it. */
const MAX_PARENT_BYTES = 55;

/** It acts when its stdin closes, so even a command that is killed leaves nothing. With no store, no daemon ever ran. */
const SWEEPER = `read -r _; status=0
if [ -e "$1/store.sqlite" ]; then "$2" "$3" daemon stop --all --home "$1" || status=$?; fi
rm -rf "$1" && exit $status`;

const CONFLICTS = {
  home: "It keeps its state in a temporary home.",
  host: "Its daemon runs on this machine.",
  worktree: "The worktree and its work would be deleted with the temporary home.",
} as const;

/** A line that suggests one of these is about the session, and so is of no use once that is gone. */
const SESSION_HINT = /: holdfast (restart|prompt|log|wait|set|park|close|rm|rules|cancel)\b/;

export function checkEphemeral({ options }: Context): void {
  for (const [name, reason] of Object.entries(CONFLICTS)) {
    if (name in options)
      throw usageError(`--ephemeral does not go with --${name}. ${reason}`, "Leave one of them out.");
  }
}

/** Points the command at a new home, and starts its daemon. Disposing of the context removes both. */
export async function enterTemporaryHome(context: Context): Promise<void> {
  const { HOLDFAST_SOCKET: _, ...env } = process.env;
  const home = makeHome();
  const sweeper = spawn("/bin/sh", ["-c", SWEEPER, "holdfast", home, process.execPath, context.programPath], {
    cwd: "/",
    env,
    // A terminal's signals must not reach it.
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const swept = once(sweeper, "exit");
  context.temporary = {
    home,
    env,
    async remove() {
      // A daemon that is still starting would make the home again.
      const client = await connecting.catch(() => undefined);
      await client?.dispose();
      sweeper.stdin.destroy();
      const [code] = await swept;
      if (code !== 0 && client) context.output.warn(`holdfast: The temporary daemon in ${home} did not end cleanly.`);
    },
  };
  // Consent and logins are the user's own, so only an answer is sent to this home.
  context.output.addressHints = (text) =>
    withFlags(text, `--home ${shellQuote(home)}`, (command) => command === "approve" || command === "deny");
  const began = performance.now();
  const connecting = context.connect();
  await connecting;
  context.reachedInMs = performance.now() - began;
}

/** The failure without the advice that needs the session or its log, which go with the temporary home. */
export function withoutSessionAdvice({ code, message, context, isPromptFailure }: CliError): CliError {
  const { mayHaveBeenDelivered } = context;
  const steps = context.next?.split("\n").filter((line) => !SESSION_HINT.test(line)) ?? [];
  if (mayHaveBeenDelivered)
    steps.unshift("The prompt may have been delivered. To keep a session's log, leave out --ephemeral.");
  const cause = code === "session_lost" ? "The session's agent ended unasked." : message;
  const failure = new CliError(code, cause, { ...context, next: steps.join("\n") || undefined });
  failure.isPromptFailure = isPromptFailure && !mayHaveBeenDelivered;
  return failure;
}

function makeHome(): string {
  try {
    const parent = realpathSync(tmpdir());
    return mkdtempSync(join(Buffer.byteLength(parent) > MAX_PARENT_BYTES ? "/tmp" : parent, "holdfast-"));
  } catch (error) {
    throw new CliError("home_unusable", "No temporary home can be made.", {
      detail: (error as Error).message,
      next: "Point TMPDIR at a directory that you can write to.",
    });
  }
}
