/**
 * What this copy of the SDK implements. A token describes local code only, and says nothing of any daemon.
 * Tokens are only ever appended, and never change their meaning.
 *
 * - `bounded_daemon_ingress_v1`: `DaemonClient` enforces `maxInboundFrameBytes` before it parses a frame.
 * - `negotiated_daemon_session_capabilities_v1`: `supportsNegotiatedCapability` is a proof for the current attachment.
 * - `session_transcripts_v1`: a client has `transcript`, with `after`, `last`, `before` and `follow`.
 * - `named_agents_v1`: `open` takes an agent's name, and later starts of that session find its definition again.
 * - `session_steering_v1`: a session has `steer`, and its `prompt` takes `interrupt`.
 * - `turn_settings_v1`: a session's `prompt` takes `settings`.
 * - `session_permission_rules_v1`: `open` and `prompt` take `permissions`, and a client changes, explains and saves rules.
 * - `session_worktrees_v1`: `open` takes `worktree`, and a client has `merge` and `discard`.
 * - `session_changes_v1`: a client has `diff`, `open` takes `snapshots`, and a turn's result has `changes`.
 * - `home_watch_v1`: a client has `watch`.
 * - `turn_limits_v1`: a session's `prompt` takes `limits`, and its result has `limit` and `limitWarning`.
 * - `turn_control_v1`: a client has `withdrawPrompt`, its `cancelTurn` takes `id`, and its `handover` takes `successor`.
 */
export const PRIME_AGENT_SDK_FEATURES = Object.freeze([
  "bounded_daemon_ingress_v1",
  "negotiated_daemon_session_capabilities_v1",
  "session_transcripts_v1",
  "named_agents_v1",
  "session_steering_v1",
  "turn_settings_v1",
  "session_permission_rules_v1",
  "session_worktrees_v1",
  "session_changes_v1",
  "home_watch_v1",
  "turn_limits_v1",
  "turn_control_v1",
] as const);

/** A token in {@link PRIME_AGENT_SDK_FEATURES}. */
export type PrimeAgentSdkFeature = (typeof PRIME_AGENT_SDK_FEATURES)[number];
