import { answerPermission } from "../answer-permission.js";
import type { Context } from "../context.js";

export function run(context: Context): Promise<void> {
  return answerPermission(context, () => "deny");
}
