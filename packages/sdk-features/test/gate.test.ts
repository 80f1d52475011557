import { expect, test } from "vitest";
import * as features from "../src/index.js";

const { hasSdkFeature, PRIME_AGENT_SDK_FEATURES } = features;
const TOKEN = "negotiated_daemon_session_capabilities_v1";
const withRegistry = (registry: unknown) => ({ PRIME_AGENT_SDK_FEATURES: registry });
const fail = () => {
  throw new Error("odd");
};
const revoked = Proxy.revocable([], {});
revoked.revoke();

test("a frozen registry has its own tokens and no others", () => {
  for (const token of PRIME_AGENT_SDK_FEATURES) expect(hasSdkFeature(features, token)).toBe(true);
  expect(hasSdkFeature(features, "negotiated")).toBe(false);
  expect(hasSdkFeature(withRegistry(Object.freeze(["from_a_later_sdk_v1"])), "from_a_later_sdk_v1")).toBe(true);
});

test.each<[string, unknown]>([
  ["no namespace", undefined],
  ["null", null],
  ["a string", TOKEN],
  ["a version and a method", { version: "9.0.0", supportsNegotiatedCapability: () => true }],
  ["an unfrozen registry", withRegistry([TOKEN])],
  ["a sealed registry", withRegistry(Object.seal([TOKEN]))],
  ["a registry without the token", withRegistry(Object.freeze(["bounded_daemon_ingress_v1"]))],
  ["a registry that is a string", withRegistry(TOKEN)],
  ["a frozen set, which can still change", withRegistry(Object.freeze(new Set([TOKEN])))],
  ["a registry whose includes says yes", withRegistry(Object.freeze(Object.assign([], { includes: () => true })))],
  ["a token beside the entries", withRegistry(Object.freeze(Object.assign([], { note: TOKEN })))],
  [
    "an entry that is a getter",
    withRegistry(Object.freeze(Object.defineProperty([], 0, { get: () => TOKEN, enumerable: true }))),
  ],
  ["a namespace that throws", new Proxy({}, { get: fail })],
  ["a registry that throws", withRegistry(revoked.proxy)],
])("the gate stays shut for %s", (_name, namespace) => {
  expect(hasSdkFeature(namespace, TOKEN)).toBe(false);
});
