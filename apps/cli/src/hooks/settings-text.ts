/** Holdfast's hooks in the text of a provider's settings. */
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { append, holdsOnly, remove, replace } from "./json-edits.js";

const WORD = String.raw`(?:[^\s'"\\;&|]|'[^']*'|\\')`;

/** Why a text is not understood, and where. */
export class SettingsError extends Error {
  constructor(text: string, offset: number, problem: string) {
    super(`line ${text.slice(0, offset).split(/\r\n|\r|\n/).length}: ${problem}`);
  }
}

/** One of our hooks: its event, and the end of its command, such as `hook claude Stop`. */
export interface HookName {
  event: string;
  tail: string;
}

/** The command that the hook is installed with, if it is. */
export function installedCommand(text: string, hook: HookName): string | undefined {
  return findCommand(text, hook)?.value;
}

export function withHook(text: string, hook: HookName, command: string, timeout: number): string {
  const installed = findCommand(text, hook);
  if (installed) return installed.value === command ? text : replace(text, installed, command);
  const group = { hooks: [{ type: "command", command, timeout }] };
  const { root, hooks, groups } = locate(text, hook.event);
  if (groups) return append(text, groups, undefined, group);
  return hooks ? append(text, hooks, hook.event, [group]) : append(text, root, "hooks", { [hook.event]: [group] });
}

/** A group, an event or `hooks` that is left with nothing goes too. */
export function withoutHook(text: string, hook: HookName): string {
  let node = findCommand(text, hook)?.parent?.parent;
  if (!node) return text;
  for (;;) {
    const container: Node = node.parent as Node;
    if (!container.parent || !holdsOnly(text, container, node) || hasCommentAtKey(text, container)) break;
    node = container.parent.type === "property" ? container.parent : container;
  }
  // A group that keeps its matcher must keep a list of hooks too.
  const isGroupsList = node.type === "property" && node.parent?.parent?.type === "array";
  return withoutHook(remove(text, isGroupsList ? (node.children?.[1]?.children?.[0] as Node) : node), hook);
}

function hasCommentAtKey(text: string, value: Node): boolean {
  const key = value.parent?.type === "property" ? value.parent.children?.[0] : undefined;
  return key !== undefined && text.slice(key.offset + key.length, value.offset).trim() !== ":";
}

/** A user's own line that merely includes our command is not ours to change. */
function findCommand(text: string, { event, tail }: HookName): Node | undefined {
  const ours = new RegExp(`^${WORD}+(?<=(?:^|/)holdfast(?:\\.js)?'?)(?: --home ${WORD}+)? ${tail}$`);
  return itemsOf(locate(text, event).groups)
    .flatMap((group) => itemsOf(member(text, group, "hooks")))
    .map((entry) => member(text, entry, "command"))
    .find((command) => command?.type === "string" && ours.test(command.value));
}

function locate(text: string, event: string): { root: Node; hooks?: Node; groups?: Node } {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  const [error] = errors;
  if (error) {
    const problem = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new SettingsError(text, error.offset, `it is not JSON (${problem})`);
  }
  if (root?.type !== "object") throw new SettingsError(text, root?.offset ?? 0, "it must hold one JSON object");
  const hooks = member(text, root, "hooks");
  if (hooks && hooks.type !== "object") throw new SettingsError(text, hooks.offset, '"hooks" must be an object');
  const groups = hooks && member(text, hooks, event);
  if (groups && groups.type !== "array") throw new SettingsError(text, groups.offset, `"${event}" must be a list`);
  return { root, hooks, groups };
}

function member(text: string, object: Node, key: string): Node | undefined {
  const properties = object.type === "object" ? (object.children ?? []) : [];
  const [first, second] = properties.filter(({ children }) => children?.[0]?.value === key);
  if (second) throw new SettingsError(text, second.offset, `"${key}" is there twice`);
  return first?.children?.[1];
}

function itemsOf(node: Node | undefined): Node[] {
  return node?.type === "array" ? (node.children ?? []) : [];
}
