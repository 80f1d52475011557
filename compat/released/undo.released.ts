import { connect } from "@holdfast/agent-connection";
import { expect, test } from "vitest";
import { brief, repository, undoRig } from "../../tests/undo/rig.js";
import { rollBack } from "./roll-back.js";

test("0.2.0 passes over an unfinished undo, which is not finished behind a later turn", {
  timeout: 1_200_000,
}, async () => {
  const { open, daemon } = await undoRig();
  const repo = repository({ a: "old" });
  const { route, turn, crashInUndo, resend } = await open(repo.root);
  await turn(() => repo.write("a", "agent"));
  await crashInUndo();
  {
    await using older = await rollBack(daemon);
    expect(await (await older.attach(route)).prompt("on").result).toMatchObject({ stopReason: "end_turn" });
  }
  await daemon.kill();
  await daemon.start();
  expect(brief(await resend())).toEqual({ status: "incomplete", interrupted: ["a"] });
  expect(repo.text("a")).toBe("agent");
  await using client = await connect({ home: daemon.home });
  expect(brief(await client.undo(route, { turn: 1 }))).toEqual({ status: "done" });
  expect(repo.text("a")).toBe("old");
});
