import * as sdk from "@holdfast/agent-connection";
import { hasSdkFeature } from "@holdfast/sdk-features";

const CORRELATED = "correlated_prompt_lifecycle_v1";

/** Why prompts are ordinary: the SDK cannot give a proof, the daemon made no offer, or the attach did not prove it. */
export type FallbackReason = "sdk_feature_missing" | "not_offered" | "not_proved";

/** How prompts are sent on the current attachment. */
export type Mode = { mode: "correlated"; reason: null } | { mode: "fallback"; reason: FallbackReason };

/** Without the token, a method of the right name proves nothing, and is never called. */
export function canProve(): boolean {
  return hasSdkFeature(sdk, "negotiated_daemon_session_capabilities_v1");
}

/** Asks for the proof. The offer only chooses the words for its absence. */
export function modeOf(connection: sdk.DaemonAgentConnection): Mode {
  if (!canProve()) return { mode: "fallback", reason: "sdk_feature_missing" };
  if (connection.supportsNegotiatedCapability(CORRELATED)) return { mode: "correlated", reason: null };
  return { mode: "fallback", reason: connection.supportsCorrelatedPromptLifecycle() ? "not_proved" : "not_offered" };
}
