import { openSession, SessionFailure } from "@holdfast/temporal/workflow";

export interface Task {
  agent: string;
  text: string;
}

/** Opens a session, runs one prompt, allows what it asks, and closes. */
export async function runTask({ agent, text }: Task) {
  const session = await openSession({ agent, approve: "ask", heartbeatTimeout: "3s" });
  try {
    for (;;) {
      try {
        return await session.prompt(text, { onQuestion: () => "allow" });
      } catch (error) {
        // The one failure that a daemon's death may cause. Any other fails the task, and so the test.
        const isUnsent = error instanceof SessionFailure && !error.mayHaveBeenDelivered;
        if (!isUnsent || error.code !== "environment_required") throw error;
      }
    }
  } finally {
    await session.close();
  }
}
