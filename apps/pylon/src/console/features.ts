import * as sdk from "@holdfast/agent-connection";
import { hasSdkFeature } from "@holdfast/sdk-features";
import type { Feature } from "./wire.js";

const NEEDS: Record<Feature, [token: Parameters<typeof hasSdkFeature>[1], capability: string]> = {
  overview: ["home_watch_v1", "home_feed_v1"],
  control: ["session_transcripts_v1", "session_control_v1"],
  search: ["session_transcripts_v1", "upkeep_v1"],
  changes: ["session_changes_v1", "turn_changes_v1"],
  undo: ["session_changes_v1", "turn_undo_v1"],
  worktrees: ["session_worktrees_v1", "worktrees_v1"],
  rules: ["session_permission_rules_v1", "permission_rules_v1"],
  steering: ["session_steering_v1", "steering_v1"],
  settings: ["turn_settings_v1", "agent_settings_v1"],
  attachments: ["turn_settings_v1", "agent_settings_v1"],
};

/** The features whose token this SDK has, and whose capability the daemon offers. */
export function featuresOf(offers: (capability: string) => boolean): Feature[] {
  return (Object.keys(NEEDS) as Feature[]).filter(
    (name) => hasSdkFeature(sdk, NEEDS[name][0]) && offers(NEEDS[name][1]),
  );
}
