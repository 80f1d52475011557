import { expect, test } from "vitest";
import { configured } from "./configured.js";

test("--park-after parks an idle session", async () => {
  const { run, json, prompt, byCommand } = configured();
  expect((await run(["open", "--park-after", "soon"])).code).toBe(2);
  await run(prompt([], ...byCommand, "--park-after", "0.1s"));
  await expect.poll(async () => (await json(["status", "s"]))[0].state, { timeout: 60_000 }).toBe("parked");
});

test("--resume adopts a session of the agent's, and a wrong id blocks", async () => {
  const { run, prompt, byCommand, received } = configured();
  const { stdout: id } = await run(prompt([{ report: "sessionId" }], ...byCommand));
  await run(["close", "s"]);
  expect((await run(["open", "adopted", ...byCommand, "--resume", id])).stdout).toBe("adopted: idle\n");
  expect((await run(["open", "wrong", ...byCommand, "--resume", "nope"])).code).toBe(6);
  expect(received("session/resume").map(({ sessionId }) => sessionId)).toEqual([id, "nope"]);
  expect(received("session/new")).toHaveLength(1);
});
