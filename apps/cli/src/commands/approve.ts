import { answerPermission } from "../answer-permission.js";
import type { Context } from "../context.js";

export function run(context: Context): Promise<void> {
  const optionId = context.options.option;
  return answerPermission(context, optionId === undefined ? "allow" : { optionId });
}
