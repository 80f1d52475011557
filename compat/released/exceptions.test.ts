import { expect, test } from "vitest";
import { readReleasesAfterStock } from "../../tools/release/releases.js";
import { workspaceWith } from "../../tools/test/fixture.js";
import { checkExceptions, readExceptions } from "./exceptions.js";
import { exportSuite } from "./suite.js";

test("each exception has its released file, its reason and its twin", async () => {
  const roots = new Map<string, string>();
  for (const release of readReleasesAfterStock()) roots.set(release.name, await exportSuite(release));
  expect(await checkExceptions(readExceptions(), roots)).toEqual([]);
});

test("an exception that lacks one of those is refused", async () => {
  const source = 'test("old", () => {});';
  const roots = new Map([["1.0", workspaceWith({ "tests/cli/a.test.ts": source, "tests/daemon/a.test.ts": source })]]);
  const twin = "an exception that lacks one of those is refused";
  const sound = { file: "tests/cli/a.test.ts", test: "old", reason: "It was wrong.", twin };
  const outdated = (change: object, release = "1.0") =>
    checkExceptions({ outdated: { [release]: [{ ...sound, ...change }] }, notBehaviour: [] }, roots);
  const fault = (text: string) => [expect.stringContaining(text)];

  expect(await outdated({})).toEqual([]);
  expect(await outdated({ reason: " " })).toEqual(fault("needs: reason"));
  expect(await outdated({ twin: "a text that is no title" })).toEqual(fault("The twin"));
  expect(await outdated({ file: "tests/cli/b.test.ts" })).toEqual(fault("No released"));
  expect(await outdated({ file: "tests/daemon/a.test.ts" })).toEqual(fault("No released"));
  expect(await outdated({}, "2.0")).toEqual(fault("2.0 is not a release"));
  const notBehaviour = [sound, { ...sound, test: "gone" }];
  expect(await checkExceptions({ outdated: {}, notBehaviour }, roots)).toEqual(fault('"gone"'));
});
