// Stands in for each source file that a released test imports. No release promises its internals, so using one skips the test.
const ASKED_BY_LOADERS = ["then", "default", "__esModule"];

module.exports = new Proxy(
  {},
  {
    get(_, name) {
      if (typeof name === "symbol" || ASKED_BY_LOADERS.includes(name)) return undefined;
      const skip = Reflect.get(globalThis, "skipReleasedTest");
      if (!skip) throw new Error(`This file uses the internal ${name} outside a test. Add it to LEFT_OUT in suite.ts.`);
      return skip(`It uses ${name}, which is internal.`);
    },
  },
);
