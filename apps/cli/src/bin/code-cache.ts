/** Compiling is a third of a warm prompt's own time, and Node 20 has no cache for it. Any failure here costs only that. */
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

/** One for each install and version of Node in use. */
const MAX_ENTRIES = 8;
const CHECKSUM_BYTES = 4;

/** Loads a CommonJS file that has no `import()`. `keep` stores what V8 has compiled of it by then, unless that is stored. */
export function loadCompiled<Exports>(file: string): { exports: Exports; keep(): void } {
  const entry = entryFor(file);
  const cachedData = entry === undefined ? undefined : read(entry);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  const load = createRequire(file);
  const module = { exports: {}, loaded: true, children: [] };
  // The other chunks ask for this one.
  load.cache[file] = module as unknown as NodeJS.Module;
  script.runInThisContext()(module.exports, load, module, file, dirname(file));
  return {
    exports: module.exports as Exports,
    keep: () => entry !== undefined && script.cachedDataRejected !== false && write(entry, script.createCachedData()),
  };
}

/** V8 compares only a source's length, so the name tells one file from any other, and from itself once it has changed. */
function entryFor(file: string): string | undefined {
  const { HOME, XDG_CACHE_HOME, NODE_DISABLE_COMPILE_CACHE } = process.env;
  const base = XDG_CACHE_HOME || (HOME && join(HOME, ".cache"));
  if (NODE_DISABLE_COMPILE_CACHE || !base || !isAbsolute(base)) return undefined;
  const { ino, size, ctimeMs } = statSync(file);
  return join(base, "holdfast", "code", [process.version, process.arch, ino, size, ctimeMs].join("-"));
}

/** It is code, so it must be this user's alone. */
function read(entry: string): Buffer | undefined {
  try {
    const fd = openSync(entry, "r");
    const { uid, mode } = fstatSync(fd);
    const data = uid === process.geteuid?.() && (mode & 0o022) === 0 ? readFileSync(fd) : undefined;
    closeSync(fd);
    const code = data?.subarray(0, -CHECKSUM_BYTES);
    return code && data?.subarray(-CHECKSUM_BYTES).equals(checksumOf(code)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** V8 trusts what it is given, and a damaged entry would crash every command. */
function checksumOf(code: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(code));
  return checksum;
}

function write(entry: string, data: Buffer): void {
  try {
    const directory = dirname(entry);
    const draft = `${entry}.${process.pid}`;
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    writeFileSync(draft, Buffer.concat([data, checksumOf(data)]), { mode: 0o600, flag: "wx" });
    renameSync(draft, entry);
    const paths = readdirSync(directory).map((name) => join(directory, name));
    for (const old of paths.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs).slice(MAX_ENTRIES)) rmSync(old);
  } catch {
    // The next run compiles again.
  }
}
