// npm runs this when it installs the repository from git, and then packs `files`. The command loads the daemon from
// packages that no registry need have, so they are copied in beside it. The root's `dependencies` are all that these need of others.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";

/** @param {string} from @param {Set<string>} copied */
function copyDependencies(from, copied = new Set()) {
  for (const name of Object.keys(JSON.parse(readFileSync(`${from}/package.json`, "utf8")).dependencies ?? {})) {
    if (!name.startsWith("@holdfast/") || copied.has(name)) continue;
    const source = `${from}/node_modules/${name}`;
    for (const part of ["package.json", "dist"]) {
      cpSync(`${source}/${part}`, `apps/cli/dist/node_modules/${name}/${part}`, { recursive: true });
    }
    copyDependencies(source, copied.add(name));
  }
}

// pnpm runs it too, in the very install that it starts.
if (!process.env.npm_config_user_agent?.startsWith("pnpm")) {
  // With CI set, pnpm replaces npm's node_modules without asking. A global install's settings must not reach npx.
  const env = { ...process.env, CI: "true", npm_config_global: "false" };
  const { status } = spawnSync(process.execPath, ["tools/setup.mjs"], { env, stdio: "inherit" });
  if (status !== 0) process.exit(1);
  copyDependencies("apps/cli");
}
