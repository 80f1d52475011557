/** Paths as the kernel reads them, through the context's links. */

import { type Part, quoted, unreadable } from "./parts.js";
import type { Context } from "./types.js";

export const MAX_PATH_CHARS = 4096;
export const MAX_PATH_NAMES = 128;
/** Each is a system call on the daemon's thread. */
export const MAX_LINK_READS = 4096;
const MAX_LINKS = 40;

export function namesOf(path: string): string[] {
  return path.split("/").filter((name) => name !== "" && name !== ".");
}

export function joinPath(directory: string, path: string): string {
  return path.startsWith("/") ? path : `${directory}/${path}`;
}

/** Takes out `..` with no regard to links. */
export function normalize(path: string): string {
  const names: string[] = [];
  for (const name of namesOf(path)) {
    if (name === "..") names.pop();
    else names.push(name);
  }
  return `/${names.join("/")}`;
}

/** It lives for one request, and reads each link once. */
export class Paths {
  readonly #links = new Map<string, string | undefined>();

  constructor(readonly context: Context) {}

  /** A file need not exist. The result is `undefined` for a loop of links, or one that cannot be read. */
  resolve(path: string): string | undefined {
    if (path.length > MAX_PATH_CHARS || path.includes("\0")) return undefined;
    const ahead = namesOf(path).reverse();
    if (ahead.length > MAX_PATH_NAMES) return undefined;
    let real = "";
    let links = 0;
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      const next = name === ".." ? real.slice(0, Math.max(0, real.lastIndexOf("/"))) : `${real}/${name}`;
      if (name !== ".." && !this.#read(next)) return undefined;
      const target = name === ".." ? undefined : this.#links.get(next);
      if (target === undefined) real = next;
      else {
        if (++links > MAX_LINKS) return undefined;
        if (target.startsWith("/")) real = "";
        ahead.push(...namesOf(target).reverse());
      }
    }
    return real || "/";
  }

  #read(path: string): boolean {
    if (this.#links.has(path)) return true;
    if (this.#links.size >= MAX_LINK_READS) return false;
    try {
      this.#links.set(path, this.context.readLink(path));
      return true;
    } catch {
      return false;
    }
  }

  /** The absolute path, if a leading `~` can be expanded. */
  expandHome(path: string): string | undefined {
    const { home } = this.context;
    return home !== undefined && /^~(\/|$)/.test(path) ? home + path.slice(1) : undefined;
  }

  /** The kernel follows `link/..` through the link, but many programs drop the pair first. Both readings count. */
  parts(kind: string, path: string, role: Part["role"]): Part[] {
    const written = normalize(path);
    return [...new Set([path, written].map((reading) => this.resolve(reading)))].map((real) =>
      real === undefined
        ? unreadable(kind, `the path ${quoted(path)}, which cannot be resolved`, role)
        : { kind, subject: { type: "path", written, real }, role },
    );
  }
}
