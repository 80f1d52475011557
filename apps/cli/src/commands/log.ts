import type { Context } from "../context.js";
import { rawClient } from "../raw-client.js";
import { jsonLine } from "../text.js";

export async function run(context: Context): Promise<void> {
  const { output } = context;
  const name = context.sessionName(context.args[0]);
  const { activeSessionId } = await (await context.connect()).sessionStatus(name);
  const { messages } = await (await rawClient(context)).call({ type: "get_messages", activeSessionId });
  for (const message of messages) {
    const { role, content } = message;
    const text =
      typeof content === "string" ? content : content.map((part) => (part.type === "text" ? part.text : "")).join("");
    if (output.json) output.write(jsonLine(message));
    else if (role === "user") output.note(`> ${text}`);
    else if (role === "assistant") output.write(text);
  }
}
