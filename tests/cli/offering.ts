import type { ScriptedAgentOptions } from "@holdfast/testkit";

/** The options of a scripted agent that can resume, and that says all this of itself. */
export function offering({ name = "mine", methods = [] as (string | object)[], sessions = [] as string[] }) {
  const result = {
    protocolVersion: 1,
    agentInfo: { name, title: "My Agent", version: "1.2.3" },
    authMethods: methods.map((id) => (typeof id === "string" ? { id, name: id } : id)),
    agentCapabilities: { sessionCapabilities: Object.fromEntries(["resume", ...sessions].map((key) => [key, {}])) },
  };
  return { capabilities: ["resume"], initialize: [{ result }] } satisfies ScriptedAgentOptions;
}
