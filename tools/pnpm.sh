#!/bin/sh
# Runs the pinned pnpm, so that a contributor needs only Node and npm.
export TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1
exec npx --yes --prefer-offline pnpm@12.30.1 "$@"
