import { expect, test } from "vitest";
import { workspaceWith } from "../../tools/test/fixture.js";
import { selectChanged } from "./selection.js";

const FILES = {
  "tests/a.test.ts": 'import "./rig.js";',
  "tests/b.test.ts": 'read(new URL("../docs/page.md", import.meta.url));',
  "tests/c.test.ts": 'readdirSync(join(ROOT, "docs"));',
  "tests/rig.ts": 'import "./a.test.js"; spawn(join(import.meta.dirname, "fixtures/agent.mjs"));',
  "tests/fixtures/agent.mjs": 'import "./words.mjs";',
};

test.each([
  [[], []],
  [["README.md", "tests/new.test.ts"], []],
  [["tests/b.test.ts"], ["b"]],
  [["tests/rig.ts"], ["a"]],
  [["tests/fixtures/words.mjs"], ["a"]],
  [["docs/page.md"], ["b", "c"]],
  [["docs/guides/other.md"], ["c"]],
])("after a change to %j, the released tests to run are %j", (changed, expected) => {
  const fileOf = (name: string) => `tests/${name}.test.ts`;
  expect(selectChanged(workspaceWith(FILES), ["a", "b", "c"].map(fileOf), changed)).toEqual(expected.map(fileOf));
});
