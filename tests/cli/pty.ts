import type { AgentStep, ScriptedAgentOptions } from "@holdfast/testkit";
import { spawn } from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { onTestFailed, onTestFinished } from "vitest";
import { CLI, type sandbox } from "./sandbox.js";
import { withAgent } from "./with-agent.js";

export const CTRL_C = "\x03";
export const CTRL_D = "\x04";

/** A sandbox with a scripted agent, whose commands can also run in a real pseudo-terminal. */
export function terminals(options?: ScriptedAgentOptions, given?: ReturnType<typeof sandbox>) {
  const box = withAgent(options, given);

  function terminal(args: string[], { env = {}, cols = 100 } = {}) {
    const size = { cols, rows: 30 };
    const emulator = new xterm.Terminal({ ...size, allowProposedApi: true, scrollback: 5000 });
    const child = spawn(process.execPath, [CLI, ...args], {
      ...size,
      name: "xterm-256color",
      cwd: box.project,
      env: { ...box.env, ...env },
    });
    const checks = new Set<() => void>();
    let bytes = "";
    child.onData((data) => {
      bytes += data;
      emulator.write(data, () => {
        for (const check of checks) check();
      });
    });
    let exited = false;
    const done = new Promise<number>((resolve) =>
      child.onExit(({ exitCode }) => {
        exited = true;
        emulator.write("", () => resolve(exitCode));
      }),
    );
    onTestFinished(async () => {
      if (!exited) child.kill("SIGKILL");
      await done;
    });

    /** The screen and all that has scrolled off it, with wrapped rows joined. */
    function screen() {
      const { active } = emulator.buffer;
      const rows = Array.from({ length: active.length }, (_, row) => active.getLine(row));
      const text = rows.map((row) => (row?.isWrapped ? "" : "\n") + row?.translateToString(true)).join("");
      return text.replace(/ +$/gm, "").trim();
    }
    onTestFailed(() => console.log(`The screen of ${args[0]}:\n${screen()}`));
    const until = (wanted: string | RegExp) =>
      new Promise<void>((resolve, reject) => {
        const check = () =>
          (typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen())) && resolve();
        checks.add(check);
        check();
        done.then(() => reject(new Error(`Ended before ${wanted}:\n${screen()}`)));
      });
    return { done, screen, until, emulator, bytes: () => bytes, type: (keys: string) => child.write(keys) };
  }
  return { ...box, terminal };
}

export const update = (sessionUpdate: string, fields: object): AgentStep => ({ update: { sessionUpdate, ...fields } });

/** A turn with a thought, a plan, a tool whose title changes, a diff and a failed tool. */
export const WORK: AgentStep[] = [
  update("agent_thought_chunk", { content: { type: "text", text: "A typo, most likely." } }),
  update("plan", {
    entries: [
      { content: "Find it", status: "completed" },
      { content: "Fix it", status: "in_progress" },
    ],
  }),
  update("tool_call", { toolCallId: "e", title: "edit", status: "pending" }),
  update("tool_call_update", {
    toolCallId: "e",
    title: "Edit a.txt",
    status: "completed",
    content: [{ type: "diff", path: "a.txt", oldText: "one\ntow\n", newText: "one\ntwo\n" }],
  }),
  update("tool_call", {
    toolCallId: "t",
    title: "npm test",
    status: "failed",
    rawOutput: { exitCode: 1 },
    content: [{ type: "content", content: { type: "text", text: "1 failed" } }],
  }),
  update("usage_update", { used: 12_000, size: 200_000, cost: { amount: 0.25, currency: "USD" } }),
  { say: "Fixed " },
  { say: "the typo." },
];

export const FORM: AgentStep = {
  request: "elicitation/create",
  params: {
    mode: "form",
    message: "Where to?",
    requestedSchema: {
      type: "object",
      properties: {
        branch: { type: "string", enum: ["main", "next"] },
        tries: { type: "integer", minimum: 1 },
        force: { type: "boolean", default: false },
      },
      required: ["branch", "tries"],
    },
  },
};
