import type { Question, QuestionItem } from "@holdfast/transcript";
import { fieldList } from "./form-text.js";
import { toolHeadline } from "./item-text.js";
import type { Output } from "./output.js";
import { ruleText } from "./rule-text.js";
import { oneLine, sessionArgument, shellQuote } from "./text.js";

/** A question on one line, for where its details are not shown. */
export function questionHeadline({ title, tool }: Question): string {
  return tool ? toolHeadline(tool) : oneLine(title);
}

/** Who or what gave an answer, to follow "by the". */
export function answeredBy({ by, rule }: Pick<NonNullable<QuestionItem["answer"]>, "by" | "rule">): string {
  return rule ? `rule ${oneLine(ruleText(rule))}` : by;
}

/** The option that was chosen, where "allowed" or "denied" does not say which. */
export function choiceSuffix({ answer }: QuestionItem): string {
  return answer?.summary ? ` (${oneLine(answer.summary)})` : "";
}

/** For a question that the user has left, whose fields are no longer on the screen. */
export function printAnswerHint(output: Output, session: string, question: Question): void {
  if (question.fields?.length) output.quote(fieldList(question.fields));
  output.note(answerHint(session, question));
}

export function answerHint(session: string, { request, fields = [] }: Question): string {
  const which = `${sessionArgument(session)} ${shellQuote(request.requestId)}`;
  const flags = fields.map(({ key }) => ` --field ${shellQuote(`${oneLine(key)}=VALUE`)}`).join("");
  const allows = request.options.filter(({ kind }) => kind === "allow_once");
  const choices =
    allows.length > 1 ? allows.map(({ optionId }) => ` --option ${shellQuote(oneLine(optionId))}`) : [flags];
  const commands = [...choices.map((choice) => `approve ${which}${choice}`), `deny ${which}`];
  return `To answer: ${commands.map((command) => `holdfast ${command}`).join("\n       or: ")}`;
}
