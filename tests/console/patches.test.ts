import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sectionsOf } from "../../apps/pylon/src/console/review/patch-sections.js";
import { withRepository } from "../cli/repository.js";
import { served } from "./rig.js";

test("a patch is cut into the same files, wherever its chunks end", async () => {
  const patch = Buffer.from(
    [
      ...["diff --git a/x b/y b/x b/y", "@@ -1 +1 @@", "-a", "+diff --git a/z b/z"],
      ...['diff --git a/old "b/n\\303\\251\\n"', "rename from old", 'rename to "n\\303\\251\\n"', ""],
    ].join("\n"),
  );
  for (let size = 1; size <= patch.length; size++) {
    async function* chunks() {
      for (let start = 0; start < patch.length; start += size) yield patch.subarray(start, start + size);
    }
    const sections = [];
    for await (const section of sectionsOf(chunks())) sections.push(section);
    expect(sections).toEqual([
      { name: "x b/y", hunks: "@@ -1 +1 @@\n-a\n+diff --git a/z b/z\n" },
      { name: "n\xc3\xa9\n", hunks: "" },
    ]);
  }
});

test("names that read alike keep their own diffs, and a huge diff hides no other", async ({ skip }) => {
  skip(process.platform !== "linux", "Other systems refuse names that are not UTF-8.");
  const { url, run, json, project } = withRepository(await served());
  writeFileSync(`${project}/private`, "p\n");
  const script = String.raw`seq 900000 > huge; chmod 600 private; echo 1 > "$(printf 'z\350')"; echo 2 > "$(printf 'z\351')"`;
  await run(["prompt", "-s", "s", "--agent", "shell", script]);
  const [{ activeSessionId: session }] = await json(["status", "s"]);
  const { origin, hash } = new URL(url);
  async function query(body) {
    const headers = { origin, authorization: `Bearer ${hash.split("=")[1]}` };
    const sent = { method: "POST", headers, body: JSON.stringify({ session, ...body }) };
    return (await fetch(`${origin}/api/queries`, sent)).json();
  }

  const { files } = await query({ type: "changes" });
  expect(files.map(({ path, patch }) => [path, patch?.text])).toEqual([
    ["huge", undefined],
    ["private", ""],
    ["z\ufffd", "@@ -0,0 +1 @@\n+1\n"],
    ["z\ufffd", "@@ -0,0 +1 @@\n+2\n"],
  ]);
  expect(await query({ type: "file_patch", key: files[3].key })).toEqual(files[3].patch);
  expect((await query({ type: "file_patch", key: "huge" })).message).toContain("over 4 MiB");
});
