import { expect, test } from "vitest";
import { configured } from "./configured.js";

test("files reach an agent that takes them, and otherwise no prompt does", async () => {
  const { run, write, prompt, byCommand, agent, received } = configured();
  const png = Buffer.from("89504e470d0a1a0a0000", "hex");
  const [image, notes] = [write("shot.jpg", png), write("my notes.md", "\ufeffcaf\u00e9\r\n")];
  for (const file of [image, write("a.pdf", "%PDF-1.4\n")]) {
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

test("a text file reaches an agent that takes no embedded files as text, and the log keeps the file", async () => {
  const { run, write, prompt, byCommand, received } = configured();
  await run(prompt([], ...byCommand, "--file", write("notes.md", "caf\u00e9")));
  expect(received("session/prompt")[0].prompt[1]).toEqual({
    type: "text",
    text: expect.stringMatching(/^\n<file uri="file:.*notes\.md">\ncaf\u00e9\n<\/file>\n$/),
  });
  expect((await run(["log", "s", "--json"])).stdout).toContain('"type":"resource"');
});

test("a prompt's file is read as Windows saves it, or refused with the cause", async () => {
  const { run, write, byCommand } = configured();
  const send = (bytes: Buffer) => run(["prompt", ...byCommand, "--prompt-file", write("p.txt", bytes)]);
  expect((await send(Buffer.from("\ufeffa\r\n\u00e9", "utf16le"))).stdout).toBe("a\n\u00e9");
  expect((await send(Buffer.from("a\r\n\u00e9", "latin1"))).stderr).toContain("p.txt is not UTF-8, at line 2");
  const unmarked = await run(["prompt", "-"], { input: Buffer.from("hello", "utf16le") });
  expect(unmarked).toMatchObject({ code: 2, stderr: expect.stringContaining("no byte order mark") });
});
