import { connect } from "@holdfast/agent-connection";
import { agentScript } from "@holdfast/testkit";
import { onTestFinished } from "vitest";
import { terminals } from "../cli/pty.js";
import { startEditor } from "../editor/rig.js";
import type { Log } from "./logs.js";

/**
 * Begins a log's turn in the session `s`. The steps hang on the agent's start and not on the prompt, whose text would
 * else hold every word that a view is searched for.
 */
export async function begin({ steps, end, approve = "all" }: Omit<Log, "name" | "approve"> & { approve?: string }) {
  const box = terminals({ newSession: [{ respond: true }, { gate: "prompted" }, ...steps, { gate: "played" }] });
  const { agent } = box;
  const script = agentScript([{ gate: "end" }, ...(end ? [end] : [])]);
  const prompt = box.start(["prompt", "-s", "s", "--agent", agent.commandLine, "--approve", approve, script]);
  await agent.reached("end");
  agent.open("prompted");
  const client = await connect({ home: box.home, start: false });
  onTestFinished(() => client.dispose());
  return {
    ...box,
    client,
    prompt,
    async finish() {
      await agent.reached("played");
      agent.open("end");
      return prompt.done;
    },
    async editor(method = "session/load") {
      const editor = await startEditor(box, [], { elicitation: { form: {} } });
      const { activeSessionId: sessionId, cwd } = await client.sessionStatus("s");
      await editor.peer.request(method, { sessionId, cwd, mcpServers: [] });
      return editor;
    },
    /** The chat's screen, once it has printed the history. */
    async chat() {
      const chat = box.terminal(["attach", "s"], { cols: 200 });
      await chat.until(/Ctrl-D leaves\n❯$/);
      return chat.screen();
    },
    markdown: async () => (await box.run(["log", "s", "--format", "markdown"])).stdout,
  };
}

export async function play(log: Parameters<typeof begin>[0]) {
  const session = await begin(log);
  return { ...session, printed: await session.finish() };
}

export type Played = Awaited<ReturnType<typeof play>>;
