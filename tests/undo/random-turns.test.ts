import * as fs from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { seeded } from "../chaos/random.js";
import { brief, repository, undoRig } from "./rig.js";

const SEEDS = Number(process.env.UNDO_SEEDS ?? 3);
const utf8 = (name) => Buffer.from(name).toString("latin1");
// Other systems refuse a name that is not UTF-8.
const ODD = ["-rf", 'a "b"\n\tc\\', ":(top)*", utf8("漢字"), process.platform === "linux" ? "\xff\xfe" : "plain"];
const NAMES = ["a", "b.txt", "c.up", "d.log", ...ODD];
const CONTENTS = [
  "",
  "one\r\ntwo\r\n",
  "one\ntwo",
  "mixed\r\nends\n",
  "$Id$ lower\n",
  Buffer.from([0, 255, 13, 10, 0]),
];
const MODES = [0o644, 0o755, 0o600, 0o640, 0o444];

/** A repository whose filters and line-end settings would change every file that git stores or checks out. */
function awkwardRepository() {
  const repo = repository({
    ".gitattributes": "* text=auto eol=crlf ident\n*.up filter=up\n",
    ".gitignore": "*.old\n",
  });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", repository({ inner: "x" }).root, "sub");
  repo.git("config", "core.autocrlf", "true");
  repo.git("config", "core.fileMode", "false");
  repo.git("config", "filter.up.clean", "touch .git/filter-ran; tr a-z A-Z");
  repo.write("hidden.old", "ignored at first");
  return repo;
}

function editor(repo, random) {
  const pick = (list) => list[random(list.length)];
  const isOurs = (path) => !/^(\.git|sub|hidden\.old)/.test(path);
  const files = () =>
    Object.entries(repo.read()).flatMap(([path, is]) => (isOurs(path) && !is.endsWith(" directory") ? [path] : []));
  const remove = (path) => {
    repo.remove(path);
    for (let up = dirname(path); up !== "." && fs.readdirSync(repo.at(up)).length === 0; up = dirname(up))
      repo.remove(up);
  };
  /** A new path, in place of any file, link or directory that was there or above it. */
  const clear = (path = Array.from({ length: 1 + random(3) }, () => pick(NAMES)).join("/")) => {
    for (const other of files()) {
      if (`${path}/`.startsWith(`${other}/`) || other.startsWith(`${path}/`)) remove(other);
    }
    fs.mkdirSync(repo.at(dirname(path)), { recursive: true, mode: pick([0o755, 0o700]) });
    return path;
  };
  const write = (path?) => repo.write(clear(path), pick(CONTENTS), pick(MODES));
  const withFile = (edit) => () => {
    const all = files();
    return all.length > 0 ? edit(pick(all)) : write();
  };
  const edits = [
    () => write(),
    () => write(),
    () => fs.symlinkSync(pick(["a", "../nowhere", ".git", "sub"]), repo.at(clear())),
    withFile(write),
    withFile(remove),
    withFile((path) => write(`${path}/${pick(NAMES)}`)),
    withFile((path) => write(path.split("/")[0])),
    withFile((path) => fs.lstatSync(repo.at(path)).isFile() && fs.chmodSync(repo.at(path), pick(MODES))),
    withFile((path) => {
      fs.renameSync(repo.at(path), repo.at(`moved${random(1e9)}`));
      remove(path);
    }),
    () => repo.write("sub/inner", pick(CONTENTS)),
    () => repo.write(".gitignore", pick(["", "*.old\n", "*.old\nunused\n"])),
  ];
  return (count) => {
    for (let done = 0; done < count; done++) pick(edits)();
    repo.write(`made${random(1e9)}`, "so that each turn changes something");
  };
}

test("undo gives back the tree before each random turn, redo the one after it, and .git is unchanged", {
  timeout: 600_000,
}, async () => {
  const { open } = await undoRig();
  for (let seed = 0; seed < SEEDS; seed++) {
    const repo = awkwardRepository();
    const edit = editor(repo, seeded("undo", seed));
    edit(12);
    const { turn, undo } = await open(repo.root);
    // These have all of `.git` too.
    const trees = [repo.read()];
    for (const _ of [1, 2, 3]) {
      await turn(() => edit(8));
      trees.push(repo.read());
    }
    for (const [redo, tree] of [
      [false, 2],
      [false, 1],
      [false, 0],
      [true, 1],
      [true, 2],
      [true, 3],
    ] as const) {
      const where = `seed ${seed}, ${redo ? "redo" : "undo"} to tree ${tree}`;
      expect(brief(await undo({ redo })), where).toEqual({ status: "done" });
      expect(repo.read(), where).toEqual(trees[tree]);
    }
    expect(repo.text(".git/filter-ran")).toBeUndefined();
  }
});
