import type { FieldPath } from "./outcome-signals.js";

/** Where an agent puts a tool's input, if not in the usual fields of `rawInput`, `locations` and diffs. */
export interface ToolInput {
  /** A command is the tool's title. No other agent's title is read as one. */
  readonly commandInTitle?: boolean;
  /** Finds a command's directory, as its first group, in the tool's text content. */
  readonly directoryInContent?: RegExp;
  /** How it names an MCP tool. The first that fits counts. */
  readonly mcpNames?: readonly McpName[];
}

/** A field of the tool call that names an MCP tool. */
export interface McpName {
  readonly path: FieldPath;
  /** It has the groups `server` and `tool`, or `joined` for the two with a `separator` that either may contain. */
  readonly pattern: RegExp;
  readonly separator?: string;
}
