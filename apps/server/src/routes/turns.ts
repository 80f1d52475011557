import {
  DaemonCommandError,
  type HoldfastClient,
  HoldfastError,
  type LaunchOptions,
  type Session,
  type SessionRef,
} from "@holdfast/agent-connection";
import { z } from "zod";
import { cursorText } from "../cursor.js";
import { type Call, jsonRoute, type Route } from "../route.js";
import { Cursor, Done, IdempotencyKey, named, PastTurn, Policy, Rules, TurnResult } from "../schemas.js";

const PromptRequest = named(
  "PromptRequest",
  z.strictObject({
    text: z.string().min(1),
    wait: z.boolean().optional().describe("Answers at the turn's end, with its result"),
    interrupt: z.boolean().optional().describe("Cancels the running turn, and runs this prompt next"),
    approve: Policy.optional(),
    permissions: Rules.optional(),
    limits: z
      .strictObject({
        maxToolCalls: z.int().min(0),
        maxTimeMs: z.int().min(1),
        maxCost: z.number().positive(),
        currency: z.string().describe("Of `maxCost`. The default is USD."),
      })
      .partial()
      .optional()
      .describe("The daemon cancels the turn if it goes past one of these"),
    settings: z.record(z.string(), z.string()).optional().describe("Such as `model` and `mode`"),
    images: z.array(z.strictObject({ type: z.literal("image"), data: z.base64(), mimeType: z.string() })).optional(),
  }),
);

const duplicate = z.boolean().describe("The key was known, so nothing was sent");

export const TURN_ROUTES: readonly Route[] = [
  jsonRoute({
    operationId: "sendPrompt",
    method: "post",
    path: "/v1/sessions/{name}/prompts",
    summary: "Send a prompt, which runs whatever becomes of this request",
    headers: IdempotencyKey,
    body: PromptRequest,
    reply: named(
      "Prompt",
      z.object({
        id: z.string(),
        duplicate,
        cursor: Cursor.optional().describe("The place just before the turn's first event"),
        result: TurnResult.optional(),
      }),
    ),
    async handle(call) {
      const { text, wait, ...given } = call.body;
      const id = call.headers["Idempotency-Key"];
      const status = await call.client.sessionStatus(call.name, { quick: true });
      return attached(call, status, await call.options.launchOptions(status), async (session) => {
        const turn = session.prompt(text, { ...given, id });
        const { duplicate, cursor } = await turn.admission;
        const result = wait ? await unlessLeft(turn.result, call.signal) : undefined;
        return { id: turn.id, duplicate, cursor: cursor && cursorText(cursor), result };
      }).catch(refuseRetry(id, (id) => mayHaveRun(call.client, status, id)));
    },
  }),
  jsonRoute({
    operationId: "getResult",
    method: "get",
    path: "/v1/sessions/{name}/prompts/{id}/result",
    summary: "Give how a prompt ended, well or not",
    reply: named(
      "PromptResult",
      z.object({ result: PastTurn.nullable().describe("It is null while no prompt with this id has ended") }),
    ),
    handle: async ({ client, name, id }) => ({ result: (await client.turnResult(name, { id })) ?? null }),
  }),
  jsonRoute({
    operationId: "steerTurn",
    method: "post",
    path: "/v1/sessions/{name}/steer",
    summary: "Add a message to the running turn",
    headers: IdempotencyKey,
    body: named("SteerRequest", z.strictObject({ text: z.string().min(1) })),
    reply: named("SteerResult", z.object({ status: z.enum(["injected", "new_turn"]), duplicate })),
    handle(call) {
      const id = call.headers["Idempotency-Key"];
      const steered = attached(call, call.name, {}, (session) => session.steer(call.body.text, { id }));
      // A message cannot be looked up by its id, so a first try cannot be ruled out.
      return steered.catch(refuseRetry(id, async () => true));
    },
  }),
  jsonRoute({
    operationId: "cancelTurn",
    method: "post",
    path: "/v1/sessions/{name}/cancel",
    summary: "Cancel the running turn",
    reply: Done,
    handle: ({ client, name }) => client.cancelTurn(name).then(() => ({})),
  }),
];

async function attached<Result>(
  { client }: Call,
  ref: SessionRef,
  launch: LaunchOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await client.attach(ref, launch);
  return work(session).finally(() => session.dispose());
}

/** A closed session refuses a retry without a look at its key, so its refusal says nothing of the first try. */
function refuseRetry(
  id: string | undefined,
  mayHaveArrived: (id: string) => Promise<boolean>,
): (error: unknown) => Promise<never> {
  return async (error) => {
    if (id === undefined || !(error instanceof HoldfastError) || error.code !== "session_closed") throw error;
    const mayHaveBeenDelivered = error.mayHaveBeenDelivered || (await mayHaveArrived(id));
    throw new DaemonCommandError({ code: error.code, mayHaveBeenDelivered });
  };
}

function mayHaveRun(client: HoldfastClient, session: SessionRef, id: string): Promise<boolean> {
  return client.turnResult(session, { id }).then(
    (turn) => turn?.status === "completed" || (turn?.status === "failed" && turn.mayHaveBeenDelivered !== false),
    () => true,
  );
}

/** A client that leaves ends the wait, and not the turn. */
function unlessLeft<Result>(result: Promise<Result>, signal: AbortSignal): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener("abort", () => resolve(undefined));
    result.then(resolve, reject);
  });
}
