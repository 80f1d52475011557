import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "../dist/index.js";

function newPath() {
  const directory = mkdtempSync(join(tmpdir(), "holdfast-store-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, "store.sqlite");
}

const row = (sequence, count, json = "{}") => ({
  sequence,
  count,
  generation: "g",
  correlationId: null,
  at: "now",
  type: "t",
  json,
});

test("each opening has a higher epoch, and finds what was committed and nothing else", () => {
  const path = newPath();
  const first = openStore(path).store;
  first.transaction(() => first.log.append("s", row(1, 1)));
  const failing = () => {
    first.log.append("s", row(2, 1));
    throw new Error("undone");
  };
  expect(() => first.transaction(failing)).toThrow("undone");
  first.close();

  const { store } = openStore(path);
  expect([store.epoch - first.epoch, store.log.head("s")]).toEqual([1, 1]);
  store.close();
});

test("the log is read in pages that begin with the row that holds the next number", () => {
  const { store } = openStore(newPath());
  store.transaction(() => {
    for (const sequence of [10, 20, 30, 40]) store.log.append("s", row(sequence, 10, '"12345678"'));
    store.log.append("other", row(25, 25));
  });
  expect(store.log.read("s", 15, 20).map(({ sequence }) => sequence)).toEqual([20, 30]);
  expect(store.log.read("s", 40, 20)).toEqual([]);
  store.close();
});

test("ids that differ only after a NUL, or in a lone surrogate, stay apart", () => {
  const { store } = openStore(newPath());
  const ids = ["a\0b", "a\0c", "\ud800", "\ud801"];
  store.transaction(() => {
    for (const id of ids) store.journal.add("client", id, { fingerprint: "f", result: id });
  });
  expect(ids.map((id) => store.journal.find("client", id).result)).toEqual(ids);
  store.close();
});

test("a program written for 0.2.0 gets whole sessions, and measures, forgets, compacts and checks at once", () => {
  const path = newPath();
  copyFileSync(new URL("../../../tests/fixtures/homes/format-1/store.sqlite", import.meta.url), path);
  const { store, sessions } = openStore(path);
  expect(sessions[0]).toMatchObject({ record: { conversation: expect.any(Object) }, prompts: expect.any(Array) });
  store.transaction(() => {
    store.log.append("s", row(1, 1, JSON.stringify("x".repeat(999_998))));
    store.journal.add("client", "old", { fingerprint: "f", result: "x".repeat(1_000_000) });
  });
  expect(store.log.bytes("s")).toBe(1_000_000);
  store.transaction(() => store.journal.forgetBefore("9999"));
  expect(store.journal.find("client", "old")).toBeUndefined();
  expect(store.upkeep.freeBytes()).toBeGreaterThan(0);
  store.compact();
  expect([store.upkeep.freeBytes(), store.findDamage()]).toEqual([0, []]);
  store.close();
});
