import { type HelloFrame, isRecord, PROTOCOL } from "@holdfast/protocol";

/** A hello that has been checked. It is frozen, so that no caller can add to the offer. */
export interface Greeting {
  hello: Readonly<HelloFrame>;
  /** If so, `hello.serverCapabilities` is empty. */
  offerIsMalformed: boolean;
}

/** Whether `value` is a list of names, each there once. */
export function isCapabilityList(value: unknown): value is string[] {
  return (
    Array.isArray(value) &&
    value.every((name) => typeof name === "string" && name !== "") &&
    new Set(value).size === value.length
  );
}

/** Reads a hello, or gives nothing if the daemon cannot speak our protocol. */
export function readHello(frame: Record<string, unknown>): Greeting | undefined {
  const { protocol, serverCapabilities: offer = [] } = frame;
  if (!isRecord(protocol) || protocol.name !== PROTOCOL.name) return undefined;
  if (typeof protocol.version !== "number" || protocol.version < PROTOCOL.version) return undefined;
  const wellFormed = isCapabilityList(offer);
  const serverCapabilities = Object.freeze(wellFormed ? [...offer] : []);
  return { hello: Object.freeze({ ...frame, serverCapabilities }) as HelloFrame, offerIsMalformed: !wellFormed };
}
