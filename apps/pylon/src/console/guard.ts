import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

/** On every response, refusals included. */
export const SAFETY_HEADERS: Readonly<Record<string, string>> = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cache-control": "no-store",
};

export interface Refusal {
  status: 400 | 401 | 403 | 404;
  message: string;
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/**
 * Decides who is heard. The secret is never a cookie, which a browser would also send to every other port of loopback.
 * Only the page's own files, which hold no data, go without it.
 */
export class Guard {
  readonly secret: string = randomBytes(24).toString("base64url");

  check({ headers, method, socket }: IncomingMessage, { isPublic }: { isPublic: boolean }): Refusal | undefined {
    const { host, origin, upgrade } = headers;
    // A name that an outsider's DNS points at loopback would otherwise be an origin of its own.
    if (!["127.0.0.1", "localhost"].some((name) => host === new URL(`http://${name}:${socket.localPort}`).host))
      return { status: 403, message: "This host is not the console's. Use the link that it printed." };
    const needsOrigin = upgrade !== undefined || (method !== "GET" && method !== "HEAD");
    if (origin === undefined ? needsOrigin : origin !== `http://${host}`)
      return { status: 403, message: "Only the console's own page may ask this." };
    if (isPublic && !needsOrigin) return undefined;
    // A browser's socket can carry nothing but its protocols.
    const given = upgrade
      ? headers["sec-websocket-protocol"]?.replace(/^pylon, */, "")
      : headers.authorization?.replace(/^Bearer /, "");
    if (timingSafeEqual(digest(given ?? ""), digest(this.secret))) return undefined;
    return { status: 401, message: "The secret is missing or old. Open the link that the console printed." };
  }
}
