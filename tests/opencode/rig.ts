import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "@holdfast/agent-connection";
import { startTestDaemon } from "@holdfast/testkit";
import { opencode } from "./install.js";
import { startModel } from "./model.js";

const CLI = fileURLToPath(new URL("../../apps/cli/dist/holdfast.js", import.meta.url));

/** All that OpenCode gets: nothing of this machine's user, and no provider but the scripted one. */
export function environment(home, baseURL) {
  const config = {
    model: "scripted/scripted",
    small_model: "scripted/scripted",
    autoupdate: false,
    share: "disabled",
    enabled_providers: ["scripted"],
    permission: { bash: "ask" },
    provider: {
      scripted: {
        npm: "@ai-sdk/openai-compatible",
        options: { baseURL, apiKey: "none" },
        models: { scripted: { name: "scripted", tool_call: true } },
      },
    },
  };
  return {
    HOME: home,
    TMPDIR: home,
    PATH: "/usr/bin:/bin",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
  };
}

/** A real daemon, a scripted model and a scratch project, with the ways to run OpenCode in them. */
export async function startRig() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "holdfast-opencode-")));
  const [home, project] = [join(scratch, "home"), join(scratch, "project")];
  for (const directory of [home, project]) mkdirSync(directory);
  const model = await startModel();
  const env = environment(home, model.baseUrl);
  const daemon = await startTestDaemon();
  const client = await connect({ home: daemon.home, env });
  return {
    model,
    daemon,
    client,
    project,
    home,
    env,
    /** For `--agent`. */
    commandLine: `'${opencode().replaceAll("'", `'\\''`)}' acp`,
    open: (name) =>
      client.open({
        name,
        cwd: project,
        agent: { command: opencode(), args: ["acp"] },
        require: ["correlated_prompt_lifecycle_v1"],
      }),
    holdfast: (...args) =>
      new Promise((resolve) => {
        execFile(
          process.execPath,
          [CLI, "--home", daemon.home, ...args],
          { cwd: project, env },
          (error, stdout, stderr) => resolve({ exitCode: error ? error.code : 0, stdout, stderr }),
        );
      }),
    async dispose() {
      await client.dispose();
      await daemon.dispose();
      model.close();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

/** Reads a turn to its end, and calls `onText` with all its text so far after each chunk. */
export async function readTurn(turn, onText = () => {}) {
  const updates = [];
  let text = "";
  for await (const update of turn) {
    updates.push(update);
    if (update.sessionUpdate !== "agent_message_chunk") continue;
    text += update.content.text;
    await onText(text);
  }
  return { text, updates, ...(await turn.result) };
}
