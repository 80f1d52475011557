/** `npm run test:agents -- [AGENT...] [VITEST OPTIONS]`. See docs/real-agents.md. */
import { spawnSync } from "node:child_process";
import { type AgentName, pathFor, REAL_AGENTS } from "./agents.js";

const args = process.argv.slice(2);
const firstOption = args.findIndex((arg) => arg.startsWith("-"));
const options = firstOption < 0 ? [] : args.splice(firstOption);
const known = Object.keys(REAL_AGENTS);
const agents = args.length > 0 ? args : known;

const unknown = agents.find((agent) => !known.includes(agent));
if (unknown !== undefined) {
  console.error(`"${unknown}" is not one of the tested agents. Name any of: ${known.join(", ")}.`);
  process.exit(2);
}

// This installs them, so that no download counts against a test's time limit.
for (const agent of agents) pathFor(agent as AgentName);

const projects = agents.map((agent) => `--project=${agent}`);
const vitest = ["run", "--config", "tests/agents/vitest.config.ts", ...projects, ...options];
const { status, error } = spawnSync("vitest", vitest, { stdio: "inherit" });
if (error) throw error;
process.exit(status ?? 1);
