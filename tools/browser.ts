import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The Chromium on `PATH`, for the console's tests and benchmark. None is ever downloaded. */
export const CHROMIUM: string | undefined = NAMES.flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name)),
).find((path) => existsSync(path));

export const NO_CHROMIUM: string = `There is no browser on PATH: install one of ${NAMES.join(", ")}.`;
