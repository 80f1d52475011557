import type { Context } from "../context.js";
import { answerPermission } from "../sessions/answer-permission.js";

export function run(context: Context): Promise<void> {
  return answerPermission(context, () => "deny");
}
