import type { PermissionRules, RuleExplanation, SessionStatus } from "@holdfast/agent-connection";
import { joinRules, missingRestrictions } from "@holdfast/config";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import { parseRules } from "../command-line/values.js";
import type { Context } from "../context.js";
import { CliError, usageError } from "../failure.js";
import { listRules, rulesText, ruleText } from "../output/rule-text.js";
import { label } from "../output/status-text.js";
import { table } from "../output/table.js";
import { oneLine, sessionArgument } from "../output/text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("session", "allow", "ask", "deny"),
  remove: { type: "string", multiple: true, value: "RULE", help: "Remove this rule. May be repeated" },
  explain: { type: "string", value: "COMMAND", help: "Say what would happen to this shell command, and run nothing" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

const FATES: Readonly<Record<RuleExplanation["effect"], string>> = {
  allow: "Allowed",
  ask: "Waits for an answer",
  deny: "Denied",
};

export const command = defineCommand({
  name: "rules",
  args: ["[NAME]"],
  options: OPTIONS,
  summary: "List, add or remove a session's permission rules, or try them on a command",
  examples: [
    "fix --allow 'execute(npm test *)' --deny 'execute(git push *)'",
    "fix --remove 'execute(npm test *)'",
    "fix --explain 'npm test && git push'",
  ],
  localOnly: false,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const add = parseRules(options);
  const changes = add !== undefined || options.remove !== undefined;
  if (changes && options.explain !== undefined) {
    throw usageError("--explain changes nothing, so it takes no rules.", "Change them first, and then explain.");
  }
  const name = context.sessionName(context.args[0]);
  const client = await context.connect();
  let status = await client.sessionStatus(name);
  const session = label(status);
  if (changes) status = await client.changeRules(status, { add, remove: findRules(status, options.remove ?? []) });

  if (options.explain === undefined) {
    const { rules = {}, approve } = status;
    const { allow = [], ask = [], deny = [] } = rules;
    const rest = `What no rule decides goes to --approve ${approve}.`;
    output.result({ session, approve, rules: { allow, ask, deny } }, `${rulesTable(rules) || "No rules."}\n${rest}`);
  } else {
    const explanation = await client.explainRules(status, { command: options.explain });
    output.result({ session, command: options.explain, ...explanation }, explanationText(explanation));
  }
  const pending = await missingRestrictions(context.config, status);
  if (pending) output.quote(`The config adds these with the next prompt: ${oneLine(rulesText(pending))}`);
  if (changes && status.permissions.length > 0)
    output.note(
      `A request that waits already still needs its answer. See: holdfast status ${sessionArgument(session)}`,
    );
}

/** A rule is named by its text, and as the list shows it where several effects have that text. */
function findRules(status: SessionStatus, given: readonly string[]): PermissionRules | undefined {
  const all = listRules(status.rules);
  const found = given.map((wanted): PermissionRules => {
    const text = wanted.replace(/^(allow|ask|deny) +/, "$1 ");
    const [rule, another] = all.filter((each) => each.text === text || ruleText(each) === text);
    if (rule && !another) return { [rule.effect]: [rule.text] };
    const detail = rulesTable(status.rules) || "It has none.";
    if (!rule) throw new CliError("usage", `The session has no rule ${oneLine(text)}, so nothing changed.`, { detail });
    throw new CliError("usage", `Several rules are ${oneLine(text)}, so nothing changed.`, {
      detail,
      next: `Put the effect before it, as in: ${oneLine(ruleText(rule))}`,
    });
  });
  return joinRules(...found);
}

function rulesTable(rules: PermissionRules | undefined): string {
  return table(listRules(rules).map(({ effect, text }) => [effect, text]));
}

function explanationText({ effect, rule, reason }: RuleExplanation): string {
  return `${FATES[effect]}${rule ? `, by the rule ${oneLine(ruleText(rule))}` : ""}\n${oneLine(reason)}`;
}
