# The released tests that the current build need not pass. See docs/verification.md.
# `test` is the title as vitest prints it, with " > " after each group's.

# Under each release's name, the tests that must now fail, because a wrong result was corrected, or a field, a column
# or a note on stderr was added. `twin` is the title, as its source has it, of the current test that covers the rest.
#
#   0.2.0:
#     - file: tests/cli/prompt.test.ts
#       test: the released test's title
#       reason: What is different, and why that is right.
#       twin: the current test's title
outdated: {}

# Tests that check a release's own files, and not its behaviour. They are skipped, in every release that has them.
notBehaviour:
  - file: tests/cli/usage.test.ts
    test: the manual has every command that the help lists
    reason: A release's manual cannot have the commands that came after it.
    twin: the manual has every command that the help lists
