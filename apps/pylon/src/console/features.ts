import * as sdk from "@holdfast/agent-connection";
import { hasSdkFeature } from "@holdfast/sdk-features";
import type { Feature } from "./wire.js";

type Need = [token: Parameters<typeof hasSdkFeature>[1], capability: string];

const OVERVIEW: Need[] = [
  ["home_watch_v1", "home_feed_v1"],
  ["turn_control_v1", "session_overview_v1"],
  ["session_transcripts_v1", "acp_updates_v1"],
  ["negotiated_daemon_session_capabilities_v1", "correlated_prompt_lifecycle_v1"],
];
const SETTINGS: Need = ["turn_settings_v1", "agent_settings_v1"];

const NEEDS: Record<Feature, Need[]> = {
  overview: OVERVIEW,
  control: [["session_transcripts_v1", "session_control_v1"]],
  search: [["session_transcripts_v1", "upkeep_v1"]],
  changes: [["session_changes_v1", "turn_changes_v1"]],
  undo: [["session_changes_v1", "turn_undo_v1"]],
  worktrees: [["session_worktrees_v1", "worktrees_v1"]],
  rules: [["session_permission_rules_v1", "permission_rules_v1"]],
  steering: [["session_steering_v1", "steering_v1"]],
  settings: [SETTINGS],
  // The fallback layer sends only text.
  attachments: [SETTINGS, ...OVERVIEW],
};

/** The features whose tokens this SDK has, and whose capabilities the daemon offers. */
export function featuresOf(offers: (capability: string) => boolean): Feature[] {
  return (Object.keys(NEEDS) as Feature[]).filter((name) =>
    NEEDS[name].every(([token, capability]) => hasSdkFeature(sdk, token) && offers(capability)),
  );
}
