import type {
  SessionConfigOption,
  SessionConfigSelectGroup,
  SessionConfigSelectOptions,
  SessionModeState,
  SessionUpdate,
} from "@agentclientprotocol/sdk";
import type { OfferedOption, SessionStatus } from "@holdfast/agent-connection";

/** A session's settings in both of ACP's forms, as an editor may know only one. */
export interface Settings {
  configOptions?: SessionConfigOption[];
  modes?: SessionModeState;
}

export function settingsOf({ settings }: SessionStatus): Settings {
  const offered = settings?.offered ?? [];
  if (offered.length === 0) return {};
  const mode = offered.find(({ category }) => category === "mode");
  return {
    configOptions: offered.map(({ id, name, description, category, value, choices }) => ({
      type: "select",
      id,
      name,
      description,
      category,
      currentValue: value,
      options: selectOptions(choices),
    })),
    modes: mode && {
      currentModeId: mode.value,
      availableModes: mode.choices.map(({ value, name, description }) => ({ id: value, name, description })),
    },
  };
}

/** ACP takes a list of choices or a list of groups, and no mix of the two. */
function selectOptions(choices: OfferedOption["choices"]): SessionConfigSelectOptions {
  if (!choices.some(({ group }) => group)) return choices;
  const groups = new Map<string, SessionConfigSelectGroup>();
  for (const { group: { id, name } = { id: "", name: "Other" }, ...choice } of choices) {
    if (!groups.has(id)) groups.set(id, { group: id, name, options: [] });
    groups.get(id)?.options.push(choice);
  }
  return [...groups.values()];
}

/** The updates that take an editor from `shown` to `now`. */
export function changesBetween(shown: Settings, now: Settings): SessionUpdate[] {
  const { configOptions, modes } = now;
  const changes: SessionUpdate[] = [];
  if (configOptions && JSON.stringify(configOptions) !== JSON.stringify(shown.configOptions)) {
    changes.push({ sessionUpdate: "config_option_update", configOptions });
  }
  if (modes && modes.currentModeId !== shown.modes?.currentModeId) {
    changes.push({ sessionUpdate: "current_mode_update", currentModeId: modes.currentModeId });
  }
  return changes;
}
