import { openSession } from "@holdfast/temporal/workflow";
import { executeChild } from "@temporalio/workflow";
import { inLanes } from "../../examples/temporal/lanes.js";

/** Each prompt is also the id of its task's workflow. */
export function runTasks(agent: string, prompts: string[], atOnce: number): Promise<string[]> {
  return inLanes(prompts, atOnce, (text) => executeChild(runTask, { workflowId: text, args: [agent, text] }));
}

export async function runTask(agent: string, text: string): Promise<string> {
  const session = await openSession({ agent, approve: "none" });
  try {
    return (await session.prompt(text)).ending;
  } finally {
    await session.close();
  }
}
