import { parentsOf, type RawPath } from "./paths.js";
import type { SkipReason, StoredEntry } from "./types.js";

export interface Skip {
  reason: SkipReason;
  stamp: string;
}

/** What a snapshot holds beside git's tree. */
export interface Manifest {
  /** Gives the permission bits of every path that is not in `modes`. */
  umask: number;
  modes: Map<RawPath, number>;
  /** What existed but was ignored, so that it is never taken for new or for deleted. */
  ignored: Set<RawPath>;
  skipped: Map<RawPath, Skip>;
  /** Directories that may hold no stored file. */
  directories: Set<RawPath>;
}

const byPath = ([a]: [RawPath, unknown], [b]: [RawPath, unknown]): number => (a < b ? -1 : 1);

export function encodeManifest({ umask, modes, ignored, skipped, directories }: Manifest): string {
  return JSON.stringify({
    umask,
    modes: [...modes].sort(byPath),
    ignored: [...ignored].sort(),
    skipped: [...skipped].sort(byPath),
    directories: [...directories].sort(),
  });
}

export function decodeManifest(text: string): Manifest {
  const { umask, modes, ignored, skipped, directories } = JSON.parse(text);
  return {
    umask,
    modes: new Map(modes),
    ignored: new Set(ignored),
    skipped: new Map(skipped),
    directories: new Set(directories),
  };
}

export const usualMode = (umask: number, isExecutable: boolean): number => (isExecutable ? 0o777 : 0o666) & ~umask;

/** Whether the path was ignored, or lay in a directory that was not read. */
export function isHidden({ ignored, skipped }: Manifest, path: RawPath): boolean {
  return ignored.has(path) || parentsOf(path).some((parent) => ignored.has(parent) || skipped.has(parent));
}

export function storedEntry(manifest: Manifest, path: RawPath, gitMode: string, blob: string): StoredEntry | undefined {
  if (gitMode === "120000") return { kind: "link", mode: 0o777, blob };
  if (!gitMode.startsWith("100")) return undefined;
  return { kind: "file", mode: manifest.modes.get(path) ?? usualMode(manifest.umask, gitMode === "100755"), blob };
}

export function gitModeOf({ kind, mode }: StoredEntry): string {
  if (kind === "link") return "120000";
  return mode & 0o100 ? "100755" : "100644";
}
