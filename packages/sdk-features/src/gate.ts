import type { PrimeAgentSdkFeature } from "./registry.js";

/**
 * Whether the SDK that an app loaded (`import * as sdk`) implements `token`. Only a frozen registry that holds the
 * token counts: never a version, a method's presence or an accepted option. It never throws.
 */
export function hasSdkFeature(sdkNamespace: unknown, token: PrimeAgentSdkFeature | (string & {})): boolean {
  try {
    const registry = (sdkNamespace as { PRIME_AGENT_SDK_FEATURES?: unknown }).PRIME_AGENT_SDK_FEATURES;
    if (typeof token !== "string" || !Array.isArray(registry) || !Object.isFrozen(registry)) return false;
    // Freezing fixes only own data: a getter, an inherited entry or the array's `includes` could still say anything.
    return Object.keys(registry).some(
      (key) => /^\d+$/.test(key) && Object.getOwnPropertyDescriptor(registry, key)?.value === token,
    );
  } catch {
    return false;
  }
}
