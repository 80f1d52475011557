import { expect, test } from "vitest";
import { codeBlocks } from "./pages.js";
import { reader } from "./reader.js";

/** The page's example that has this text. One that goes on from an earlier example gets that one's client. */
function example(page, text, given = "") {
  const block = codeBlocks(page).find(({ language, code }) => /^[jt]s$/.test(language) && code.includes(text));
  if (!block) throw new Error(`${page} has no example with ${text}.`);
  if (!given) return block;
  const connect = `const client = await (await import("@holdfast/agent-connection")).connect({ start: true });`;
  return { ...block, code: [connect, given, block.code, "await client.dispose();"].join("\n") };
}

test("the examples in the SDK's page and the packages' READMEs run as written", async () => {
  const { run, holdfast } = reader();
  expect(await run(example("docs/sdk.md", "connect("))).toContain("end_turn");
  expect(await run(example("packages/agent-connection/README.md", "connect("))).toBe("hello\n");
  expect(await run(example("packages/agents/README.md", "AGENTS"))).toMatch(/^claude: npm /m);
  expect(await run(example("packages/config/README.md", "listAgents"))).toContain("claude true\n");
  expect(await run(example("packages/permissions/README.md", "judge"))).toBe("deny\n");
  expect(await run(example("packages/sdk-features/README.md", "hasSdkFeature"))).toBe("true\n");

  // The shell cannot be steered, so the example sends a prompt instead.
  const steered = `const session = await client.attach("demo"), text = "echo steered";`;
  await run(example("docs/sdk.md", ".steer(", steered));
  await holdfast(["wait", "demo"]);
  // It follows the session until that is closed.
  await holdfast(["close", "demo"]);
  expect(await run(example("docs/sdk.md", ".transcript(", "\n"))).toBe("hello\nhello\nsteered\n");

  const asked = `const asking = await client.open({ name: "work", agent: "claude" });
const requestId = await new Promise((resolve) => {
  asking.prompt("Fix it", { onPermission: () => void client.sessionStatus("work").then((status) => resolve(status.permissions[0].requestId)) });
});`;
  await run(example("docs/sdk.md", ".suggestRules(", asked));
  expect((await holdfast(["wait", "work"])).code).toBe(0);
  expect((await holdfast(["rules", "work"])).stdout).toContain("edit(src/work.txt)");
  expect(await run(example("packages/transcript/README.md", "TranscriptFold", "\n"))).toMatch(/^Edit /);
});
