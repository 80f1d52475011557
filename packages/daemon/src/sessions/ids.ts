import { randomBytes } from "node:crypto";

/** A random id, short enough to name a socket. */
export function mintId(): string {
  return randomBytes(8).toString("hex");
}
