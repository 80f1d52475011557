/** The named schemas. A request refuses a field that it does not know, and a response may have more than is listed. */
import { z } from "zod";

export const COMPONENTS = z.registry<{ id: string }>();

export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  COMPONENTS.add(schema, { id });
  return schema;
}

const text = z.string();
const limit = z
  .object({ name: text, max: z.number(), used: z.number() })
  .optional()
  .describe("The limit that it went past");
const count = z.int();
const anyObject: z.ZodType<object> = z.object({});

export const Id = text.min(1).max(128);
export const Name = text
  .min(1)
  .max(256)
  .refine((name) => !/\p{Cc}/u.test(name), "A name has no control characters");
export const Cursor = text.describe("A place in a stream, for `after` or `Last-Event-ID`");
export const Policy = z.enum(["all", "reads", "none", "ask"]).describe("How permission requests are answered");
export const State = z.enum(["new", "starting", "idle", "busy", "parked", "lost", "blocked", "closed", "external"]);

const ruleList = z.array(text).readonly().optional();
export const Rules = named("Rules", z.strictObject({ allow: ruleList, ask: ruleList, deny: ruleList }));

export const Problem = named(
  "Problem",
  z.object({
    type: text,
    title: text,
    status: count,
    detail: text,
    code: text.describe("Stable across releases. Newer releases add codes."),
    mayHaveBeenDelivered: z.boolean().describe("This request's prompt may have reached the agent"),
    field: text.optional(),
    capabilities: z.array(text).optional(),
    authMethods: z.array(z.object({ id: text, name: text })).optional(),
  }),
);

const Failure = named("Failure", z.object({ code: text, detail: text }));

export const Changes = named(
  "Changes",
  z.union([
    z.object({
      status: z.literal("known"),
      files: z.array(
        z.object({
          path: text,
          oldPath: text.optional(),
          status: text,
          added: count,
          removed: count,
          binary: z.boolean(),
        }),
      ),
      totalFiles: count,
      added: count,
      removed: count,
    }),
    z.object({ status: z.literal("unknown"), cause: text, detail: text }),
  ]),
);

const ending = {
  unasked: count.optional().describe("Tools that acted with no request, under a policy that needed one"),
  usage: z.object({ totalTokens: z.number(), inputTokens: z.number(), outputTokens: z.number() }).partial().optional(),
  changes: Changes.optional(),
  limit,
  limitWarning: text.optional().describe("Why a limit could not be held"),
};
const summary = {
  text: text.describe("The agent's final message"),
  textTruncated: z.boolean().optional().describe("The message was too long, and `text` is its end"),
  durationMs: z.number(),
};

const Outcome = named(
  "Outcome",
  z.object({
    status: z.enum(["completed", "cancelled", "failed"]),
    stopReason: text.optional(),
    failure: Failure.optional(),
    mayHaveBeenDelivered: z.boolean().optional(),
    ...ending,
    usage: anyObject.optional().describe("The agent's own count, as it came"),
  }),
);

export const PastTurn = named("PastTurn", Outcome.extend(summary));

export const TurnResult = named(
  "TurnResult",
  z.object({
    stopReason: text,
    delivered: z.boolean(),
    denials: count,
    endedByDenial: z.boolean(),
    ...summary,
    ...ending,
  }),
);

export const Question = named(
  "Question",
  z.object({
    requestId: text,
    toolCall: z.object({ toolCallId: text }).describe("ACP's tool call"),
    options: z.array(z.object({ optionId: text, name: text, kind: text })),
    form: z.object({ message: text, schema: anyObject }).optional(),
  }),
);

export const Session = named(
  "Session",
  z.object({
    activeSessionId: text.describe("It can stand for the name in a path"),
    name: text.nullable(),
    state: State,
    cwd: text,
    createdAt: text,
    agent: z.object({ command: text, args: z.array(text).readonly(), name: text.optional() }).nullable(),
    approve: Policy,
    rules: Rules.optional(),
    permissions: z.array(Question).describe("The open questions"),
    queuedPrompts: count,
    failure: Failure.nullable(),
    lastTurn: z.object({ outcome: Outcome, endedAt: text }).nullish(),
    worktree: z.object({ path: text, branch: text }).optional(),
    cursor: Cursor.optional(),
  }),
);

export const SessionEvent = named(
  "SessionEvent",
  z.object({
    type: text.describe("Such as `turn_started`, `update`, `permission_requested` or `turn_ended`"),
    cursor: Cursor,
    at: text,
    id: text.optional().describe("The prompt that it belongs to"),
    update: z.object({ sessionUpdate: text }).optional().describe("With `update`: ACP's session update"),
    request: Question.optional().describe("With `permission_requested`"),
    outcome: z.object({ status: text }).optional().describe("With `turn_ended` and `steer_ended`"),
  }),
);

const sessionKey = { id: text.describe("Its `activeSessionId`"), name: text.nullable() };

export const FeedEvent = named(
  "FeedEvent",
  z.object({
    type: text.describe("Such as `session_opened`, `turn_ended`, `question_opened`, `snapshot` or `reset`"),
    cursor: Cursor,
    at: text,
    session: z.object(sessionKey).optional(),
    logCursor: Cursor.optional().describe("Its place in the session's log"),
    state: State.optional(),
    promptId: text.optional(),
    requestId: text.optional(),
    decision: text.optional().describe("With `question_answered`: `allowed`, `denied` or `cancelled`"),
    by: text.optional().describe("With `question_answered`: `client`, `policy` or `daemon`"),
    failureCode: text.optional().describe("With `state_changed`, if a failure caused it"),
    reason: text.optional().describe("With `reset`: `too_old`, `unknown_cursor` or `older_daemon`"),
    outcome: z.object({ status: text, stopReason: text.optional(), failureCode: text.optional(), limit }).optional(),
    sessions: z
      .array(
        z.object({
          ...sessionKey,
          state: State,
          turn: z.object({ promptId: text.optional() }).nullable(),
          questions: z.array(text),
        }),
      )
      .optional()
      .describe("With `snapshot` and `reset`: every session as it is at this cursor"),
  }),
);

export const TranscriptItem = named(
  "TranscriptItem",
  z.object({
    type: text.describe("Such as `prompt`, `message`, `tool`, `question` or `outcome`"),
    key: text,
    turn: text.nullable(),
    cursor: Cursor,
    done: z.boolean(),
    text: text.optional(),
  }),
);

/** A query's values are all text. */
export const queryFlag = z.preprocess(
  (value) => (value === "true" ? true : value === "false" ? false : value),
  z.boolean(),
);
export const queryCount = z.coerce.number().int().min(1);

export const IdempotencyKey = z.object({
  "Idempotency-Key": Id.regex(/^[ -~]+$/)
    .optional()
    .describe("The id. The same key and text again run nothing, and give the first answer."),
});

export const LastEventId = z.object({
  "Last-Event-ID": text.optional().describe("Begins just after this event. It wins over `after`."),
});

export const Done = named("Done", z.object({}));
