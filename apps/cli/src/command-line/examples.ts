/** What the help shows first: each a command line without the program's name, and what it is for. */
export const FIRST_EXAMPLES: readonly (readonly [string, string])[] = [
  ["prompt 'echo hello'", "Try the built-in shell agent"],
  ["attach fix --agent opencode", "Chat with an agent, in a new session"],
  ["prompt -s fix --no-wait 'Run the tests'", "Queue a turn, and go on"],
  ["ls", "See who needs an answer"],
];
