import * as z from "zod/mini";
import { chosenDirectory } from "../form-checks.js";
import type { SessionDefaults } from "../start.js";
import { define, id, words } from "./define.js";

const rules = z.optional(z.array(z.string()));
const form = {
  ...{ id, name: z.string(), agent: z.string(), cwd: z.string() },
  handover: z.optional(z.object({ session: id, text: words })),
  worktree: z.optional(z.object({ base: z.optional(words) })),
  permissions: z.optional(z.object({ allow: rules, ask: rules, deny: rules })),
};

export const actions = {
  open: define(form, async (filled, { factory }) => ({ session: await factory.make(filled) })),
};

export const queries = {
  session_defaults: define({ cwd: z.string() }, async ({ cwd }, { options }): Promise<SessionDefaults> => {
    const directory = await chosenDirectory(cwd);
    return (await options.defaults?.(directory)) ?? {};
  }),
};
