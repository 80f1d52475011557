/** SDKs that a gate must not trust. Each is the source of an entry point in front of the current SDK, whose methods all work. */
export const DOUBLES: Record<string, string> = {
  "no-token": withRegistry(
    'Object.freeze(tokens.filter((token) => token !== "negotiated_daemon_session_capabilities_v1"))',
  ),
  unfrozen: withRegistry("[...tokens]"),
};

function withRegistry(expression: string): string {
  return `
    import { PRIME_AGENT_SDK_FEATURES as tokens } from "./dist/index.js";
    export * from "./dist/index.js";
    export const PRIME_AGENT_SDK_FEATURES = ${expression};
  `;
}
