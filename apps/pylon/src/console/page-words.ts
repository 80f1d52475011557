/** Errors are written for a terminal. The page has no flags or variables, so it gets its own words for them. */
import { PylonError, toPylonError } from "../session/errors.js";

/** Each matches a whole phrase of Holdfast's, so that a user's or an agent's words that it quotes stay as they are. */
const PHRASES: [terminal: string | RegExp, page: string][] = [
  [/ \(The agent answered \S+ with error -32000: Authentication required\)/g, ""],
  [
    /The agent answered \S+ with error -32000: Authentication required\.?$/gm,
    "The agent needed a login. To log in, run holdfast login with the agent's name in a terminal.",
  ],
  [/^--agent has an unclosed quote/g, "The command has an unclosed quote"],
  [/^--agent names no program\./g, "The command names no program."],
  ['Give a command, as in --agent "opencode acp"', "Give one such as: opencode acp"],
  ["Name the agent that goes on with --agent. List them with: holdfast agents", "Choose the agent that goes on."],
  ["--agent names another to go on.", "Choose another agent to go on."],
  [/, or take the definition as it is now with --agent \S+\.$/gm, ", or hand the session over."],
  ["For its line and the cause, run `holdfast open --agent NAME` in", "New session gives its line and the cause, for"],
  ["See where it is defined with: holdfast agents", "Correct its command in the config, or choose another agent."],
  ["\nOr leave it out with --no-project.", ""],
  ["Mend it, or leave it out with --no-project.", "Mend it, and try again."],
  [" --mcp-config names another.", ""],
  ["Set that in this terminal, or put", "Set that and start the console again, or put"],
  [/ Its (?:log|guard) is kept under HOLDFAST_HOME\./g, ""],
  ["Start one, or check HOLDFAST_HOME and HOLDFAST_SOCKET.", "Start one."],
  ["Install holdfast, or correct HOLDFAST_BIN.", "Install Holdfast, and start the console again."],
  ["Upgrade, or point HOLDFAST_HOME at another directory.", "Upgrade Holdfast."],
  [" Check HOLDFAST_HOME.", ""],
  [" under HOLDFAST_HOME", " in Holdfast's home"],
  ["Read its log, remove it, or open a session with another name.", "Hand it over to go on."],
  ["Choose another name, or remove that session.", "Choose another name, or none."],
  ["List the sessions, or open one.", "Choose another."],
  ["Try again with a longer start timeout.", "Try again."],
  [" The session's status gives the cause.", ""],
  [" Give it as the session's status lists it.", ""],
  ["Set one that its status offers.", "Choose another."],
  ["The session's log gives", "The transcript gives"],
  [/Read (?:its|the session's) log before/g, "Read the transcript before"],
];

/** The words of a failure, such as a session's or a turn's, as the page shows them. */
export function pageWords(text: string): string {
  return PHRASES.reduce((said, [terminal, page]) => said.replaceAll(terminal, page), text);
}

/** Any error, with its code and the page's words. */
export function toPageError(error: unknown): PylonError {
  const { code, message } = toPylonError(error);
  return new PylonError(code, pageWords(message));
}
