import type { SessionConfigOption, SessionModeState, SessionUpdate } from "@agentclientprotocol/sdk";
import type { SessionStatus } from "@holdfast/agent-connection";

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
    configOptions: offered.map(({ id, name, category, value, choices }) => ({
      type: "select",
      id,
      name,
      category,
      currentValue: value,
      options: [...choices],
    })),
    modes: mode && {
      currentModeId: mode.value,
      availableModes: mode.choices.map(({ value, name }) => ({ id: value, name })),
    },
  };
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
