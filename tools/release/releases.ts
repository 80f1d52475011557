import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { WORKSPACE_ROOT } from "../workspace.js";

export interface Release {
  name: string;
  commit: string;
}

/** The releases in `compat/releases.yaml`, oldest first. */
export function readReleases(): Release[] {
  // Without a schema, a name such as 1.10 and a commit of digits stay text; a map keeps their order.
  const text = readFileSync(join(WORKSPACE_ROOT, "compat/releases.yaml"), "utf8");
  const releases: unknown = parse(text, { schema: "failsafe", mapAsMap: true });
  if (!(releases instanceof Map)) throw new Error("compat/releases.yaml needs a line `NAME: COMMIT` for each release.");
  return [...releases].map(([name, commit]): Release => {
    if (typeof commit === "string" && /^[0-9a-f]{40}$/.test(commit)) return { name, commit };
    throw new Error(`compat/releases.yaml: give ${name} a full commit id of 40 digits.`);
  });
}

/** The releases whose command and homes are promised too, and not only their SDK and wire. */
export function readReleasesAfterStock(): Release[] {
  return readReleases().filter(({ name }) => name !== "stock");
}
