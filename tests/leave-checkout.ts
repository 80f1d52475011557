// A session's default directory is the current one, and in the checkout each of its turns would take snapshots.
import { tmpdir } from "node:os";
import { expect } from "vitest";

if (/\/(tests\/.*\.(test|sweep)|[^/]*\.released)\.ts$/.test(expect.getState().testPath ?? "")) process.chdir(tmpdir());
