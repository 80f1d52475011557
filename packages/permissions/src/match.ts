/** Whether one rule applies to one part. An allow rule is read narrowly, and a deny or ask rule widely. */

import { ANY, type Glob, literalOf, matchGlob, matchSequence, ONE } from "./glob.js";
import type { Part, Subject, Word } from "./parts.js";
import { namesOf, normalize, type Paths } from "./paths.js";
import type { PathPattern, Pattern, Rule, WordPattern } from "./rule.js";
import { programName } from "./wrappers.js";

export type Match = "yes" | "maybe" | "no";

/** The kinds that act on all that a directory holds. */
const RECURSIVE_KINDS: readonly string[] = ["delete", "move", "search"];

export function allows({ kind, pattern }: Rule, part: Part, paths: Paths): boolean {
  if (kind !== part.kind) return false;
  const { subject } = part;
  // Not even a rule for every command allows a substitution or an assignment.
  if (!pattern) return kind !== "execute" || subject.type !== "unmatchable";
  if (pattern.type === "command" && subject.type === "command") return matchWords(pattern.words, subject.words);
  if (pattern.type !== "path" || subject.type !== "path") return matchName(pattern, subject);
  return pattern.paths.some((path) => {
    const { allowed, rest } = placeOf(path, paths);
    return allowed !== undefined && matchPath(allowed, rest, subject.real);
  });
}

export function restricts(rule: Rule, part: Part, paths: Paths): Match {
  if (part.kind === undefined) return "maybe";
  if (rule.kind !== part.kind) return "no";
  const match = rule.pattern ? restrictsSubject(rule.kind, rule.pattern, part.subject, paths) : "yes";
  return match === "yes" && part.role === "possible" ? "maybe" : match;
}

function restrictsSubject(kind: string, pattern: Pattern, subject: Subject, paths: Paths): Match {
  if (subject.type === "unreadable") return "maybe";
  if (pattern.type === "command" && subject.type === "command") return restrictsWords(pattern.words, subject.words);
  if (pattern.type !== "path" || subject.type !== "path") return matchName(pattern, subject) ? "yes" : "no";
  let match: Match = "no";
  for (const path of pattern.paths) {
    const { written, real, rest: wild } = placeOf(path, paths);
    // Whoever denies a directory means what it holds.
    const rest: PathPattern["names"] = wild.length > 0 ? wild : [ANY];
    if (real === undefined) match = "maybe";
    for (const base of written === real ? [real] : [written, real]) {
      if (base === undefined) continue;
      for (const name of subject.written === subject.real ? [subject.real] : [subject.written, subject.real]) {
        if (matchPath(base, rest, name)) return "yes";
        // Some file systems ignore case.
        if (matchPath(base, rest, name, true)) match = "maybe";
        if (RECURSIVE_KINDS.includes(kind) && matchPath(name, [ANY], base)) match = "maybe";
      }
    }
  }
  return match;
}

function matchName(pattern: Pattern, subject: Subject): boolean {
  if (pattern.type === "host" && subject.type === "host") return matchGlob(pattern.host, subject.host);
  if (pattern.type !== "mcp" || subject.type !== "mcp") return false;
  const { server, tool, separator } = subject;
  if (separator === undefined) return matchGlob(pattern.server, server) && matchGlob(pattern.tool, tool);
  // An agent that joins the names also replaces the characters that a model's API refuses.
  const plain = (text: string): string => text.replace(/[^\w-]/g, "_");
  const glob: Glob = [...pattern.server, ...separator, ...pattern.tool];
  return matchGlob(
    glob.map((part) => (typeof part === "string" ? plain(part) : part)),
    plain(server + separator + tool),
  );
}

/** A path's pattern, as the absolute path before its first wildcard, and the rest. */
interface Place {
  readonly written: string | undefined;
  readonly real: string | undefined;
  /** What an allow rule starts from. */
  readonly allowed: string | undefined;
  readonly rest: PathPattern["names"];
}

/** Rules are parsed for each request, so a pattern is resolved once for all of a tool's paths, and never goes stale. */
const PLACES = new WeakMap<PathPattern, Place>();

function placeOf(path: PathPattern, paths: Paths): Place {
  const known = PLACES.get(path);
  if (known) return known;
  const { from, names } = path;
  const { cwd, home } = paths.context;
  const texts = names.map((name) => (name === ANY ? undefined : literalOf(name)));
  const count = texts.includes(undefined) ? texts.indexOf(undefined) : texts.length;
  const fixed = texts.slice(0, count).join("/");
  const start = { cwd, home, root: "" }[from];
  const whole = start === undefined ? undefined : `${start}/${fixed}`;
  const real = whole && paths.resolve(whole);
  // A link inside the project is the agent's to change, so it takes no allow rule elsewhere.
  const allowed = from === "cwd" ? normalize(`${paths.resolve(cwd)}/${fixed}`) : real;
  const place = { written: whole && normalize(whole), real, allowed, rest: names.slice(count) };
  PLACES.set(path, place);
  return place;
}

/** Both paths are normalized. */
function matchPath(base: string, rest: PathPattern["names"], path: string, ignoreCase = false): boolean {
  const prefix = base === "/" ? base : `${base}/`;
  const head = `${path}/`.slice(0, prefix.length);
  if (ignoreCase ? head.toLowerCase() !== prefix.toLowerCase() : head !== prefix) return false;
  const names = namesOf(path.slice(prefix.length));
  return matchSequence<Glob, string>(rest, names, (glob, name) => matchGlob(glob, name, ignoreCase));
}

function matchWords(pattern: readonly WordPattern[], words: readonly Word[]): boolean {
  return matchSequence<Glob, Word>(pattern, words, (glob, { text, literal }) => literal && matchGlob(glob, text));
}

function restrictsWords(written: readonly WordPattern[], words: readonly Word[]): Match {
  const last = written.at(-1);
  // Whoever denies `git push*` means its arguments too.
  const pattern: readonly WordPattern[] = typeof last === "object" && last.at(-1) === ANY ? [...written, ANY] : written;
  const byName = words.map((word, index) => (index === 0 ? { ...word, text: programName(word.text) } : word));
  if (matchWords(pattern, words) || matchWords(pattern, byName)) return "yes";
  const [program, ...args] = pattern;
  if (typeof program !== "object") return couldMatch(pattern, byName) ? "maybe" : "no";
  return couldMatch([program.slice(program.lastIndexOf("/") + 1), ...args], byName) ? "maybe" : "no";
}

/** Whether the words could match once the shell has expanded them, or with their options in another place. */
function couldMatch(pattern: readonly WordPattern[], words: readonly Word[]): boolean {
  // The places in the pattern that the words so far could have reached.
  let places = new Set([0]);
  let afterOption = false;
  for (const { text, literal } of words) {
    if (places.size === 0) return false;
    const next = new Set<number>();
    const isOption = text.startsWith("-");
    if (!literal) for (let place = Math.min(...places); place <= pattern.length; place++) next.add(place);
    for (const place of places) {
      const part = pattern[place];
      if (part === undefined) continue;
      if (part === ANY) {
        next.add(place);
        places.add(place + 1);
      } else if (part === ONE || matchGlob(part, text)) next.add(place + 1);
      if (place > 0 && typeof part === "object" && (isOption || afterOption || part[0] === "-")) next.add(place);
    }
    places = next;
    afterOption = isOption && !text.includes("=");
  }
  return [...places].some((place) => pattern.slice(place).every((part) => part === ANY));
}
