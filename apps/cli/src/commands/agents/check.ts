import { nodeVersionWarning } from "@holdfast/config";
import type { Context } from "../../context.js";
import { loginCommand } from "../../explain.js";
import { EXIT } from "../../failure.js";
import { agentInfoText } from "../../output/status-text.js";
import { table } from "../../output/table.js";
import { isOffered } from "./answers.js";
import { automaticMethod, inspect, type LoginState } from "./inspect.js";
import { withProbe } from "./probe.js";
import { findAgentProgram } from "./program.js";

/** Where each feature is in the answer to `initialize`. */
const FEATURES: Readonly<Record<string, string>> = {
  resume: "agentCapabilities.sessionCapabilities.resume",
  load: "agentCapabilities.loadSession",
  "list-sessions": "agentCapabilities.sessionCapabilities.list",
  "add-dir": "agentCapabilities.sessionCapabilities.additionalDirectories",
  "system-prompt": "agentCapabilities.sessionCapabilities.systemPrompt",
  steer: "_meta.steering.supported",
  images: "agentCapabilities.promptCapabilities.image",
  audio: "agentCapabilities.promptCapabilities.audio",
  "embedded-files": "agentCapabilities.promptCapabilities.embeddedContext",
  "mcp-http": "agentCapabilities.mcpCapabilities.http",
  "mcp-sse": "agentCapabilities.mcpCapabilities.sse",
};

const LOGIN_TEXTS: Readonly<Record<LoginState, string>> = {
  logged_in: "logged in, by its own word: no key was tried",
  not_required: "not required",
  not_asked: "not asked for: it opens a session, and only a prompt can show more",
  needed: "needed",
};

export async function check(context: Context): Promise<number> {
  const { output, args } = context;
  const program = await findAgentProgram(context, args[0]);
  const warning = nodeVersionWarning(program.agent.command);
  if (warning) output.note(warning);
  const report = await withProbe(program, async (probe, offer) => {
    const { login, options } = await inspect(probe, offer);
    return {
      agent: args[0],
      path: program.path,
      agentInfo: offer.agentInfo ?? null,
      login,
      automaticMethod: (login === "needed" && (await automaticMethod(probe, offer))) || null,
      authMethods: offer.authMethods.map(({ id, name, description }) => ({ id, name, description })),
      offers: Object.entries(FEATURES).flatMap(([feature, path]) => (isOffered(offer, path) ? feature : [])),
      options,
    };
  });
  const { agentInfo, login, automaticMethod: method, authMethods, offers } = report;
  const rows = [
    ["installed", program.path],
    ["version", agentInfo ? agentInfoText(agentInfo) : "not reported"],
    ["login", LOGIN_TEXTS[login] + (method ? `, and a session will try ${method}` : "")],
    ["login methods", authMethods.map(({ id }) => id).join(", ")],
    ["offers", offers.join(", ") || "prompts alone"],
    ...Object.entries(report.options).map(([id, values]) => [id, values.join(", ")]),
  ];
  output.result(report, table(rows.filter(([, value]) => value)));
  if (login !== "needed" || method) return EXIT.done;
  output.note(`Log in with: ${loginCommand(program.agent)}`);
  return EXIT.failed;
}
