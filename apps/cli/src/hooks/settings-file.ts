import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { CliError } from "../failure.js";
import { SettingsError } from "./settings-text.js";

const BOM = "\ufeff";

/**
 * Gives a settings file's text to `edit`, and writes the result if it differs. A file that is missing or
 * blank is an empty object. Gives whether it wrote.
 */
export function editSettings(path: string, edit: (text: string) => string): boolean {
  try {
    const target = followLinks(path);
    const stats = fs.statSync(target, { throwIfNoEntry: false });
    const whole = stats ? decode(fs.readFileSync(target)) : "";
    const bom = whole.startsWith(BOM) ? BOM : "";
    const before = whole.trim() === "" ? "{}\n" : whole.slice(bom.length);
    const after = edit(before);
    if (after !== before) replaceFile(target, bom + after, stats);
    return after !== before;
  } catch (error) {
    const code = error instanceof SettingsError ? "invalid_settings" : "settings_unavailable";
    throw new CliError(code, `${path}: ${(error as Error).message}.`, {
      next: "The file is unchanged. Correct it, and try again.",
    });
  }
}

function decode(bytes: Buffer): string {
  const text = bytes.toString("utf8");
  if (!text.includes("\0") && Buffer.from(text).equals(bytes)) return text;
  throw new SettingsError(text, text.search(/[\0\ufffd]/), "it is not UTF-8");
}

/** Settings are often links into a repository of dotfiles, and must stay so. */
function followLinks(path: string): string {
  // This throws on a loop of links.
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync(path);
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path))) : path;
}

function replaceFile(path: string, text: string, old: fs.Stats | undefined): void {
  if (old) fs.accessSync(path, fs.constants.W_OK);
  fs.mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.holdfast-${process.pid}`;
  try {
    fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
    // A rename would part the file from its other names. The draft has shown that the disk has room.
    if (old && old.nlink > 1) {
      fs.writeFileSync(path, text, { flush: true });
      return;
    }
    if (old && old.uid !== process.getuid?.()) fs.chownSync(draft, old.uid, old.gid);
    if (old) fs.chmodSync(draft, old.mode);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
