#!/bin/sh
# `npm start -- ARGS`: sets up, then becomes `holdfast ARGS` in the directory where npm was called.
set -e
root=$PWD
node tools/setup.mjs
cd "${INIT_CWD:-.}"
exec node "$root/apps/cli/dist/holdfast.js" "$@"
