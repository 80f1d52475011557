import { OPEN_OPTIONS, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { givenSettings, openSettings } from "../sessions/open-options.js";
import { notePolicy } from "../sessions/policy-notes.js";
import { reportOn, stateReport } from "../sessions/session-report.js";
import { noteWorktree } from "../sessions/worktree-notes.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "open",
  args: ["[NAME]"],
  options: sharedOptions("session", ...OPEN_OPTIONS, "resume"),
  summary: "Open a session. Its agent starts with the first prompt",
  examples: [
    "fix --agent opencode --approve all",
    "fix --agent codex --worktree --base main",
    "fix --agent claude --allow read --deny 'execute(git push *)'",
  ],
  localOnly: false,
  run,
});

function run(context: Context): Promise<number> {
  givenSettings(context);
  return reportOn(
    context,
    async (client, name) => {
      const settings = await openSettings(context, undefined, { name, client });
      const status = await client.sessionStatus(noteWorktree(context, await client.open({ ...settings, name })));
      notePolicy(context, status, settings.approve);
      // A wrong id shows now, and not under the first prompt.
      if (settings.resume === undefined || status.state !== "parked") return stateReport(status);
      const { env, mcpServers, configFiles } = settings;
      return stateReport(await client.restartSession(status, { env, mcpServers, configFiles }));
    },
    connectUnderContract,
  );
}
