import { expect, test } from "vitest";
import { configured } from "./configured.js";

test("a bare approve chooses none of several targets, and says how to choose", async () => {
  const { run, prompt, byCommand } = configured();
  const options = ["production", "staging"].map((name) => ({ optionId: name, name, kind: "allow_once" as const }));
  const turn = run(prompt([{ permission: { options } }], ...byCommand));
  await expect
    .poll(() => run(["approve", "s"]), { timeout: 25_000, interval: 250 })
    .toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/ambiguous_answer[\s\S]*production[\s\S]*staging[\s\S]*approve --option ID s /),
    });
  await run(["approve", "--option", "staging", "s"]);
  expect(await turn).toMatchObject({ code: 0, stdout: "staging" });
});
