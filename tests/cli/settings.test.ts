import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

test("a model and a mode are set before the prompt, and again after a restore", async () => {
  const { run, prompt, byCommand } = configured({ models: ["small", "large"], modes: ["default", "plan"] });
  const steps = [{ report: "model" as const }, { report: "mode" as const }];
  expect((await run(prompt(steps, ...byCommand, "--model", "large"))).stdout).toBe("largedefault");
  expect((await run(["set", "s", "mode", "plan"])).stdout).toBe("s: mode is plan\n");
  await run(["park", "s"]);
  expect((await run(prompt(steps))).stdout).toBe("largeplan");
  expect(await run(["set", "s", "mode", "wild"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("default, plan"),
  });
});

test("a model that the agent lacks stops the prompt, and the error leads on", async () => {
  const { run, prompt, byCommand, agent } = configured({ models: ["small"] });
  const { code, stderr } = await run(prompt([], ...byCommand, "--model", "huge"));
  expect([code, agent.prompts()]).toEqual([1, []]);
  expect(stderr).toMatch(/It has: small[\s\S]*holdfast set s KEY VALUE/);
  await run(["set", "s", "model", ""]);
  expect((await run(prompt([{ report: "model" }]))).stdout).toBe("small");
  expect((await run(["exec", "--model", "huge", "true"])).stderr).toContain("The shell agent takes no --model");
});

test("--cwd means the same session as being there, and never another directory's", async () => {
  const { run, root } = configured();
  const other = join(root, "other");
  mkdirSync(other);
  symlinkSync(other, join(root, "link"));
  await run(["prompt", "--cwd", "../link", "x=kept"]);
  expect((await run(["prompt", "echo $x $PWD"], { cwd: other })).stdout).toBe(`kept ${other}\n`);
  await run(["open", "here"]);
  expect(await run(["prompt", "-s", "here", "--cwd", other, "pwd"])).toMatchObject({ code: 2, stdout: "" });
  expect((await run(["open", "--cwd", "nowhere"])).stderr).toContain("nowhere is not a directory");
});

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

test("files reach an agent that takes them, and otherwise no prompt does", async () => {
  const { run, write, prompt, byCommand, agent, received } = configured();
  const png = Buffer.from("89504e470d0a1a0a0000", "hex");
  const [image, notes] = [write("shot.jpg", png), write("my notes.md", "\ufeffcaf\u00e9\r\n")];
  for (const file of [image, notes]) {
    expect((await run(["exec", ...byCommand, "--file", file, "hi"])).stderr).toContain("unsupported_content");
  }
  expect((await run(prompt([], ...byCommand, "--file", "gone"))).stderr).toContain("Cannot read gone: no such file");
  expect((await run(prompt([], ...byCommand, "--file", write("a.bin", "\0\0")))).stderr).toContain("has NUL bytes");
  expect(agent.prompts()).toEqual([]);

  agent.configure({ capabilities: ["images", "resources"] });
  await run(["exec", ...byCommand, "--file", image, "--file", notes, "hi"]);
  expect(received("session/prompt")[0].prompt).toEqual([
    { type: "text", text: "hi" },
    { type: "image", mimeType: "image/png", data: png.toString("base64") },
    { type: "resource", resource: { uri: expect.stringMatching(/^file:.*my%20notes\.md$/), text: "caf\u00e9\n" } },
  ]);
});

test("a prompt's file is read as Windows saves it, or refused with the cause", async () => {
  const { run, write, byCommand } = configured();
  const send = (bytes: Buffer) => run(["prompt", ...byCommand, "--prompt-file", write("p.txt", bytes)]);
  expect((await send(Buffer.from("\ufeffa\r\n\u00e9", "utf16le"))).stdout).toBe("a\n\u00e9");
  expect((await send(Buffer.from("a\r\n\u00e9", "latin1"))).stderr).toContain("p.txt is not UTF-8, at line 2");
  const unmarked = await run(["prompt", "-"], { input: Buffer.from("hello", "utf16le") });
  expect(unmarked).toMatchObject({ code: 2, stderr: expect.stringContaining("no byte order mark") });
});
