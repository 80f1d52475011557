import type { CliError } from "../failure.js";
import type { Output } from "./output.js";

/** Fails the command. With `--json`, the daemon's result comes first, as it has the causes and the files as data. */
export function refuse(output: Output, result: object, failure: CliError): never {
  if (output.json) output.result(result, "");
  throw failure;
}
