/** Daemons that a proof must not trust. Each rewrites what an honest one sends. */
import type { Frame, Lie } from "./tap.js";

const CAPABILITY = "correlated_prompt_lifecycle_v1";

export const LIARS: Record<string, Lie> = {
  "no-echo": (frame) => {
    const echo = frame.data?.client;
    if (echo) echo.capabilities = without(echo.capabilities);
  },
  "no-offer": (frame) => {
    frame.serverCapabilities &&= without(frame.serverCapabilities);
    echoRegardless(frame);
  },
  "other-client": (frame) => {
    echoRegardless(frame);
    if (frame.data?.client) frame.data.client.id = "another-client";
  },
};

function without(capabilities: string[]): string[] {
  return capabilities.filter((capability) => capability !== CAPABILITY);
}

function echoRegardless({ data }: Frame): void {
  if (data?.client) data.client.capabilities = [...without(data.client.capabilities), CAPABILITY];
}
