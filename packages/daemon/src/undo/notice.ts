import type { ContentBlock, UndoResult } from "@holdfast/protocol";
import type { Store } from "@holdfast/store";

const MAX_NAMED_FILES = 100;

/** Names are quoted, so that none can pass for a sentence of the notice. */
function listOf(heading: string, paths: string[], total: number): string[] {
  if (total === 0) return [];
  const named = paths.slice(0, MAX_NAMED_FILES).map((path) => `- ${JSON.stringify(path)}`);
  return [heading, ...named, ...(total > named.length ? [`- and ${total - named.length} more`] : [])];
}

function linesOf({ action, turn, files, totalFiles, status, obstacles }: UndoResult): string[] {
  const verb = action === "undo" ? "took back" : "brought back";
  const paths = files.map(({ path }) => path);
  const doubts = status === "incomplete" ? obstacles : [];
  return [
    ...listOf(`The user ${verb} the changes of turn ${turn} to these files:`, paths, totalFiles),
    ...doubts.flatMap((each) =>
      listOf(`The user's ${action} of turn ${turn} may not have reached these files:`, each.paths, each.totalPaths),
    ),
  ];
}

/** Each turn's last result, unless that only put back what the agent last saw. A turn with an incomplete one keeps all. */
function netOf(results: UndoResult[]): UndoResult[] {
  const byTurn = new Map<number | null, UndoResult[]>();
  for (const result of results) byTurn.set(result.turn, [...(byTurn.get(result.turn) ?? []), result]);
  return [...byTurn.values()].flatMap((all) => {
    if (all.some(({ status }) => status !== "done")) return all;
    const wasForced = all.slice(1).some(({ obstacles }) => obstacles.length > 0);
    return all[0]?.action === all.at(-1)?.action || wasForced ? all.slice(-1) : [];
  });
}

/** An agent takes a prompt for one of its commands only if nothing comes before it, and what follows for its arguments. */
function isSlashCommand([first]: ContentBlock[]): boolean {
  return first?.type === "text" && /^\/[\w:-]+(\s|$)/.test(first.text);
}

/** A prompt's content, after a notice of the undos that its agent has not been told of. It runs in the delivery's commit. */
export function withUndoNotice({ undos }: Store, sessionId: string, contentJson: string): string {
  const untold = undos.untold(sessionId);
  if (untold.length === 0) return contentJson;
  const content = JSON.parse(contentJson) as ContentBlock[];
  if (isSlashCommand(content)) return contentJson;
  undos.markTold(sessionId);
  const lines = netOf(untold.map(({ result }) => result)).flatMap(linesOf);
  if (lines.length === 0) return contentJson;
  const text = [
    "A notice from Holdfast, which runs this session. The user did not write it.",
    ...lines,
    "Paths are from the top of the git work tree. Read these files again before you rely on them.\n\n",
  ].join("\n");
  return JSON.stringify([{ type: "text", text, _meta: { "holdfast/context": true } }, ...content]);
}
