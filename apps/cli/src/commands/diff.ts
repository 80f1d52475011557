import { isUtf8 } from "node:buffer";
import type { Diff, UnknownChanges } from "@holdfast/agent-connection";
import { changeLines, changeTotals } from "@holdfast/transcript";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import { parseTurn } from "../command-line/values.js";
import type { Context } from "../context.js";
import { CliError } from "../failure.js";
import { withPaths } from "../output/changes-text.js";
import type { Output } from "../output/output.js";
import { printPatch } from "../output/patch.js";
import { sessionArgument } from "../output/text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("session"),
  turn: { type: "string", value: "N", help: "Only this turn, as log numbers them" },
  stat: { type: "boolean", help: "List the files and their counts of lines, with no patch" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "diff",
  args: ["[NAME]"],
  options: OPTIONS,
  summary: "Print a session's changes to files, as a patch that git apply takes",
  examples: ["fix --stat", "fix --turn 2", "fix > fix.patch"],
  localOnly: false,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const session = context.sessionName(context.args[0]);
  const turn = parseTurn(options.turn);
  const diff = await (await context.connect()).diff(session, { turn });
  if (diff.status !== "known") throw new CliError(diff.cause, diff.detail, { next: nextStep(diff, session) });
  if (output.json) {
    const { patch, ...summary } = diff;
    return output.result(
      { session, turn: turn ?? null, ...summary, ...(!options.stat && (await encoded(patch()))) },
      "",
    );
  }
  if (!options.stat) await printPatch(output, diff.patch());
  else if (diff.totalFiles + diff.totalSkipped > 0)
    output.result({}, [...changeLines(diff, { aligned: true }), changeTotals(diff)].join("\n"));
  noteGaps(output, diff, options.stat);
}

/** JSON holds only text, and a patch has its files' own bytes. */
async function encoded(pieces: AsyncIterable<Uint8Array>): Promise<{ patch: string; encoding: string }> {
  const all: Uint8Array[] = [];
  for await (const piece of pieces) all.push(piece);
  const bytes = Buffer.concat(all);
  const encoding = isUtf8(bytes) ? "utf8" : "base64";
  return { patch: bytes.toString(encoding), encoding };
}

function noteGaps(output: Output, diff: Diff, listsSkipped: boolean | undefined): void {
  const { totalFiles, totalSkipped, skipped, unknownTurns } = diff;
  if (totalFiles + totalSkipped + unknownTurns.length === 0) output.note("No file has changed.");
  if (totalSkipped > 0 && !listsSkipped)
    output.quote(withPaths("These files are left out, as too large or unreadable:", skipped, totalSkipped));
  if (unknownTurns.length > 0)
    output.note(`These turns are left out, as their changes are unknown: ${unknownTurns.join(", ")}`);
  if (diff.shared) output.note("Another session worked in the same tree meanwhile, so some changes may be its.");
  if (diff.running) output.note("A turn is still running. These are its changes so far.");
}

function nextStep({ cause }: UnknownChanges, session: string): string {
  if (cause === "no_git") return "Install git, and stop the daemon so that the next one finds it: holdfast daemon stop";
  if (cause === "not_a_repository") return "To have later turns recorded, run git init in the session's directory.";
  if (cause === "snapshots_off") return "To have turns recorded, open a session without --no-snapshots.";
  return `See the turns and their changes with: holdfast log ${sessionArgument(session)}`;
}
