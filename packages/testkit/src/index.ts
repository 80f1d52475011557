export { isProcessRunning } from "./processes.js";
export type { AgentMessage, AgentRecord } from "./scripted-agent/directory.js";
export { type ScriptedAgent, scriptedAgent } from "./scripted-agent/handle.js";
export {
  type AgentStep,
  agentScript,
  numberedText,
  type ScriptedAgentOptions,
  type ScriptedPermission,
} from "./scripted-agent/script.js";
export * from "./scripted-daemon/index.js";
export type { ScriptedModelItem } from "./scripted-models/model-api.js";
export { type ScriptedModelRequest, type ScriptedModels, startScriptedModels } from "./scripted-models/server.js";
export { prepareTestDaemon, startTestDaemon, type TestDaemon, type TestDaemonOptions } from "./test-daemon.js";
