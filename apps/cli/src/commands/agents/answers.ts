/** The parts of an agent's answers that the commands read. A malformed optional part counts as absent. */
import { z } from "zod";

function lenient<Schema extends z.ZodType>(schema: Schema) {
  return schema.optional().catch(undefined);
}

/** A list without its malformed items. */
function listOf<Item>(item: z.ZodType<Item>) {
  return z
    .array(lenient(item))
    .catch([])
    .transform((items) => items.filter((each) => each !== undefined));
}

type Fields = Record<string, unknown>;

export interface AuthMethod {
  id: string;
  name: string;
  description?: string;
  /** With `terminal`, the client runs the agent's program again with `args` and `env` added. */
  type?: string;
  args?: string[];
  env?: Record<string, string>;
  _meta?: Fields;
}

/** The answer to `initialize`. */
export interface Offer {
  agentInfo?: { name: string; title?: string; version?: string };
  authMethods: AuthMethod[];
  agentCapabilities?: Fields;
  _meta?: Fields;
}

export interface NewSession {
  sessionId: string;
  modes?: { availableModes: { id: string }[] };
  models?: { availableModels: { modelId: string }[] };
  configOptions: { id: string; options: ({ value: string } | { options: { value: string }[] })[] }[];
}

export interface SessionPage {
  sessions: { sessionId: string; cwd: string; title?: string; updatedAt?: string }[];
  nextCursor?: string;
}

const text = z.string();
const maybeText = lenient(text);
const fields = lenient(z.record(text, z.unknown()));
const choice = z.object({ value: text });

export const ANYTHING: z.ZodType<unknown> = z.unknown();

export const INITIALIZE: z.ZodType<Offer> = z.object({
  protocolVersion: z.literal(1),
  agentInfo: lenient(z.object({ name: text, title: maybeText, version: maybeText })),
  authMethods: listOf(
    z.object({
      id: text,
      name: text,
      description: maybeText,
      type: maybeText,
      args: lenient(z.array(text)),
      env: lenient(z.record(text, text)),
      _meta: fields,
    }),
  ),
  agentCapabilities: fields,
  _meta: fields,
});

export const AUTH_STATUS: z.ZodType<{ state: string }> = z.object({ state: text });

export const NEW_SESSION: z.ZodType<NewSession> = z.object({
  sessionId: text,
  modes: lenient(z.object({ availableModes: listOf(z.object({ id: text })) })),
  models: lenient(z.object({ availableModels: listOf(z.object({ modelId: text })) })),
  configOptions: listOf(
    z.object({ id: text, options: listOf(z.union([choice, z.object({ options: z.array(choice) })])) }),
  ),
});

export const SESSION_PAGE: z.ZodType<SessionPage> = z.object({
  sessions: z.array(z.object({ sessionId: text, cwd: text, title: maybeText, updatedAt: maybeText })),
  nextCursor: maybeText,
});

/** Whether the capability at this path of the answer is on. ACP says so with `true` or with an object. */
export function isOffered(offer: Offer, path: string): boolean {
  const found = path.split(".").reduce<unknown>((value, key) => (value as Fields | null | undefined)?.[key], offer);
  return found === true || (typeof found === "object" && found !== null);
}

export function offersForSessions(offer: Offer, capability: string): boolean {
  return isOffered(offer, `agentCapabilities.sessionCapabilities.${capability}`);
}
