/** Fans tasks out over the hosts, each in a worktree, and collects their patches. */
import { openSession } from "@holdfast/temporal/workflow";
import { executeChild, isCancellation, proxyActivities, rootCause, workflowInfo } from "@temporalio/workflow";
import { inLanes } from "./lanes.js";
import type { PatchFiles } from "./patch-files.js";

export interface Outcome {
  /** The turn's ending, or `failed`. */
  ending: string;
  /** The end of the agent's answer, or the cause of the failure. */
  detail: string;
  /** The file that has its patch, if it changed anything. */
  file?: string;
}

/** Every outcome goes into the parent's result, which Temporal limits to 2 MB. */
const MAX_DETAIL_LENGTH = 200;

const { savePage } = proxyActivities<PatchFiles>({ startToCloseTimeout: "1 minute", retry: { maximumAttempts: 3 } });

/** Each task is a child workflow, so its calls and its patch stay out of this history. */
export function fanOut(agent: string, tasks: string[], atOnce: number): Promise<Outcome[]> {
  return inLanes(tasks, atOnce, async (text, index) => {
    const file = `${String(index + 1).padStart(4, "0")}.patch`;
    const workflowId = `${workflowInfo().workflowId}-${index + 1}`;
    try {
      return await executeChild(runTask, { workflowId, args: [agent, text, file] });
    } catch (error) {
      if (isCancellation(error)) throw error;
      // Its prompt may have been delivered, so it is not run again.
      return { ending: "failed", detail: (rootCause(error) ?? "").slice(0, MAX_DETAIL_LENGTH) };
    }
  });
}

export async function runTask(agent: string, text: string, file: string): Promise<Outcome> {
  const session = await openSession({ agent, worktree: true, approve: "reads", permissions: { allow: ["edit(**)"] } });
  try {
    const turn = await session.prompt(text);
    let size = 0;
    let cursor: string | undefined;
    do {
      const page = await session.patch({ cursor });
      if (page.totalBytes > 0) size = await savePage(file, size, page);
      cursor = page.next;
    } while (cursor);
    return { ending: turn.ending, detail: turn.text.slice(-MAX_DETAIL_LENGTH), ...(size > 0 && { file }) };
  } finally {
    await session.close({ discard: true });
  }
}
