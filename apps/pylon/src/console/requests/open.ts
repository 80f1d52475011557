import * as z from "zod/mini";
import { define, id, words } from "./define.js";

const handover = z.optional(z.object({ session: id, text: words }));

export const actions = {
  open: define({ id, name: z.string(), agent: z.string(), cwd: z.string(), handover }, async (form, { factory }) => ({
    session: await factory.make(form),
  })),
};

export const queries = {};
