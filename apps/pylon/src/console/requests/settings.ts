/** What a session's agent offers, the rules that it works under, and whether it can be removed. */
import * as z from "zod/mini";
import { define, id, words } from "./define.js";
import { findObstacle } from "./lifecycle.js";

export interface SlashCommand {
  name: string;
  description: string;
  /** What to write after it. */
  hint: string;
}

const list = z.array(z.string());
const rules = z.object({ allow: list, ask: list, deny: list });

export const actions = {
  set_option: define({ session: id, key: words, value: words }, async ({ session, key, value }, { daemon }) => {
    await (await daemon.clientFor("settings")).setOption({ activeSessionId: session }, key, value);
  }),
  /** Only the differences travel, so a rule that was saved from elsewhere meanwhile stays. */
  change_rules: define({ session: id, add: rules, remove: rules }, async ({ session, add, remove }, { daemon }) => {
    const client = await daemon.clientFor("rules");
    const target = { activeSessionId: session };
    const now = (await client.sessionStatus(target, { quick: true })).rules;
    const present = (effect: keyof typeof remove): string[] => {
      const unwanted = new Set(remove[effect]);
      return (now?.[effect] ?? []).filter((rule) => unwanted.has(rule));
    };
    await client.changeRules(target, {
      add,
      remove: { allow: present("allow"), ask: present("ask"), deny: present("deny") },
    });
  }),
};

export const queries = {
  removal: define({ session: id }, async ({ session }, { daemon }) => ({
    obstacle: await findObstacle(daemon, session),
  })),
  agent_options: define({ session: id }, async ({ session }, { daemon }) => {
    const client = await daemon.clientFor("settings");
    const { state, settings } = await client.sessionStatus({ activeSessionId: session }, { quick: true });
    // An agent that does not run takes what was chosen for it when it next starts.
    const wanted = new Map(state === "idle" || state === "busy" ? [] : Object.entries(settings?.wanted ?? {}));
    const options = (settings?.offered ?? []).map((option) => ({
      ...option,
      value: wanted.get(option.id) ?? wanted.get(option.category ?? "") ?? option.value,
    }));
    return { options };
  }),
  session_rules: define({ session: id }, async ({ session }, { daemon }) => {
    const client = await daemon.clientFor("rules");
    const { rules = {}, approve } = await client.sessionStatus({ activeSessionId: session }, { quick: true });
    return { rules, approve };
  }),
  slash_commands: define({ session: id }, async ({ session }, { daemon }) => {
    const client = await daemon.clientFor("settings");
    const event = (await client.latestRecord({ activeSessionId: session }, "commands"))?.event;
    const update = event?.type === "acp_updates" ? event.updates.at(-1) : undefined;
    return { commands: commandsOf(update?.sessionUpdate === "available_commands_update" && update.availableCommands) };
  }),
};

/** The log has an agent's updates as they came, so any part can be of any type. */
function commandsOf(offered: unknown): SlashCommand[] {
  const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
  const commands = new Map<string, SlashCommand>();
  for (const each of Array.isArray(offered) ? offered : []) {
    const name = textOf(each?.name).replace(/^\//, "");
    if (name) commands.set(name, { name, description: textOf(each.description), hint: textOf(each.input?.hint) });
  }
  return [...commands.values()];
}
