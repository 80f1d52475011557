export { hasSdkFeature } from "./gate.js";
export { PRIME_AGENT_SDK_FEATURES, type PrimeAgentSdkFeature } from "./registry.js";
