/** A home as it looks on a full day: 40 sessions in three repositories, in every state that the console shows. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { type AgentStep, agentScript, type ScriptedAgent } from "@holdfast/testkit";
import { onTestFinished } from "vitest";
import type { withAgent } from "../cli/with-agent.js";

type Kind = "permission" | "form" | "lost" | "handed" | "running" | "edited" | "answered" | "failed" | "closed" | "new";

/** By repository: each session's name, what becomes of it, and its title. Those that edit or run have worktrees. */
const PLAN: Record<string, [name: string, kind: Kind, title?: string][]> = {
  handbook: [
    ["style-guide", "new"],
    ["translations", "new"],
    ["release-notes", "new"],
    ["screenshots", "new"],
    ["glossary", "closed", "Sort the glossary"],
    ["old-links", "handed", "Mend the dead links"],
    ["links", "answered", "Mend the dead links"],
    ["tutorial", "edited", "Shorten the first tutorial"],
    ["api-pages", "running", "Generate the reference from the schema"],
  ],
  storefront: [
    ...["wishlist", "gift-cards", "reviews", "sitemap", "fonts", "coupons"].map(
      (name) => [name, "new"] as [string, Kind],
    ),
    ["favicon", "closed", "Replace the favicon"],
    ["bundle", "answered", "Why did the bundle grow by 80 kB?"],
    ["images", "failed", "Serve product images as AVIF"],
    ["react-upgrade", "lost", "Upgrade React and the router"],
    ["dark-mode", "edited", "Add a dark theme to the checkout"],
    ["cart", "edited", "Keep the cart across tabs"],
    ["flaky-e2e", "running", "Find why the checkout test is flaky"],
    ["search-box", "running", "Suggest products while typing"],
    ["currency", "form", "Show prices in the visitor's currency"],
  ],
  "payments-api": [
    ...["payouts", "disputes", "metrics", "audit-log", "sandbox-keys", "tax", "ledger"].map(
      (name) => [name, "new"] as [string, Kind],
    ),
    ["typo", "closed", "Mend a typo in an error message"],
    ["slow-query", "answered", "Explain the slow invoice query"],
    ["retries", "edited", "Retry webhooks with backoff"],
    ["rate-limit", "edited", "Limit requests per API key"],
    ["idempotency", "running", "Make charges idempotent"],
    ["openapi", "running", "Check responses against the schema"],
    ["refunds", "permission", "Support partial refunds"],
    ["migrations", "permission", "Squash the old migrations"],
    ["webhooks", "new"],
  ],
};
const AGENTS = ["claude", "codex", "gemini"];
const BEFORE = "export function delay(attempt: number): number {\n  return 1000;\n}\n";
const AFTER = `const MAX_DELAY_MS = 60_000;

export function delay(attempt: number): number {
  return Math.min(1000 * 2 ** attempt, MAX_DELAY_MS);
}
`;
const ANSWER = `The delay now doubles with each attempt, up to **one minute**.\n\n\`\`\`ts\n${AFTER}\`\`\`\n\nAll 42 tests pass.`;
const FORM = {
  mode: "form",
  message: "Where should exchange rates come from?",
  requestedSchema: {
    type: "object",
    properties: { source: { type: "string", title: "Source", enum: ["The payment provider", "A daily file"] } },
  },
};

/**
 * Fills the home of `box`, whose daemon must be running, as after `served()`. Gives each session's id by its name.
 * A running session ends its turn at `box.agent.open(name)`.
 */
export async function busyHome({ root, home, env, agent }: ReturnType<typeof withAgent>) {
  const client = await connect({ home });
  onTestFinished(() => client.dispose());
  const ids: Record<string, string> = {};

  async function play(cwd: string, [name, kind, title = name]: (typeof PLAN)[string][number], index: number) {
    const cost = { amount: ((index * 137 + name.length * 31) % 900) / 100, currency: index % 7 === 0 ? "EUR" : "USD" };
    const usage = { sessionUpdate: "usage_update", used: 9000 + index * 7300, size: 200_000, cost };
    const command = playing(agent, title, [{ update: usage }, ...stepsOf(name, kind)]);
    const session = await client.open({
      ...{ name, cwd, approve: "ask", worktree: kind === "edited" || kind === "running" },
      agent: { ...command, name: AGENTS[index % AGENTS.length] },
    });
    ids[name] = session.activeSessionId;
    if (kind === "new") return session.dispose();
    const turn = session.prompt(title);
    // A turn that is left running fails when the test ends.
    const ended = turn.result.catch(() => {});
    if (kind === "running" || kind === "edited") await agent.reached(name);
    if (kind === "edited") {
      const path = session.worktree?.path ?? cwd;
      writeFileSync(join(path, "src/delay.ts"), AFTER);
      writeFileSync(join(path, `src/${name}.md`), `# ${title}\n${"\nA line of notes.".repeat(index * 3)}\n`);
      agent.open(name);
    }
    if (kind === "permission" || kind === "form") {
      for await (const { event } of turn.events()) if (event.type === "permission_requested") break;
    } else if (kind !== "running") await ended;
    if (kind === "closed") await session.close();
    await session.dispose();
  }

  await Promise.all(
    Object.entries(PLAN).map(async ([repository, sessions]) => {
      const cwd = join(root, repository);
      mkdirSync(join(cwd, "src"), { recursive: true });
      writeFileSync(join(cwd, "src/delay.ts"), BEFORE);
      const git = (...args: string[]) => execFileSync("git", args, { cwd, env });
      git("init", "--quiet", "--initial-branch=main");
      git("config", "user.name", "Test");
      git("config", "user.email", "test@example.com");
      git("add", ".");
      git("commit", "--quiet", "-m", "Begin");
      for (const [index, each] of sessions.entries()) await play(cwd, each, index);
    }),
  );
  await client.handover("old-links", { successor: "links" });
  return { client, ids };
}

/** The agent behind a filter that swaps one prompt for a script, so that the log has a prompt as a person would write it. */
function playing({ command, args }: ScriptedAgent, prompt: string, steps: AgentStep[]) {
  const script = JSON.stringify(agentScript(steps)).replace(/[\\&|]/g, "\\$&");
  const filtered = 'exec "$@" < <(sed -u "$0" 2>/dev/null)';
  return { command: "bash", args: ["-c", filtered, `s|${JSON.stringify(prompt)}|${script}|`, command, ...args] };
}

function stepsOf(name: string, kind: Kind): AgentStep[] {
  const diff = { type: "diff", path: "src/delay.ts", oldText: BEFORE, newText: AFTER };
  const edit = { toolCallId: "edit", title: "Edit src/delay.ts", kind: "edit", content: [diff] };
  const command = "npm run migrate -- --squash";
  const run = { toolCallId: "run", title: "Squash 214 migrations", kind: "execute", rawInput: { command } };
  const tool = name === "refunds" ? edit : run;
  switch (kind) {
    case "permission":
      return [
        { update: { sessionUpdate: "tool_call", ...tool } },
        { permission: { toolCallId: tool.toolCallId, title: tool.title, kind: tool.kind } },
      ];
    case "form":
      return [{ request: "elicitation/create", params: FORM }];
    case "lost":
    case "handed":
      return [{ stderr: "FATAL ERROR: JavaScript heap out of memory\n" }, { exit: 134 }];
    case "running":
      return [{ say: "I will read the tests first." }, { gate: name }];
    case "edited":
      return [
        { gate: name },
        { update: { sessionUpdate: "tool_call", status: "completed", ...edit } },
        { say: ANSWER },
      ];
    case "failed":
      return [{ error: { code: -32603, message: "The model is overloaded. Try again later." } }];
    default:
      return [{ say: ANSWER }];
  }
}
