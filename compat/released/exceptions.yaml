# The released tests that the current build need not pass. See docs/verification.md.
# `test` is the title as vitest prints it, with " > " after each group's.

# Under each release's name, the tests that must now fail, because a wrong result was corrected, or a field, a column
# or a note on stderr was added. `twin` is the title, as its source has it, of the current test that covers the rest.
outdated:
  0.2.0:
    - file: tests/cli/agents.test.ts
      test: a waiting permission says how to answer it, and another terminal does
      reason: &messagesApart Messages with a question between them ran together on stdout, and are now set apart.
      twin: a waiting permission says how to answer it, and another terminal does
    - file: tests/cli/pty.test.ts
      test: wherever an agent's text is printed, only its colours reach the terminal
      reason: The chat now sets the terminal's title, with a sequence of its own that the test does not know.
      twin: wherever an agent's text is printed, only its colours reach the terminal
    - file: tests/cli/config.test.ts
      test: defaults are for new sessions, and an option wins over them
      reason: *messagesApart
      twin: defaults are for new sessions, and an option wins over them
    - file: tests/cli/config-host.test.ts
      test: a session that needs the host's config is not started without it
      reason: A failed prompt's message on stderr has one more line, which says whether it was delivered.
      twin: a session that needs the host's config is not started without it
    - file: tests/cli/durability.test.ts
      test: a waiting prompt starts the next daemon, and carries on
      reason: &shellNote A new session that gets the shell by default says so on stderr.
      twin: a waiting prompt starts the next daemon, and carries on
    - file: tests/cli/durability.test.ts
      test: prompt --id twice runs once and prints the same twice, with []
      reason: *shellNote
      twin: prompt --id twice runs once and prints the same twice, with %j
    - file: tests/cli/durability.test.ts
      test: prompt --id twice runs once and prints the same twice, with ["--json"]
      reason: *shellNote
      twin: prompt --id twice runs once and prints the same twice, with %j
    - file: tests/cli/prompt.test.ts
      test: a session keeps its shell's directory and variables
      reason: *shellNote
      twin: a session keeps its shell's directory and variables
    - file: tests/cli/prompt.test.ts
      test: a reader that leaves ends the command quietly
      reason: *shellNote
      twin: a reader that leaves ends the command quietly
    - file: tests/remote/host.test.ts
      test: "--host works in the far directory's own session and environment, through a login's banner"
      reason: *shellNote
      twin: "--host works in the far directory's own session and environment, through a login's banner"
    - file: tests/api/settings.test.ts
      test: an attached 'resource' is delivered or refused, never dropped
      reason: &textFiles A text file was refused for an agent that takes no embedded files, and is now sent as text.
      twin: an attached $type is delivered or refused, never dropped
    - file: tests/cli/settings.test.ts
      test: files reach an agent that takes them, and otherwise no prompt does
      reason: *textFiles
      twin: files reach an agent that takes them, and otherwise no prompt does
    - file: tests/cli/config-mcp.test.ts
      test: what cannot be passed on is refused with its key, and without its value
      reason: The message for an input variable of VS Code misled, and now names the cause.
      twin: what cannot be passed on is refused with its key, and without its value
    - file: tests/cli/settings-kept.test.ts
      test: a later prompt's --mode never becomes that of a prompt that waits
      reason: A prompt with another mode was refused as busy, and now waits and runs under its own.
      twin: a later prompt's --mode never becomes that of a prompt that waits

# Tests that check a release's own files, and not its behaviour. They are skipped, in every release that has them.
notBehaviour:
  - file: tests/cli/usage.test.ts
    test: the manual has every command that the help lists
    reason: A release's manual cannot have the commands that came after it.
    twin: the manual has every command that the help lists
