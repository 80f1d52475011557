packages:
  - packages/*
  - apps/*
  - bench
  - compat
  - examples
  - tests
  - bench/temporal
  - examples/temporal
  - tests/temporal
engineStrict: true
# Set-up decides what is installed, and may have left Temporal out.
verifyDepsBeforeRun: false
# These ship their binaries, so their install scripts have nothing to do.
allowBuilds:
  "@photostructure/sqlite": false
  "@swc/core": false
  esbuild: false
  protobufjs: false
