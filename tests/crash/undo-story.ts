import { agentScript } from "@holdfast/testkit";
import { expect } from "vitest";
import { repository } from "../undo/rig.js";

let repo: ReturnType<typeof repository>;
let trees: object[];

export const UNDO_STORIES = {
  "an undo and a redo": {
    async before({ client, agent }) {
      repo = repository({ edited: "old", replaced: "old" });
      await client.open(agent, repo.root);
      // An undo that ran twice would take this turn back too.
      const edits = [
        () => repo.write("earlier", "stays"),
        () => {
          repo.remove("replaced");
          for (const path of ["edited", "replaced/inner"]) repo.write(path, "new");
        },
      ];
      trees = [];
      for (const [index, edit] of edits.entries()) {
        const gate = `edit${index}`;
        await client.submit(gate, agentScript([{ gate }]));
        await agent.reached(gate);
        edit();
        agent.open(gate);
        await client.do("wait_for_idle");
        trees.push(repo.read());
      }
    },
    async act({ client, agent }) {
      for (const redo of [false, true]) {
        const { data } = await client.request({ type: "undo_turn", ...client.route, redo });
        expect(data).toMatchObject({ status: "done", turn: 2, totalFiles: 3 });
        expect(repo.read()).toEqual(trees[Number(redo)]);
        // An undo that is redone before the next prompt is no news to the agent.
        if (redo) continue;
        await client.submit("told", agentScript([]));
        await client.do("wait_for_idle");
      }
      const undone = (await client.log()).filter(({ event }) => event.type === "turn_undone");
      expect(undone.map(({ event }) => event.action)).toEqual(["undo", "redo"]);
      const prompts = agent.records().filter(({ message }) => message?.method === "session/prompt");
      expect(prompts.at(-1).message.params.prompt[0].text.match(/took back/g)).toHaveLength(1);
    },
    expected: () => ({
      state: "idle",
      outcomes: { edit0: "end_turn", edit1: "end_turn", told: "end_turn" },
      // The scripted agent echoes a prompt that does not begin with its script.
      text: expect.stringContaining("took back"),
      received: ["initialize", "session/new", "session/prompt", "session/prompt", "session/prompt"],
      starts: 1,
    }),
  },
};
