import {
  ACP_UPDATES,
  AGENT_SETTINGS,
  CORRELATED_PROMPT_LIFECYCLE,
  EPISODES,
  OWNED_SESSION_CLEANUP,
  READINESS,
  SESSION_CONTROL,
  UPKEEP,
} from "@holdfast/protocol";

/** All that this daemon serves. An attach result echoes nothing else. */
export const OFFERED_CAPABILITIES: readonly string[] = [
  "attach_snapshot",
  "event_sequence",
  "extension_ui",
  "slim_attach",
  "chunked_snapshot",
  "client_owned_sessions",
  "session_input_admission",
  SESSION_CONTROL,
  CORRELATED_PROMPT_LIFECYCLE,
  OWNED_SESSION_CLEANUP,
  ACP_UPDATES,
  EPISODES,
  READINESS,
  AGENT_SETTINGS,
  UPKEEP,
];
