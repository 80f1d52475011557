import { lstatSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { LIFECYCLE_CONTRACT } from "@holdfast/agent-connection";
import { CliError } from "./failure.js";

/** The executable that answers for the lifecycle, and that starts the daemon. */
export interface Executable {
  source: "HOLDFAST_BIN" | "current release" | "this build";
  path: string;
  /** It is the very program that runs, so it need not be started to be asked. */
  isSelf: boolean;
}

/** Why an executable or a daemon cannot be trusted with an episode. */
export type ContractCause =
  "executable_absent" | "executable_cannot_run" | "executable_hangs" | "contract_missing" | "contract_too_old";

export class ContractError extends CliError {
  constructor(
    readonly reason: ContractCause,
    detail: string,
    next: string,
  ) {
    super("lifecycle_contract_unmet", `Nothing was changed: the lifecycle contract is not met (${reason}).`, {
      detail,
      next,
    });
  }
}

/** The one resolution, which the SDK follows as it starts a daemon. There is no falling back from an executable that is named but does not work. */
export function resolveExecutable(home: string, ownPath: string): Executable {
  const named = process.env.HOLDFAST_BIN;
  const current = join(home, "releases", "current");
  if (!named && !exists(current)) {
    return { source: "this build", path: ownPath, isSelf: true };
  }
  const path = !named ? join(current, "bin", "holdfast") : named.includes("/") ? resolve(named) : named;
  return { source: named ? "HOLDFAST_BIN" : "current release", path, isSelf: isSameFile(path, ownPath) };
}

/** The next step when an executable other than this build does not work. */
export function howToReplace(source: Executable["source"]): string {
  return source === "HOLDFAST_BIN"
    ? "Point HOLDFAST_BIN at a current holdfast, or unset it."
    : "Go back with: holdfast-lifeboat rollback, or deploy a current release.";
}

/** Throws unless `reported` is this contract or a newer one. `who` begins a sentence. */
export function requireContract(reported: unknown, who: string, next: string): void {
  if (typeof reported !== "number" || !Number.isSafeInteger(reported)) {
    throw new ContractError("contract_missing", `${who} reports no lifecycle contract.`, next);
  }
  if (reported < LIFECYCLE_CONTRACT) {
    const detail = `${who} reports lifecycle contract ${reported}, and ${LIFECYCLE_CONTRACT} is needed.`;
    throw new ContractError("contract_too_old", detail, next);
  }
}

/** A link to nothing counts: it is a release that has gone missing. */
function exists(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

function isSameFile(path: string, other: string): boolean {
  try {
    return path.includes("/") && realpathSync(path) === realpathSync(other);
  } catch {
    return false;
  }
}
