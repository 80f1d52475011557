/** What differs between the agents in a scenario: their tools, modes and models. */
import type { AgentName } from "./agents.js";

interface Scripts {
  /** Runs a command that needs a permission. */
  run(command: string): string;
  runInBackground(command: string): string;
  /** Replaces one line of a file. */
  edit(path: string, before: string, after: string): string;
  /** A value for `--model`, and the name that the provider must then be sent. */
  model: [given: string, sent: string];
}

const call = (tool: string, input: object) => `@@call ${tool} ${JSON.stringify(input)}`;
const run = (command: string) => `@@run ${command}`;
const ESCALATED = { sandbox_permissions: "require_escalated", justification: "scripted" };

export const SCRIPTS: Record<AgentName, Scripts> = {
  claude: {
    run,
    runInBackground: (command) => call("Bash", { command, run_in_background: true }),
    edit: (file_path, old_string, new_string) =>
      `${call("Read", { file_path })} ${call("Edit", { file_path, old_string, new_string })}`,
    model: ["claude-sonnet-5-5", "claude-sonnet-5-5"],
  },
  codex: {
    run: (cmd) => call("exec_command", { cmd, ...ESCALATED }),
    runInBackground: (cmd) => call("exec_command", { cmd, yield_time_ms: 500, ...ESCALATED }),
    edit: (path, before, after) =>
      `@@patch *** Begin Patch\\n*** Update File: ${path}\\n-${before}\\n+${after}\\n*** End Patch`,
    model: ["gpt-6.1-terra", "gpt-6.1-terra"],
  },
  gemini: {
    run,
    runInBackground: (command) => call("run_shell_command", { command, is_background: true }),
    edit: (file_path, old_string, new_string) =>
      call("replace", { file_path, instruction: "scripted", old_string, new_string }),
    model: ["gemini-2.5-pro", "gemini-2.5-pro"],
  },
  opencode: {
    run,
    // Its shell tool has no such option.
    runInBackground: (command) => run(`nohup ${command} >/dev/null 2>&1 &`),
    edit: (filePath, oldString, newString) =>
      `${call("read", { filePath })} ${call("edit", { filePath, oldString, newString })}`,
    model: ["scripted/other", "other"],
  },
  qwen: {
    run,
    runInBackground: (command) => call("run_shell_command", { command, is_background: true }),
    edit: (file_path, old_string, new_string) =>
      `${call("read_file", { file_path })} ${call("edit", { file_path, old_string, new_string })}`,
    model: ["other(openai)", "other"],
  },
  copilot: {
    run,
    // Without `detach`, it keeps the turn open until the command ends.
    runInBackground: (command) => call("bash", { command, description: "scripted", mode: "async", detach: true }),
    edit: (path, old_str, new_str) => call("edit", { path, old_str, new_str }),
    model: ["other", "other"],
  },
};
