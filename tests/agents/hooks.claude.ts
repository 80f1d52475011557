import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rigWithHooks, sessionsAfterHostedTurn, startCli, story } from "./hooks-rig.js";

test("hooks record an interrupted turn, a rate limit and a task's notification, with no node on PATH", async () => {
  const rig = await rigWithHooks("claude", { CLAUDE_CODE_MAX_RETRIES: "0" });
  const [a, b] = [join(rig.project, "a"), join(rig.project, "b")];
  const write = (file_path) => `@@call Write ${JSON.stringify({ file_path, content: "x" })}`;
  const args = "-p --input-format stream-json --output-format stream-json --verbose --allowedTools Write,Bash";
  const cli = startCli(rig, args.split(" "), { PATH: "/absent", SHELL: "/bin/bash" });
  const ask = (content) => cli.send({ type: "user", message: { role: "user", content } });
  const result = () => cli.next(({ type }) => type === "result");

  ask(`one ${write(a)} @@gate held`);
  await rig.models.reached("held");
  cli.send({ type: "control_request", request_id: "1", request: { subtype: "interrupt" } });
  await result();
  ask(`two ${write(b)} @@fail 429`);
  await result();
  const unfinished = ["one", a, "cancelled", "two", b, "failed"];
  // Claude does not wait for these hooks.
  await expect.poll(() => story(rig), { timeout: 30_000 }).toEqual(unfinished);

  const go = join(rig.project, "go");
  const command = `until [ -e ${go} ]; do /bin/sleep 0.1; done`;
  ask(`three @@call Bash ${JSON.stringify({ command, run_in_background: true })} @@say started`);
  await result();
  appendFileSync(go, "");
  await result();
  await cli.end();
  expect(await story(rig)).toEqual([...unfinished, "three", "done", "", "done"]);
});

test("its hooks make no second session under Holdfast", async () => {
  expect(await sessionsAfterHostedTurn("claude")).toEqual(["a"]);
});
