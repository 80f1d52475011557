import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";

export const inRoot = (...parts: string[]): string => join(WORKSPACE_ROOT, ...parts);
export const under = (folder: string): string[] => readdirSync(inRoot(folder)).map((name) => join(folder, name));
export const readPage = (page: string): string => readFileSync(inRoot(page), "utf8");

export const GUIDES = under("docs/guides");

const folders = [".", "examples", ...["packages", "apps", "examples"].flatMap(under)];

/** Every page of the manual, by its path in the repository. */
export const PAGES = [...under("docs"), ...GUIDES, ...folders.map((folder) => join(folder, "README.md"))].filter(
  (path) => path.endsWith(".md") && existsSync(inRoot(path)),
);

export function codeBlocks(page: string): { language: string; code: string }[] {
  return [...readPage(page).matchAll(/^ *```(\w*)\n(.*?)^ *```$/gms)].map(([, language, code]) => ({ language, code }));
}
