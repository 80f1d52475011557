import type { FormContent, PermissionAnswer } from "@holdfast/agent-connection";
import type { FormField, Question } from "@holdfast/transcript";
import { describeChoice, describeField, InvalidValue, readValue } from "../output/form-text.js";
import { paint } from "../output/style.js";
import { asText, oneLine, printable, shorten } from "../output/text.js";
import { questionDetails } from "../output/tool-details.js";
import type { Input, Screen } from "./screen.js";

const KEYS: Readonly<Record<string, string>> = { allow_once: "y", reject_once: "n" };
/** The whole title is in the text above the question. */
const TITLE_LENGTH = 60;

/** Esc declines a form at any of its questions, which `signal` then withdraws. */
interface OpenForm extends Pick<Input, "press"> {
  signal: AbortSignal;
}

/** `always` allows the request, and saves the rules that the menu showed. */
type Choice = PermissionAnswer | "always";

/** Gives nothing if the question is withdrawn or left. An answer needs Enter, so a stray key decides nothing. */
export function askQuestion(
  screen: Screen,
  question: Question,
  signal: AbortSignal,
  rules: readonly string[],
): Promise<Choice | undefined> {
  const { title, fields } = question;
  screen.printLines(`${paint("yellow", "?")} ${paint("bold", printable(title))}`);
  return fields ? askForm(screen, fields, signal) : askPermission(screen, question, signal, rules);
}

async function askPermission(
  screen: Screen,
  question: Question,
  signal: AbortSignal,
  rules: readonly string[],
): Promise<Choice | undefined> {
  const details = questionDetails(question, paint);
  if (details) screen.printLines(details);
  const choices = question.request.options.map(({ optionId, kind, name }, index, all) => ({
    key: (all.filter((each) => each.kind === kind).length === 1 && KEYS[kind]) || String(index + 1),
    text: optionText(oneLine(asText(name)), oneLine(asText(kind)).replace("_", " ")),
    answer: { optionId } as Choice,
  }));
  if (!choices.some(({ key }) => key === "n")) choices.push({ key: "n", text: "Deny", answer: "deny" });
  if (rules.length > 0) {
    // They stay on the screen, however many there are.
    screen.printLines(rules.map((rule) => `    narrowest rule: ${oneLine(rule)}`).join("\n"));
    const which = rules.length > 1 ? "these rules" : "this rule";
    choices.push({ key: "a", text: `Allow, and have Holdfast keep ${which} for the session`, answer: "always" });
  }
  const menu = choices.map(({ key, text }) => `  ${paint("bold", key)}  ${text}\n`).join("");
  const keys = choices.map(({ key }) => key).join("/");
  for (
    let lead = `Allow ${shorten(oneLine(question.title), TITLE_LENGTH)}?`;
    ;
    lead = "Type one of these, then Enter:"
  ) {
    const typed = await screen.ask(`\n${menu}${lead} [${keys}] `, signal);
    if (typed === undefined) return undefined;
    const choice = choices.find(({ key }) => key === shortAnswer(typed));
    if (choice) return choice.answer;
  }
}

async function askForm(
  screen: Screen,
  fields: readonly FormField[],
  signal: AbortSignal,
): Promise<PermissionAnswer | undefined> {
  const declined = new AbortController();
  const form: OpenForm = {
    signal: AbortSignal.any([signal, declined.signal]),
    press({ name }) {
      if (name === "escape") declined.abort();
      return name === "escape";
    },
  };
  const unanswered = (): "deny" | undefined => (declined.signal.aborted ? "deny" : undefined);
  if (fields.length > 0) {
    const titles = fields.map(({ title }) => `  ${oneLine(title)}\n`).join("");
    const wanted = await choose(screen, `${titles}Fill in the form (y), or decline (n)?`, ["y", "n"], form);
    if (wanted !== "y") return wanted ? "deny" : unanswered();
  }
  for (;;) {
    const content: FormContent = {};
    for (const field of fields) if (!(await askField(screen, field, content, form))) return unanswered();
    const choice = await choose(screen, "Send it (y), decline (n), or fill it in again (e)?", ["y", "n", "e"], form);
    if (choice === undefined) return unanswered();
    if (choice !== "e") return choice === "y" ? { content } : "deny";
  }
}

async function askField(
  screen: Screen,
  field: FormField,
  content: FormContent,
  { signal, press }: OpenForm,
): Promise<boolean> {
  const isSecret = field.secret;
  const title = oneLine(field.title);
  const menu = field.choices.map((choice, index) => `  ${paint("bold", `${index + 1}`)}  ${describeChoice(choice)}`);
  let about = [field.description && paint("dim", printable(field.description)), ...menu].filter(Boolean).join("\n");
  // What scrolls off the screen cannot be wiped again.
  if (menu.length + about.length / screen.columns > screen.rows / 2) {
    screen.printLines(about);
    about = "";
  }
  for (let problem = ""; ; ) {
    const hint = paint("dim", `(${oneLine(describeField(field, false))})`);
    const lead = `\n${paint("dim", "Esc declines the form")}\n${about && `${about}\n`}${problem}`;
    const typed = await screen.ask(`${lead}${paint("bold", title)} ${hint}: `, signal, { press, isSecret });
    if (typed === undefined) return false;
    try {
      const value = readValue(field, typed, { numbered: true });
      if (value !== undefined) content[field.key] = value;
      if (value !== undefined)
        screen.printLines(`  ${title.replace(/[^?:]$/, "$&:")} ${isSecret ? "(hidden)" : oneLine(asText(value))}`);
      return true;
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      // The message ends with the value that was refused.
      const message = isSecret ? error.message.replace(/, not: .*/s, ".") : error.message;
      problem = `${paint("red", oneLine(message))}\n`;
    }
  }
}

async function choose<Key extends string>(
  screen: Screen,
  question: string,
  keys: readonly Key[],
  { signal, press }: OpenForm,
): Promise<Key | undefined> {
  for (;;) {
    const typed = await screen.ask(`\n${question} [${keys.join("/")}] `, signal, { press });
    const key = keys.find((each) => each === shortAnswer(typed ?? ""));
    if (typed === undefined || key) return key;
  }
}

/** The name is the agent's own word, so the kind says what the option does. */
function optionText(name: string, kind: string): string {
  return name.toLowerCase() === kind ? name : `${name} ${paint("dim", `(${kind})`)}`;
}

function shortAnswer(typed: string): string {
  return typed
    .trim()
    .toLowerCase()
    .replace(/^(y)es$|^(n)o$|^(a)lways$/, "$1$2$3");
}
