packages:
  - packages/*
  - apps/*
  - bench
  - compat
  - examples
  - tests
engineStrict: true
# Both ship their binaries, so their install scripts have nothing to do.
allowBuilds:
  "@photostructure/sqlite": false
  esbuild: false
