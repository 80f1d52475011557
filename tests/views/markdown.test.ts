import fc from "fast-check";
import { micromark } from "micromark";
import { expect, test } from "vitest";
import { update } from "../cli/pty.js";
import { sandbox } from "../cli/sandbox.js";
import { say, text, tool } from "./logs.js";
import { play } from "./play.js";

const render = (markdown: string) => micromark(markdown, { allowDangerousHtml: true });

test("a prompt and a session's name read as they were written", async () => {
  const { run } = sandbox();
  const name = "<b>*a*";
  for (const prompt of ["# Vec<String> *a* _b_ [c](d) &amp; `e` \\*\n1. next", ": <<A\n  <i>\nA"]) {
    await run(["prompt", "-s", name, "--", prompt]);
  }
  const html = render((await run(["log", name, "--format", "markdown"])).stdout);
  expect(html).toContain("<h1>&lt;b&gt;*a*</h1>");
  expect(html).toContain("<p># Vec&lt;String&gt; *a* _b_ [c](d) &amp;amp; `e` \\*<br />\n1. next</p>");
  expect(html).toContain("<code>: &lt;&lt;A\n  &lt;i&gt;\nA\n</code>");
});

test("an answer's Markdown renders, and its HTML is text", async () => {
  const answer = "**Bold** `Vec<u8>` <https://a.example>\n\n1. Item\n   ```html\n   <p>\n   ```\n\n<!-- open\n\n<pre>";
  const { markdown } = await play({ steps: [say(answer), tool("t", { title: "Later", status: "completed" })] });
  const html = render(await markdown());
  expect(html).toContain('<strong>Bold</strong> <code>Vec&lt;u8&gt;</code> <a href="https://a.example">');
  expect(html).toContain('<code class="language-html">&lt;p&gt;\n</code>');
  expect(html).toContain("<p>&lt;!-- open</p>\n<p>&lt;pre&gt;</p>\n<p><strong>Tool:</strong> <code>Later</code></p>");
});

test("no answer or thought lets HTML through, or swallows what follows it", async () => {
  const prefix = fc.constantFrom("", "", "", "> ", "- ", "1. ", "2. ", " ", "  ", "   ", "    ", "\t");
  const body = fc.constantFrom("", "text", "```", "````", "~~~", "```js", "<!--", "<x>", "`<x>`", "a `", "---", "# h");
  const line = fc.tuple(prefix, prefix, body).map((parts) => parts.join(""));
  const answers = fc
    .sample(fc.array(line, { minLength: 1, maxLength: 8 }), { seed: 1, numRuns: 1500 })
    // Unlike CommonMark, micromark lets no list that starts at 2 follow indented code.
    .filter((lines) => !/( {4}|\t).*\n.*2\. /.test(lines.join("\n")));
  const steps = answers.flatMap((lines, index) => [
    update(index % 4 ? "agent_message_chunk" : "agent_thought_chunk", { content: text(lines.join("\n")) }),
    tool(`${index}`, { title: `${index}`, status: "completed" }),
  ]);
  const parts = (await (await play({ steps })).markdown()).split(/(?<=^\*\*Tool:\*\* `\d+`\n)/m);
  expect(parts).toHaveLength(answers.length);
  const isSound = (html: string) => !/<x>|<!--/.test(html) && /^<p><strong>Tool:.*<\/p>\n$(?![\s\S])/m.test(html);
  expect(parts.filter((part) => !isSound(render(part)))).toEqual([]);
});
