#!/bin/sh
# A CI job: AGENT reviews the commits since BASE, within a budget. It prints the review, and writes review.json.
set -eu
[ $# = 2 ] || { echo "Usage: ci-review.sh AGENT BASE" >&2; exit 2; }

# Not in the pipe, where a failure of git would go unnoticed.
diff=$(git diff "$2...HEAD" --)
[ -n "$diff" ] || { echo "There is nothing to review."; exit 0; }

status=0
printf '%s\n' "$diff" | holdfast exec --ephemeral --agent "$1" --approve reads \
  --max-tool-calls 20 --max-time 10m --max-cost 2.00 \
  --stdin --format result "Review this diff. List its bugs, the worst first." >review.json || status=$?

# A failure has a result too, with the text so far.
node -p 'require("./review.json").text ?? ""'
exit "$status"
