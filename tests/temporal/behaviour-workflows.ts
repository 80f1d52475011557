import { attachSession, openSession, SessionFailure } from "@holdfast/temporal/workflow";
import { condition, continueAsNew, defineQuery, defineSignal, defineUpdate, setHandler } from "@temporalio/workflow";

/** Opens a session, and makes whichever call of it an update names. */
export async function driven(options) {
  let session: Awaited<ReturnType<typeof openSession>>;
  setHandler(defineUpdate("call"), async (method: string, ...args: unknown[]) => {
    await condition(() => session !== undefined);
    try {
      return method === "handle" ? session.handle : await session[method](...args);
    } catch (error) {
      if (!(error instanceof SessionFailure)) throw error;
      return { failed: error.code, mayHaveBeenDelivered: error.mayHaveBeenDelivered };
    }
  });
  session = await openSession(options);
  await condition(() => false);
}

/** Runs one prompt, whose questions a signal answers. The signal `renew` carries the wait into a new run. */
export async function task(options, text: string, handle?) {
  let asked: unknown;
  let answer: "allow" | "deny" | "renew" | undefined;
  setHandler(defineQuery("question"), () => asked);
  setHandler(defineSignal("answer"), (given: typeof answer) => {
    answer = given;
  });
  const session = handle ? attachSession(handle) : await openSession(options);
  return session.prompt(text, {
    id: "only",
    async onQuestion(question) {
      asked = { ...question, isRenewed: handle !== undefined };
      await condition(() => answer !== undefined);
      return answer === "renew" ? continueAsNew(options, text, session.handle) : answer;
    },
  });
}
