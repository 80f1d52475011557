// `npm run test:released -- [PATH]`. See docs/verification.md.
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { readReleasesAfterStock } from "../../tools/release/releases.js";
import shared from "../../vitest.config.ts";
import { checkExceptions, EXCEPTIONS_FILE, readExceptions } from "./exceptions.js";
import { exportSuite, filesToRun } from "./suite.js";

const roots = new Map<string, string>();
const files = new Map<string, string[]>();
for (const release of readReleasesAfterStock()) {
  const root = await exportSuite(release);
  roots.set(release.name, root);
  files.set(release.name, await filesToRun(release, root));
}

const exceptions = readExceptions();
const faults = await checkExceptions(exceptions, roots);
if (faults.length > 0) throw new Error(`${EXCEPTIONS_FILE}:\n${faults.join("\n")}`);

const { oxc, test: { testTimeout, hookTimeout } = {} } = shared;
const LEAVE_CHECKOUT = join(import.meta.dirname, "../../tests/leave-checkout.ts");
const limits = { testTimeout, hookTimeout, setupFiles: LEAVE_CHECKOUT };
const SOURCE_FILE = /^(\.\.\/)+(apps|packages)\/[^/]+\/src\/.*/;
/** These build older releases, for tests of a pairing that the current suite has too. */
const OLDER_BUILDS = /^(\.\.\/)+tools\/(release\/builds|ledgers\/installed-release)\.js$/;

export default defineConfig({
  test: {
    ...shared.test,
    projects: [
      ...[...roots].map(([name, root]) => ({
        root,
        oxc,
        resolve: {
          alias: [SOURCE_FILE, OLDER_BUILDS].map((find) => ({
            find,
            replacement: join(import.meta.dirname, "internals.cjs"),
          })),
        },
        test: {
          ...limits,
          name,
          include: files.get(name),
          setupFiles: [LEAVE_CHECKOUT, join(import.meta.dirname, "setup.ts")],
          server: { deps: { external: [/\/internals\.cjs$/] } },
          provide: {
            exceptions: {
              path: EXCEPTIONS_FILE,
              outdated: exceptions.outdated[name] ?? [],
              notBehaviour: exceptions.notBehaviour,
            },
          },
        },
      })),
      { oxc, test: { ...limits, name: "side by side", include: ["compat/released/*.released.ts"] } },
    ],
  },
});
